//go:build !windows

package report

import "os"

// enableEscapes has nothing to do: these terminals act on ANSI escapes as they are.
func enableEscapes(*os.File) bool { return true }
