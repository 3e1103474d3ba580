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
	MaxEntries = 10_000
	maxDepth   = 100
	// uncountable is the usage of a folder that is too crowded, too deep or
	// locked against being measured.
	uncountable = math.MaxInt64 / 2
)

// Folder is an open scratch folder that can tell cheaply whether it was used.
type Folder struct {
	Path    string
	fd      int
	ownDisk bool
	clean   unix.Stat_t
}

// Open empties and opens the folder at path. ownDisk says that it is the root
// of a file system, which then does the counting.
func Open(path string, ownDisk bool) (*Folder, error) {
	f := &Folder{Path: path, fd: -1, ownDisk: ownDisk}
	return f, f.Reset()
}

// Reset empties the folder.
func (f *Folder) Reset() (err error) {
	if f.fd >= 0 {
		unix.Close(f.fd)
	}
	// A time in the past changes with any write, however coarse the clock.
	past := time.Unix(1e9, 0)
	if err := errors.Join(Empty(f.Path), os.Chtimes(f.Path, past, past)); err != nil {
		return err
	}
	if f.fd, err = unix.Open(f.Path, unix.O_DIRECTORY|unix.O_NOATIME|unix.O_CLOEXEC, 0); err != nil {
		return &os.PathError{Op: "open", Path: f.Path, Err: err}
	}
	return unix.Fstat(f.fd, &f.clean)
}

// Untouched reports whether the folder is as Reset left it.
func (f *Folder) Untouched() bool {
	var now unix.Stat_t
	return unix.Fstat(f.fd, &now) == nil && now == f.clean
}

// Usage is the bytes in the folder, including those of files in open that
// have lost their name. open is called only if the disk cannot count them.
func (f *Folder) Usage(open iter.Seq[*unix.Stat_t]) int64 {
	if f.ownDisk {
		var disk unix.Statfs_t
		if unix.Fstatfs(f.fd, &disk) != nil || disk.Files-disk.Ffree > MaxEntries {
			return uncountable
		}
		return int64(disk.Blocks-disk.Bfree) * int64(disk.Bsize) //nolint:unconvert // its type varies by architecture
	}
	c := census{seen: map[uint64]bool{}}
	if !f.Untouched() && !c.walk(f.fd, ".", 0) {
		return uncountable
	}
	for file := range open {
		if file.Nlink == 0 && file.Dev == f.clean.Dev {
			c.add(file)
		}
	}
	return c.bytes
}

// census adds up files, each once.
type census struct {
	seen    map[uint64]bool
	entries int
	bytes   int64
}

func (c *census) add(file *unix.Stat_t) {
	if !c.seen[file.Ino] {
		c.seen[file.Ino] = true
		c.bytes += file.Blocks * 512
	}
}

// walk counts a folder that a program may be changing meanwhile, and reports
// whether it could.
func (c *census) walk(parent int, name string, depth int) bool {
	fd, err := unix.Openat(parent, name, unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return !errors.Is(err, unix.EACCES)
	}
	dir := os.NewFile(uintptr(fd), name)
	defer dir.Close()
	names, _ := dir.Readdirnames(MaxEntries + 1) // a folder removed just now is empty
	if c.entries += len(names); c.entries > MaxEntries || depth > maxDepth {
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
