package scratch

import (
	"errors"
	"iter"
	"math"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// MaxEntries is the most files and folders that a sandboxed program may keep.
	MaxEntries    = 10_000
	maxDepth      = 100
	statBlockSize = 512
	// uncountable exceeds every limit. It is the usage of a folder that has too many entries, is too deep or is
	// unreadable.
	uncountable = math.MaxInt64 / 2
)

// Folder is an open scratch folder that can tell cheaply whether it was used.
type Folder struct {
	Path          string
	fd            int
	ownFileSystem bool
	afterReset    unix.Stat_t
}

// Open empties and opens the folder at path. ownFileSystem says that the folder is the root of a file system, whose
// totals can then be read instead of adding up files.
func Open(path string, ownFileSystem bool) (*Folder, error) {
	f := &Folder{Path: path, fd: -1, ownFileSystem: ownFileSystem}
	return f, f.Reset()
}

// Reset empties the folder.
func (f *Folder) Reset() (err error) {
	if f.fd >= 0 {
		unix.Close(f.fd)
	}
	// With the folder's time set in the past, any write changes it, even within one tick of the file system's clock.
	past := time.Unix(1e9, 0)
	if err := errors.Join(Empty(f.Path), os.Chtimes(f.Path, past, past)); err != nil {
		return err
	}
	f.fd, err = unix.Open(f.Path, unix.O_DIRECTORY|unix.O_NOATIME|unix.O_CLOEXEC, 0)
	if err != nil {
		return &os.PathError{Op: "open", Path: f.Path, Err: err}
	}
	return unix.Fstat(f.fd, &f.afterReset)
}

// Untouched reports whether the folder is as Reset left it.
func (f *Folder) Untouched() bool {
	var now unix.Stat_t
	return unix.Fstat(f.fd, &now) == nil && now == f.afterReset
}

// DiskFull reports whether the folder shares a disk on which nothing more can be written.
func (f *Folder) DiskFull() bool {
	var disk unix.Statfs_t
	if f.ownFileSystem || unix.Fstatfs(f.fd, &disk) != nil {
		return false
	}
	free := disk.Bavail
	if os.Geteuid() == 0 {
		free = disk.Bfree // which includes the blocks that are reserved for root
	}
	// A file system with no fixed size gives 0 for its totals.
	return disk.Blocks > 0 && free == 0 || disk.Files > 0 && disk.Ffree == 0
}

// Usage returns the bytes in the folder, including files that were deleted but are still open. open yields the files
// that the program has open. It is not called if the folder is a file system of its own.
func (f *Folder) Usage(open iter.Seq[*unix.Stat_t]) int64 {
	if f.ownFileSystem {
		var disk unix.Statfs_t
		if unix.Fstatfs(f.fd, &disk) != nil || disk.Files-disk.Ffree > MaxEntries {
			return uncountable
		}
		return int64(disk.Blocks-disk.Bfree) * int64(disk.Bsize) //nolint:unconvert // its type varies by architecture
	}
	c := usageCounter{seen: map[uint64]bool{}}
	if !f.Untouched() && !c.walk(f.fd, ".", 0) {
		return uncountable
	}
	for file := range open {
		if file.Nlink == 0 && file.Dev == f.afterReset.Dev {
			c.add(file)
		}
	}
	return c.bytes
}

// usageCounter adds up the sizes of files. A file with several names counts once.
type usageCounter struct {
	seen    map[uint64]bool
	entries int
	bytes   int64
}

func (c *usageCounter) add(file *unix.Stat_t) {
	if !c.seen[file.Ino] {
		c.seen[file.Ino] = true
		c.bytes += file.Blocks * statBlockSize
	}
}

// walk adds the files under a folder, which a program may be changing meanwhile. It returns false if the folder is
// uncountable.
func (c *usageCounter) walk(parent int, name string, depth int) bool {
	fd, err := unix.Openat(parent, name, unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return !errors.Is(err, unix.EACCES)
	}
	dir := os.NewFile(uintptr(fd), name)
	defer dir.Close()
	names, _ := dir.Readdirnames(MaxEntries + 1) // a folder removed just now is empty
	c.entries += len(names)
	if c.entries > MaxEntries || depth > maxDepth {
		return false
	}
	for _, name := range names {
		var file unix.Stat_t
		if unix.Fstatat(fd, name, &file, unix.AT_SYMLINK_NOFOLLOW) != nil {
			continue
		}
		c.add(&file)
		if file.Mode&unix.S_IFMT == unix.S_IFDIR && !c.walk(fd, name, depth+1) {
			return false
		}
	}
	return true
}
