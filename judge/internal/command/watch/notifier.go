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

// notifier sends on events when the system reports a change in a watched folder.
// If the system cannot watch folders it never sends, and changes are found by polling.
type notifier struct {
	events chan struct{}
	system *fsnotify.Watcher // may be nil
}

func newNotifier() *notifier {
	n := &notifier{events: make(chan struct{}, 1)}
	if system, err := fsnotify.NewWatcher(); err == nil {
		n.system = system
		go n.forward()
	}
	return n
}

func (n *notifier) forward() {
	for open := true; open; {
		select {
		case _, open = <-n.system.Events:
		case _, open = <-n.system.Errors: // some events were lost, so anything may have changed
		}
		n.notify()
	}
}

func (n *notifier) notify() {
	select {
	case n.events <- struct{}{}:
	default:
	}
}

func (n *notifier) close() {
	if n.system != nil {
		n.system.Close()
	}
}

// watchFolders watches the folders of the inputs. A watch on a file would be lost when an editor saves by renaming.
func (n *notifier) watchFolders(inputs Inputs) {
	if n.system == nil {
		return
	}
	wanted := folders(inputs)
	for _, dir := range n.system.WatchList() {
		if !wanted[dir] {
			_ = n.system.Remove(dir) // it may be gone already
		}
		delete(wanted, dir)
	}
	for dir := range wanted {
		_ = n.system.Add(dir) // polling covers it otherwise
	}
}

// folders returns the folders that hold the inputs. For one that does not exist yet, it returns the nearest that does.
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
