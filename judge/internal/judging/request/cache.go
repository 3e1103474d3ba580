package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"cpjudge/judge/internal/base/fspath"
)

// The parts of a Cache's folder. An entry, which is evicted as a whole, is one name in filesDir or programsDir.
const (
	filesDir    = "files"    // each content, under its digest
	programsDir = "programs" // a folder for each program, with copies of its files at their paths
	leasesDir   = "leases"   // a folder for each Held, in any process
	lockFile    = "lock"
)

// maxVerified bounds how many files a Cache remembers to be whole. Forgetting one only costs reading it again.
const maxVerified = 1 << 17

// ErrCorrupt is in the error for fetched content that does not have its digest.
var ErrCorrupt = errors.New("its content does not match its digest")

// A Cache keeps the files of requests on a machine that has no workspace.
// It is safe for concurrent use, and several processes may share its folder.
//
// A file appears by a rename, once its digest has been checked. Nothing is synced, so a loss of power may tear it.
// No process outlives that, so each reads a file through once before it believes it.
type Cache struct {
	dir      string
	maxBytes int64

	mu       sync.Mutex
	verified map[string]int64         // the size of each file that is known to be whole, by its path
	busy     map[string]chan struct{} // for each path that is being checked or written, closed when that ends

	trimming sync.Mutex
	counted  int64        // the bytes that the last trim left
	added    atomic.Int64 // the bytes that this process has written since
}

// OpenCache opens the cache in dir, which must lie where programs cannot read, and makes it if need be.
// Files that are not held are evicted when all together take more than maxBytes.
func OpenCache(dir string, maxBytes int64) (*Cache, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	c := &Cache{dir: dir, maxBytes: maxBytes, verified: map[string]int64{}, busy: map[string]chan struct{}{}}
	if err := c.makeFolders(); err != nil {
		return nil, c.failure(err)
	}
	// Stack traces have paths without links, and a build must recognize its own files in them.
	c.dir = fspath.Resolve(dir)
	if err := os.Chmod(c.dir, 0o700); err != nil {
		return nil, c.failure(err)
	}
	c.trim()
	return c, nil
}

func (c *Cache) makeFolders() error {
	for _, part := range []string{filesDir, programsDir, leasesDir} {
		if err := os.MkdirAll(filepath.Join(c.dir, part), 0o700); err != nil {
			return err
		}
	}
	return nil
}

// failure adds advice to an error from writing to the cache.
func (c *Cache) failure(err error) error {
	return fmt.Errorf("cannot keep files in %s: %w; set JUDGE_CACHE to a writable folder with free space", c.dir, fspath.Cause(err))
}

// A wanted is a file that the cache must have.
type wanted struct {
	path     string
	digest   Digest
	maxBytes int64
	open     func() (io.ReadCloser, error) // supplies the content if the file is missing
}

// ensure sees to it that the cache has a file, and returns its size. It writes it first in the folder scratch.
// Callers that want the same file take turns, so if one is cancelled or cannot supply it, the next tries for itself.
func (c *Cache) ensure(ctx context.Context, w wanted, scratch string) (size int64, err error) {
	done, err := c.takeTurn(ctx, w.path)
	if err != nil {
		return 0, err
	}
	defer done()
	size, ok := c.find(w)
	if !ok {
		size, err = c.write(ctx, w, scratch)
	}
	if err != nil {
		return 0, err
	}
	if size > w.maxBytes {
		return 0, w.tooLarge()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.verified) >= maxVerified {
		clear(c.verified)
	}
	c.verified[w.path] = size
	return size, nil
}

func (w wanted) tooLarge() error {
	return fmt.Errorf("the file %s is larger than %d MiB, the limit", w.digest, w.maxBytes>>20)
}

// takeTurn waits until no other goroutine is at work on path. The caller must then call done.
func (c *Cache) takeTurn(ctx context.Context, path string) (done func(), err error) {
	for ctx.Err() == nil {
		c.mu.Lock()
		ended, taken := c.busy[path]
		if !taken {
			ended = make(chan struct{})
			c.busy[path] = ended
		}
		c.mu.Unlock()
		if !taken {
			return func() {
				c.mu.Lock()
				defer c.mu.Unlock()
				delete(c.busy, path)
				close(ended)
			}, nil
		}
		select {
		case <-ended:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// find returns the size of a file, and whether it is there and whole.
func (c *Cache) find(w wanted) (size int64, ok bool) {
	info, err := os.Lstat(w.path)
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	c.mu.Lock()
	size, known := c.verified[w.path]
	c.mu.Unlock()
	if known && size == info.Size() {
		return size, true
	}
	digest, err := DigestOf(w.path)
	return info.Size(), err == nil && digest == w.digest
}

// write gets a file's content and, if that has the right digest, puts it in place.
func (c *Cache) write(ctx context.Context, w wanted, scratch string) (size int64, err error) {
	source, err := w.open()
	if err != nil {
		return 0, fmt.Errorf("cannot fetch the file %s: %w", w.digest, err)
	}
	defer source.Close()
	temp, err := os.CreateTemp(scratch, "")
	if err != nil {
		return 0, c.failure(err)
	}
	defer os.Remove(temp.Name())
	content := &watchedReader{ctx: ctx, source: verify(source, w.digest, ErrCorrupt)}
	size, err = io.Copy(temp, io.LimitReader(content, w.maxBytes+1))
	err = errors.Join(err, temp.Close())
	switch {
	case content.err != nil:
		return 0, fmt.Errorf("cannot fetch the file %s: %w", w.digest, content.err)
	case size > w.maxBytes:
		return 0, w.tooLarge()
	case err == nil:
		err = cmp.Or(os.MkdirAll(filepath.Dir(w.path), 0o700), os.Rename(temp.Name(), w.path))
	}
	if err != nil {
		return 0, c.failure(err)
	}
	c.added.Add(size + blockBytes)
	return size, nil
}

// A watchedReader stops when ctx ends. It keeps its error, so that a failure to fetch is not taken for a full disk.
type watchedReader struct {
	ctx    context.Context
	source io.Reader
	err    error
}

func (r *watchedReader) Read(p []byte) (n int, err error) {
	err = r.ctx.Err()
	if err == nil {
		n, err = r.source.Read(p)
	}
	if err != io.EOF { //nolint:errorlint // an error that only wraps io.EOF is a failure
		r.err = err
	}
	return n, err
}
