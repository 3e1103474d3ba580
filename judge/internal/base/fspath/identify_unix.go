//go:build unix

package fspath

import (
	"os"
	"syscall"
)

// Identify describes the file that path leads to. It reports false if that is not a regular file.
func Identify(path string) (File, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return File{}, false
	}
	stat := info.Sys().(*syscall.Stat_t)
	device := uint64(stat.Dev) //nolint:unconvert // it is an int32 on macOS
	return File{ID: ID{device, stat.Ino}, Shared: stat.Nlink > 1}, true
}
