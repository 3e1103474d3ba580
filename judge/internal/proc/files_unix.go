//go:build unix

package proc

import (
	"io/fs"
	"syscall"
)

const noFollow = syscall.O_NOFOLLOW

func hasOtherNames(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }
