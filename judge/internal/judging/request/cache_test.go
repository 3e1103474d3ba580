package request

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"cpjudge/judge/internal/build/snapshot"
)

func digestOf(content string) Digest {
	return Digest(fmt.Sprintf("%x", sha256.Sum256([]byte(content))))
}

// server has contents by their digests, and counts the fetches.
type server struct {
	contents map[Digest]string
	fetches  atomic.Int64
}

// request returns one that has a case for each input, and no program.
func (s *server) request(inputs ...string) Request {
	r := Request{Submission: Program{Failure: &Failure{}}}
	if s.contents == nil {
		s.contents = map[Digest]string{}
	}
	for _, input := range inputs {
		s.contents[digestOf(input)] = input
		r.Cases = append(r.Cases, Case{Input: digestOf(input)})
	}
	return r
}

func (s *server) fetch(_ context.Context, d Digest) (io.ReadCloser, error) {
	s.fetches.Add(1)
	return io.NopCloser(strings.NewReader(s.contents[d])), nil
}

// use holds and releases a request, and demands a number of fetches.
func (s *server) use(t *testing.T, c *Cache, r Request, fetches int64) {
	t.Helper()
	s.fetches.Store(0)
	s.hold(t, c, r).Release()
	if got := s.fetches.Load(); got != fetches {
		t.Errorf("%d fetches, want %d", got, fetches)
	}
}

func (s *server) hold(t testing.TB, c *Cache, r Request) *Held {
	held, err := c.Hold(t.Context(), r, s.fetch)
	must(t, err)
	return held
}

func openCache(t testing.TB, dir string, maxBytes int64) *Cache {
	c, err := OpenCache(dir, maxBytes)
	must(t, err)
	return c
}

const large = 100 << 10

func TestCacheEvictsWhatWasUsedLeastRecently(t *testing.T) {
	var s server
	c := openCache(t, t.TempDir(), 2.5*large)
	a, b, third := s.request(strings.Repeat("a", large)), s.request(strings.Repeat("b", large)), s.request(strings.Repeat("c", large))
	s.use(t, c, a, 1)
	s.use(t, c, b, 1)
	for i, r := range []Request{a, b} { // a file system's clock may be coarse
		must(t, os.Chtimes(filepath.Join(c.dir, r.Cases[0].Input.entry()), time.Time{}, time.Unix(int64(i+1), 0)))
	}
	s.use(t, c, a, 0)
	s.use(t, c, third, 1)
	s.use(t, c, a, 0)
	s.use(t, c, b, 1)
}

func TestCacheKeepsWhatAnyProcessHolds(t *testing.T) {
	var s server
	dir := t.TempDir()
	one, other := openCache(t, dir, 1), openCache(t, dir, 1)
	r := s.request("a", "b")
	held := s.hold(t, one, r)
	s.use(t, other, s.request("c"), 1)
	held.Release()
	s.use(t, one, r, 0) // although it is larger than the bound

	// This is what a killed process leaves: a list that nobody has locked, and half a download.
	void := filepath.Join(dir, leasesDir, leasePrefix+"1")
	save(t, filepath.Join(void, entriesFile), r.Cases[0].Input.entry())
	save(t, filepath.Join(void, "123"), "half")
	s.use(t, other, s.request("d"), 1)
	s.use(t, one, r, 2)
	if left, _ := os.ReadDir(filepath.Join(dir, leasesDir)); len(left) > 0 {
		t.Errorf("leases are left: %v", left)
	}
}

func TestCachesThatShareAFolderNeverLoseAHeldFile(t *testing.T) {
	var s server
	dir := t.TempDir()
	requests := []Request{s.request("a", "b"), s.request("b", "c"), s.request("d")}
	var group sync.WaitGroup
	for i := range 4 {
		c := openCache(t, dir, 1)
		group.Go(func() {
			for j := range 25 {
				r := requests[(i+j)%len(requests)]
				held, err := c.Hold(t.Context(), r, s.fetch)
				if err != nil {
					t.Error(err)
					return
				}
				input, _, _ := held.Case(t.Context(), r.Cases[0])
				if got, err := DigestOf(input); got != r.Cases[0].Input {
					t.Errorf("a held file is gone: %v", err)
				}
				held.Release()
			}
		})
	}
	group.Wait()
}

func TestCacheSurvivesARestartButBelievesNoTornFile(t *testing.T) {
	var s server
	dir := t.TempDir()
	r := s.request("whole", "torn")
	r.Submission = Program{ShownAs: "a.c", Language: "c", Path: "a.c", Files: []File{{"a.c", digestOf("whole")}}}
	s.use(t, openCache(t, dir, large), r, 2)
	source := filepath.Join(dir, r.Submission.entry(), "a.c")
	save(t, source, "\x00\x00\x00\x00\x00")
	save(t, filepath.Join(dir, digestOf("torn").entry()), "\x00\x00\x00\x00")
	s.use(t, openCache(t, dir, large), r, 1)
	if got, _ := os.ReadFile(source); string(got) != "whole" {
		t.Errorf("the program has %q", got)
	}
}

func TestHoldSaysWhyAFetchFailed(t *testing.T) {
	var s server
	c, errLost := openCache(t, t.TempDir(), large), errors.New("lost")
	r := s.request("a")
	try := func(content io.Reader, err error) error {
		_, err = c.Hold(t.Context(), r, func(context.Context, Digest) (io.ReadCloser, error) { return io.NopCloser(content), err })
		return err
	}
	for got, want := range map[error]error{try(nil, errLost): errLost, try(iotest.ErrReader(errLost), nil): errLost, try(strings.NewReader("b"), nil): ErrCorrupt} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	r.Submission = Program{ShownAs: "a.c", Language: "c", Path: "a.c", Files: []File{{"a.c", digestOf("a")}}}
	if err := try(strings.NewReader(strings.Repeat("a", 2*snapshot.MaxFileSize)), nil); !strings.Contains(fmt.Sprint(err), "larger than 4 MiB") {
		t.Errorf("got %v", err)
	}
	s.use(t, c, r, 1)
}

func TestWaitersShareAFetchAndOutliveACancelledOne(t *testing.T) {
	var s server
	c, r := openCache(t, t.TempDir(), large), s.request("a")
	ctx, cancel := context.WithCancel(t.Context())
	var waiters sync.WaitGroup
	_, err := c.Hold(ctx, r, func(ctx context.Context, _ Digest) (io.ReadCloser, error) {
		for range 8 {
			waiters.Go(func() {
				if held, err := c.Hold(t.Context(), r, s.fetch); err != nil {
					t.Error(err)
				} else {
					held.Release()
				}
			})
		}
		cancel()
		return nil, ctx.Err()
	})
	waiters.Wait()
	if !errors.Is(err, context.Canceled) || s.fetches.Load() != 1 {
		t.Errorf("got %v, and %d fetches", err, s.fetches.Load())
	}
}

func BenchmarkHoldFortyFilesThatArePresent(b *testing.B) {
	var s server
	var inputs []string
	for i := range 40 {
		inputs = append(inputs, strings.Repeat("a", large+i))
	}
	c, r := openCache(b, b.TempDir(), 1<<30), s.request(inputs...)
	s.hold(b, c, r).Release()
	for b.Loop() {
		s.hold(b, c, r).Release()
	}
}
