package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/semaphore"
)

// A Worker is the machine that Serve brings requests to. It must be safe for concurrent use.
type Worker interface {
	// Machine describes the worker as it is now, without waiting. It starts to try those of the
	// languages that it does not know about, and calls tried after each.
	Machine(languages []string, tried func()) Machine
	// Judge returns an error if the request should go back to the queue, for this or another worker.
	Judge(context.Context, *Delivery) (Result, error)
}

// A service is one call of Serve.
type service struct {
	*Conn
	worker Worker
	id     string
	jobs   int
	news   signal // a queue may have a request
	// unstuck ends once a job is stuck. That job may never be free again, so nobody should wait for it.
	unstuck context.Context

	mu      sync.Mutex
	graders map[string]*grader // by batch
	// Only the goroutine of Serve uses turn. It counts the looks into a queue.
	turn int
}

// A grader is a batch, as a worker knows it.
type grader struct {
	ctx  context.Context // it ends with the batch
	end  func()
	busy atomic.Int64

	// The service's lock guards these.
	call  call
	heard time.Time

	// Only the goroutine of Serve uses these.
	storage storage        // zero until it has been found
	looked  map[string]int // the turn of the last look into each queue
}

// Serve has the worker judge requests, jobs at a time, until ctx ends. It then hands back those that are unfinished.
func (c *Conn) Serve(ctx context.Context, jobs int, worker Worker) error {
	unstuck, noteStuck := context.WithCancel(ctx)
	defer noteStuck()
	s := &service{Conn: c, worker: worker, id: rand.Text(), jobs: jobs, news: newSignal(), unstuck: unstuck, graders: map[string]*grader{}}
	calls, err := c.nats.Subscribe(rollSubject, func(message *nats.Msg) { s.hear(ctx, message) })
	if err != nil {
		return c.server.explain(err)
	}
	defer calls.Unsubscribe() //nolint:errcheck // it ends with the connection in any case

	free := semaphore.NewWeighted(int64(jobs))
	var judging sync.WaitGroup
	defer judging.Wait()
	for free.Acquire(ctx, 1) == nil {
		d := s.waitForRequest(ctx)
		if d == nil {
			break
		}
		go d.keepBeating(noteStuck)
		// If a request may have killed a worker, it is judged alone. Otherwise those beside it would share its blame.
		held := int64(1)
		if d.tries > 1 && free.Acquire(unstuck, int64(jobs)-1) == nil {
			held = int64(jobs)
		}
		judging.Go(func() {
			defer free.Release(held)
			d.settle(worker, s.id)
		})
	}
	return nil
}

// hear notes a grader's call, and answers it.
func (s *service) hear(ctx context.Context, message *nats.Msg) {
	var c call
	if json.Unmarshal(message.Data, &c) != nil {
		return
	}
	g := s.note(ctx, c)
	machine := s.worker.Machine(c.Languages, s.news.raise)
	s.news.raise()
	if message.Reply != "" {
		p := presence{ID: s.id, Machine: machine, Jobs: s.jobs, Busy: int(g.busy.Load()), Stuck: s.unstuck.Err() != nil}
		encoded, _ := json.Marshal(p) // plain data
		_ = message.Respond(encoded)  // the grader calls again
	}
}

func (s *service) note(ctx context.Context, c call) *grader {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.graders[c.Batch]
	if g == nil {
		g = &grader{looked: map[string]int{}}
		g.ctx, g.end = context.WithCancel(ctx)
		s.graders[c.Batch] = g
	}
	g.call, g.heard = c, time.Now()
	for batch, other := range s.graders {
		if other.call.Ended || time.Since(other.heard) > lifetime {
			other.end()
			delete(s.graders, batch)
		}
	}
	return g
}

// waitForRequest returns nil if ctx ends first.
func (s *service) waitForRequest(ctx context.Context) *Delivery {
	for {
		for _, q := range s.queuesInTurn() {
			if ctx.Err() != nil {
				return nil
			}
			if d := s.take(q); d != nil {
				return d
			}
		}
		select {
		case <-s.news:
		case <-ctx.Done():
			return nil
		}
	}
}

// take returns a queue's first request, or nil. An error counts as an empty queue, since the grader mends its storage.
func (s *service) take(q graderQueue) *Delivery {
	s.turn++
	q.looked[q.name] = s.turn
	ctx, unlink := s.whileLinked(q.ctx)
	defer unlink()
	ctx, cancel := context.WithTimeout(ctx, redeliveryBeats*s.beat)
	defer cancel()
	if q.storage.Conn == nil {
		storage, err := s.openStorage(ctx, q.batch)
		if err != nil {
			return nil
		}
		q.storage = storage
	}
	message, _ := q.storage.first(ctx, q.name)
	if message == nil {
		return nil
	}
	return newDelivery(q.grader, message)
}
