// Package tree measures and kills all descendants of the calling process, on Linux.
//
// The caller must have no children but the program's. It must also be a subreaper or process 1 of a PID namespace,
// so that a process whose parent has exited becomes its child and is still found.
package tree
