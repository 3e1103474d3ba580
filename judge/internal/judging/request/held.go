package request

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/snapshot"
)

// The limits on the files of one request.
const (
	maxCaseBytes    = 4 << 30
	maxRequestBytes = 32 << 30
	maxProgramBytes = 64 << 20
	fetchesAtOnce   = 4
)

// Held is the Store of one request whose files are in a Cache. They are not evicted until it is released.
type Held struct {
	cache   *Cache
	entries map[string]bool // by their paths from the cache's folder
	lease   *lease
}

// Hold gets all the files of r into the cache. It calls fetch for those that are missing, a few at once,
// and wraps its errors. The caller must release the result.
func (c *Cache) Hold(ctx context.Context, r Request, fetch func(context.Context, Digest) (io.ReadCloser, error)) (*Held, error) {
	if err := r.checkFiles(); err != nil {
		return nil, fmt.Errorf("the request is not valid: %w", err)
	}
	h := &Held{cache: c, entries: map[string]bool{}}
	for _, digest := range r.Digests() {
		h.entries[digest.entry()] = true
	}
	for _, program := range r.programs() {
		h.entries[program.entry()] = true
	}
	var err error
	h.lease, err = c.newLease(h.entries)
	if err != nil {
		return nil, c.failure(err)
	}
	defer c.trimIfDue()
	if err := h.fill(ctx, r, fetch); err != nil {
		h.Release()
		return nil, err
	}
	return h, nil
}

// Release lets the files be evicted. Calling it again does nothing.
func (h *Held) Release() { h.lease.end() }

// CheckIntact returns an error if the cache has been deleted since the files were fetched.
func (h *Held) CheckIntact() error {
	// Another request may have fetched the same files again, but nothing brings the lease back.
	paths := []string{filepath.Join(h.lease.dir, entriesFile)}
	for entry := range h.entries {
		paths = append(paths, h.path(entry))
	}
	for _, path := range paths {
		if _, err := os.Lstat(path); err != nil {
			return errors.New("its files were removed from the cache while it was being judged")
		}
	}
	return nil
}

func (d Digest) entry() string { return filepath.Join(filesDir, string(d)) }

// entry depends only on p's files and folders, so that a program lies at the same path for every request.
func (p Program) entry() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q", p.Files, p.folders())
	return filepath.Join(programsDir, string(sum(hash)))
}

func (h *Held) path(entry string) string { return filepath.Join(h.cache.dir, entry) }

func (h *Held) fill(ctx context.Context, r Request, fetch func(context.Context, Digest) (io.ReadCloser, error)) error {
	if err := h.fetchAll(ctx, r, fetch); err != nil {
		return err
	}
	for _, program := range r.programs() {
		if err := h.layOut(ctx, *program); err != nil {
			return err
		}
	}
	now := time.Now()
	for entry := range h.entries {
		_ = os.Chtimes(h.path(entry), time.Time{}, now) // at worst, it is evicted sooner
	}
	return nil
}

func (h *Held) fetchAll(ctx context.Context, r Request, fetch func(context.Context, Digest) (io.ReadCloser, error)) error {
	isSource := map[Digest]bool{}
	for _, program := range r.programs() {
		for _, file := range program.Files {
			isSource[file.Content] = true
		}
	}
	var total atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(fetchesAtOnce)
	for _, digest := range r.Digests() {
		w := wanted{h.path(digest.entry()), digest, maxCaseBytes, func() (io.ReadCloser, error) { return fetch(ctx, digest) }}
		if isSource[digest] {
			w.maxBytes = snapshot.MaxFileSize
		}
		group.Go(func() error {
			size, err := h.cache.ensure(ctx, w, h.lease.dir)
			if total.Add(size) > maxRequestBytes {
				return fmt.Errorf("the request's files are larger than %d GiB in all, the limit", maxRequestBytes>>30)
			}
			return err
		})
	}
	return group.Wait()
}

// layOut copies a program's files, which have been fetched, to their paths in its own folder.
func (h *Held) layOut(ctx context.Context, program Program) error {
	root := h.path(program.entry())
	for _, dir := range append(program.folders(), ".") {
		if err := os.MkdirAll(dir.under(root), 0o700); err != nil {
			return h.cache.failure(err)
		}
	}
	var total int64
	for _, file := range program.Files {
		open := func() (io.ReadCloser, error) { return os.Open(h.path(file.Content.entry())) }
		size, err := h.cache.ensure(ctx, wanted{file.Path.under(root), file.Content, snapshot.MaxFileSize, open}, h.lease.dir)
		if err != nil {
			return err
		}
		total += size
		if total > maxProgramBytes {
			return fmt.Errorf("the program %q is larger than %d MiB in all, the limit", program.Name, maxProgramBytes>>20)
		}
	}
	return nil
}

func (n Name) under(root string) string { return filepath.Join(root, filepath.FromSlash(string(n))) }

// Case implements Store.
func (h *Held) Case(_ context.Context, c Case) (input, answer string, err error) {
	if !h.entries[c.Input.entry()] || c.Answer != "" && !h.entries[c.Answer.entry()] {
		return "", "", fmt.Errorf("the case %s is not on this machine", c.Name)
	}
	if c.Answer != "" {
		answer = h.path(c.Answer.entry())
	}
	return h.path(c.Input.entry()), answer, nil
}

// Source implements Store.
func (h *Held) Source(_ context.Context, program Program) (build.Source, error) {
	if program.Failure != nil {
		return build.Source{Failure: program.Failure.err()}, nil
	}
	entry := program.entry()
	if !h.entries[entry] {
		return build.Source{}, fmt.Errorf("the source of %s is not on this machine", program.Name)
	}
	received := &build.Received{Root: h.path(entry), Language: program.Language}
	source := build.Source{Path: program.Path.under(received.Root), ShownAs: string(program.ShownAs), Alone: program.Alone, Received: received}
	for _, dir := range program.Include {
		source.Include = append(source.Include, dir.Path.under(received.Root))
		received.IncludeShownAs = append(received.IncludeShownAs, string(dir.ShownAs))
	}
	for _, note := range program.Withheld {
		received.Withheld = append(received.Withheld, string(note))
	}
	return source, nil
}
