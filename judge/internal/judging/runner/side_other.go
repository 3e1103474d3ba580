//go:build !linux

package runner

import "os"

// lendWriteEnd returns nil, since only Linux can open a pipe a second time.
func lendWriteEnd(*os.File) *os.File { return nil }

func isLentEndClosed(*os.File) bool { return false }
