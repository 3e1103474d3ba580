package queue

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"cpjudge/judge/internal/judging/request"
)

// Files opens the files that a request names.
type Files interface {
	Open(request.Digest) (io.ReadCloser, error)
}

// An orderError is a fault in an order or in one of its files, which no further try would mend.
type orderError struct{ error }

// uploads puts each file on the server once.
type uploads struct {
	storage  storage
	underway singleflight.Group

	mu   sync.Mutex
	done map[request.Digest]time.Time
}

// ensure returns once the server has been given the file.
func (u *uploads) ensure(ctx context.Context, digest request.Digest, files Files) error {
	if u.has(digest) {
		return nil
	}
	_, err, _ := u.underway.Do(string(digest), func() (any, error) {
		if u.has(digest) {
			return nil, nil
		}
		return nil, u.put(ctx, digest, files)
	})
	return err
}

func (u *uploads) has(digest request.Digest) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	_, ok := u.done[digest]
	return ok
}

func (u *uploads) put(ctx context.Context, digest request.Digest, files Files) error {
	file, err := files.Open(digest)
	if err != nil {
		return orderError{err}
	}
	defer file.Close()
	if err := u.storage.upload(ctx, digest, ownFile{file}); err != nil {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.done[digest] = time.Now()
	return nil
}

// forget has files uploaded again, except those that have been since the given time.
func (u *uploads) forget(digests []request.Digest, since time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, digest := range digests {
		if u.done[digest].Before(since) {
			delete(u.done, digest)
		}
	}
}

// ownFile marks the errors of reading, to tell them from those of sending.
type ownFile struct{ io.Reader }

func (f ownFile) Read(p []byte) (int, error) {
	n, err := f.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = orderError{err}
	}
	return n, err
}
