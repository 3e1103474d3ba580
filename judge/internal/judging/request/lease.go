package request

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	leasePrefix = "lease-"
	entriesFile = "entries"
)

// A lease tells every process that shares a cache which entries a Held needs. It is a folder with a list of them,
// which its process keeps locked. So the lease of a killed process is void, and goes with its unfinished downloads.
type lease struct {
	dir string
	end func()
}

// lock keeps new leases and evictions apart, in all processes.
func (c *Cache) lock() (unlock func(), err error) {
	if err := c.makeFolders(); err != nil { // the user may have removed the cache since it was opened
		return nil, err
	}
	return lockedfile.MutexAt(filepath.Join(c.dir, lockFile)).Lock()
}

func (c *Cache) newLease(entries map[string]bool) (*lease, error) {
	unlock, err := c.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	dir, err := os.MkdirTemp(filepath.Join(c.dir, leasesDir), leasePrefix)
	if err != nil {
		return nil, err
	}
	list, err := lockList(filepath.Join(dir, entriesFile))
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	l := &lease{dir, sync.OnceFunc(func() {
		list.Close()
		os.RemoveAll(dir)
	})}
	if _, err := list.WriteString(strings.Join(slices.Collect(maps.Keys(entries)), "\n")); err != nil {
		l.end()
		return nil, err
	}
	return l, nil
}

// leasedEntries returns all the entries that are held, and removes the void leases. The caller has the lock.
func (c *Cache) leasedEntries() (map[string]bool, error) {
	leases, err := os.ReadDir(filepath.Join(c.dir, leasesDir))
	if err != nil {
		return nil, err
	}
	held := map[string]bool{}
	for _, each := range leases {
		if !strings.HasPrefix(each.Name(), leasePrefix) {
			continue
		}
		dir := filepath.Join(c.dir, leasesDir, each.Name())
		if isAbandoned(filepath.Join(dir, entriesFile)) {
			os.RemoveAll(dir)
			continue
		}
		list, err := os.ReadFile(filepath.Join(dir, entriesFile))
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // the lease may have just ended
			return nil, err
		}
		for entry := range strings.SplitSeq(string(list), "\n") {
			held[entry] = true
		}
	}
	return held, nil
}
