// Package tree measures and ends all descendants of the calling process, on
// Linux. The caller must be a subreaper or the init of a PID namespace, so
// that orphans stay among them, and must have no other children.
package tree
