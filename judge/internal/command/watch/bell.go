package watch

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"

	"cpjudge/judge/internal/base/fspath"
)

// maxFolders leaves most of the system's watches to other programs.
const maxFolders = 2000

// bell rings when something happens near the inputs. Where the system has no
// watches to give it stays silent, and polling does the work.
type bell struct {
	rung   chan struct{}
	system *fsnotify.Watcher // may be nil
}

func newBell() *bell {
	b := &bell{rung: make(chan struct{}, 1)}
	var err error
	if b.system, err = fsnotify.NewWatcher(); err == nil {
		go b.relay()
	}
	return b
}

func (b *bell) relay() {
	for open := true; open; {
		select {
		case _, open = <-b.system.Events:
		case _, open = <-b.system.Errors: // events were lost
		}
		b.ring()
	}
}

func (b *bell) ring() {
	select {
	case b.rung <- struct{}{}:
	default:
	}
}

func (b *bell) close() {
	if b.system != nil {
		b.system.Close()
	}
}

// listen watches folders and not files, which a save by rename replaces.
func (b *bell) listen(inputs Inputs) {
	if b.system == nil {
		return
	}
	wanted := folders(inputs)
	for _, dir := range b.system.WatchList() {
		if !wanted[dir] {
			_ = b.system.Remove(dir) // it may be gone already
		}
		delete(wanted, dir)
	}
	for dir := range wanted {
		_ = b.system.Add(dir) // polling covers it otherwise
	}
}

// folders returns those that hold the inputs, or would if they were made.
func folders(inputs Inputs) map[string]bool {
	dirs := map[string]bool{}
	for path := range inputs.Files {
		if dir := filepath.Dir(path); !dirs[dir] && len(dirs) < maxFolders {
			dirs[nearestExisting(dir)] = true
		}
	}
	for _, root := range inputs.Folders {
		dirs[nearestExisting(root)] = true
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || len(dirs) >= maxFolders:
				return fs.SkipAll
			case entry.IsDir() && path != root && fspath.Ignored(entry.Name()):
				return fs.SkipDir
			case entry.IsDir():
				dirs[path] = true
			}
			return nil
		})
	}
	return dirs
}

func nearestExisting(dir string) string {
	if _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir) {
		return nearestExisting(filepath.Dir(dir))
	}
	return dir
}
