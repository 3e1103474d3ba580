package fspath

import (
	"os"

	"golang.org/x/sys/windows"
)

// Identify describes the file that path leads to. It reports false if that is not a regular file.
func Identify(path string) (File, bool) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, false
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	err = windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info)
	if err != nil || info.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		return File{}, false
	}
	number := uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow)
	return File{ID: ID{uint64(info.VolumeSerialNumber), number}, Shared: info.NumberOfLinks > 1}, true
}
