package queue

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
)

// Batch is what one grader has on the server. Its methods must not be called concurrently.
type Batch struct {
	storage
	stream  jetstream.Stream
	uploads uploads
	roll    *roll
	stop    func() // ends the calling of the roll, and waits for that

	reconnects uint64 // as many as repair has dealt with
}

// OpenBatch makes a Batch, which must be closed. It calls show from time to time, from another goroutine.
func (c *Conn) OpenBatch(ctx context.Context, show func(Status)) (*Batch, error) {
	id := rand.Text()
	storage, stream, err := c.createStorage(ctx, id)
	var roll *roll
	if err == nil {
		roll, err = newRoll(c, id, show)
	}
	if err != nil {
		c.removeOrWarn(id)
		return nil, c.server.explain(err)
	}
	b := &Batch{storage: storage, stream: stream, roll: roll}
	b.uploads.storage, b.uploads.done = storage, map[request.Digest]time.Time{}

	ctx, cancel := context.WithCancel(ctx)
	longAgo := stream.CachedInfo().Created.Add(-lifetime) // by the server's clock
	var background sync.WaitGroup
	background.Go(func() { roll.keepCalling(ctx) })
	background.Go(func() { c.removeAbandoned(ctx, longAgo) })
	b.stop = func() {
		cancel()
		background.Wait()
	}
	return b, nil
}

// Close tells the workers to drop the batch's requests, and removes it from the server.
func (b *Batch) Close() {
	b.stop()
	b.roll.end()
	b.removeOrWarn(b.batch)
}

// removeOrWarn has no context, since it is needed most after Ctrl-C.
func (c *Conn) removeOrWarn(batch string) {
	ctx, cancel := context.WithTimeout(context.Background(), absentBeats*c.beat)
	defer cancel()
	if err := c.removeStorage(ctx, batch); err != nil {
		c.log.Warn(fmt.Sprintf("cannot remove this run's cases and submissions from %s; they expire there within an hour", c.server))
	}
}

// Survey returns the workers that are there now, once they have tried the languages. It waits only a little for slow ones.
func (b *Batch) Survey(ctx context.Context, languages []string) []Machine {
	return b.roll.survey(ctx, languages)
}

// Seen returns every worker that has answered so far, with its toolchains for this batch's languages.
func (b *Batch) Seen() []Machine { return b.roll.seen() }
