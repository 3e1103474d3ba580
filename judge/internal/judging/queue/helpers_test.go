package queue

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue/natstest"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/verdict"
)

const testBeat = 100 * time.Millisecond

// A rig is a real server, and the log of all who use it.
type rig struct {
	*testing.T
	server *natstest.Server

	mu   sync.Mutex
	said []string
}

func newRig(t *testing.T, flags ...string) *rig {
	t.Parallel()
	return &rig{T: t, server: natstest.Start(t, flags...)}
}

func (r *rig) Warn(message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.said = append(r.said, message)
}

func (r *rig) Note(format string, args ...any) { r.Warn(fmt.Sprintf(format, args...)) }

func (r *rig) waitUntilSaid(part string) {
	r.Helper()
	r.waitUntil("someone says "+part, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return slices.ContainsFunc(r.said, func(message string) bool { return strings.Contains(message, part) })
	})
}

func (r *rig) waitUntil(what string, holds func() bool) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("still waiting until %s", what)
		}
	}
}

func (r *rig) connect() *Conn { return r.connectTo(r.server.URL(), testBeat) }

func (r *rig) connectTo(url string, beat time.Duration) *Conn {
	r.Helper()
	conn, err := connect(r.Context(), Server{URL: url}, "test", r, beat)
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(conn.Close)
	return conn
}

func (r *rig) streams() []string {
	var names []string
	for name := range r.connect().js.StreamNames(r.Context()).Name() {
		names = append(names, name)
	}
	return names
}

// An echoWorker runs no program. The message of its result is the submission's source.
type echoWorker struct {
	name      string
	languages []string
	jobs      int
	// before is called with each request, and may refuse it. It may be nil.
	before func(context.Context, *echoWorker, *Delivery) error

	conn *Conn
	stop func() // as SIGTERM does
}

func (r *rig) startWorker(w echoWorker) *echoWorker {
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	w.conn = r.connect()
	w.stop = func() {
		cancel()
		serving.Wait()
	}
	serving.Go(func() {
		if err := w.conn.Serve(ctx, max(1, w.jobs), &w); err != nil {
			r.Error(err)
		}
	})
	r.Cleanup(w.stop)
	return &w
}

func (w *echoWorker) Machine(asked []string, _ func()) Machine {
	m := Machine{Name: w.name, Toolchains: map[string]harness.Toolchain{"c": {}}, Lacks: map[string]string{}}
	for _, name := range w.languages {
		m.Toolchains[name] = harness.Toolchain{}
	}
	for _, name := range asked {
		if !m.Has([]string{name}) {
			m.Lacks[name] = "not installed"
		}
	}
	return m
}

func (w *echoWorker) Judge(ctx context.Context, d *Delivery) (Result, error) {
	if w.before != nil {
		if err := w.before(ctx, w, d); err != nil {
			return Result{}, err
		}
	}
	file, err := d.Fetch(ctx, d.Request.Submission.Files[0].Content)
	if err != nil {
		return Result{}, err
	}
	defer file.Close()
	source, err := io.ReadAll(file)
	run := d.Request.RunOf([]verdict.Case{{Name: "1", Verdict: verdict.AC}})
	run.Message = string(source)
	return Result{Run: run, By: Machine{Name: w.name}}, err
}

// contents implements Files.
type contents map[request.Digest]string

func (c contents) Open(digest request.Digest) (io.ReadCloser, error) {
	content, ok := c[digest]
	if !ok {
		return nil, fmt.Errorf("%s is gone", digest)
	}
	return io.NopCloser(strings.NewReader(content)), nil
}

func (c contents) add(content string) request.Digest {
	digest := request.DigestOfBytes([]byte(content))
	c[digest] = content
	return digest
}

func newOrder(name, language, source string) Order {
	files := contents{}
	return Order{Files: files, Request: request.Request{
		Problem: "sum",
		Terms:   runner.Terms{TimeLimit: time.Second, MemoryLimit: 64 << 20, OutputLimit: 1 << 20, Check: check.Rules{Mode: check.Tokens}},
		Cases:   []request.Case{{Name: "1", Input: files.add("1 2\n"), Answer: files.add("")}},
		Submission: request.Program{
			Name: request.Name(name), ShownAs: "a", Language: language, Path: "a", Alone: true,
			Files: []request.File{{Path: "a", Content: files.add(source)}},
		},
	}}
}

func ordersInC(count int) []Order {
	orders := make([]Order, count)
	for i := range orders {
		orders[i] = newOrder(fmt.Sprint("s", i), "c", fmt.Sprint("source of s", i))
	}
	return orders
}

// startGrader begins to have the orders judged. The function that it returns waits for their results.
func (r *rig) startGrader(orders []Order) func() []Result {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	batch, err := r.connect().OpenBatch(ctx, func(Status) {})
	if err != nil {
		r.Fatal(err)
	}
	results := make([]Result, len(orders))
	var judging sync.WaitGroup
	judging.Go(func() {
		defer batch.Close()
		batch.Judge(ctx, orders, func(i int, result Result) {
			if results[i].Run.Verdict != "" {
				r.Errorf("order %d has a second result", i)
			}
			results[i] = result
		})
	})
	r.Cleanup(func() {
		cancel()
		judging.Wait()
	})
	return func() []Result {
		judging.Wait()
		return results
	}
}

// requireEchoes requires that each result has its own order's source.
func (r *rig) requireEchoes(orders []Order, results []Result) {
	r.Helper()
	for i, order := range orders {
		want := order.Files.(contents)[order.Request.Submission.Files[0].Content]
		if run := results[i].Run; run.Verdict != verdict.AC || run.Message != want {
			r.Errorf("%s: %q, %.200q; want AC, %.200q", order.Request.Submission.Name, run.Verdict, run.Message, want)
		}
	}
}

// hang is for echoWorker.before. It says that it has a request, and never ends it.
func hang(has signal) func(context.Context, *echoWorker, *Delivery) error {
	return func(ctx context.Context, _ *echoWorker, _ *Delivery) error {
		has.raise()
		<-ctx.Done()
		return ctx.Err()
	}
}

func (r *rig) waitFor(s signal) {
	r.Helper()
	r.waitUntil("a worker gets that far", func() bool { return len(s) > 0 })
	<-s
}
