//go:build !linux

package proc

// InheritedCause returns nil, since only Linux looks at inherited limits.
func InheritedCause() error { return nil }
