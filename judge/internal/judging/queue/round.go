package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
)

const (
	senders = 8 // how many orders are on their way to the server at once
	// Each queue on the server holds this many requests, and two more for each job of the workers. The rest wait
	// in the grader, so the server's load does not grow with the class.
	baseWindow = 16
)

// An Order is a request for the workers.
type Order struct {
	Request request.Request
	Files   Files
	Known   Known
}

// A round is one call of Batch.Judge.
type round struct {
	*Batch
	orders []Order
	ledger *ledger
	room   signal // an order may be ready to send

	mu     sync.Mutex
	judged func(int, Result)
	left   int
	end    func()
}

// Judge has the workers judge the orders, however long that takes. It calls judged exactly once for each, with its
// index, and never twice at the same time. It returns early if ctx ends.
func (b *Batch) Judge(ctx context.Context, orders []Order, judged func(index int, result Result)) {
	if len(orders) == 0 {
		return
	}
	needs := make([]languages, len(orders))
	for i, order := range orders {
		needs[i] = order.Request.Languages()
	}
	working, end := context.WithCancel(ctx)
	defer end()
	r := &round{Batch: b, orders: orders, ledger: newLedger(needs), room: newSignal(), judged: judged, left: len(orders), end: end}

	var results jetstream.Consumer
	for failed := r.newPatience(); results == nil && ctx.Err() == nil; {
		var err error
		results, err = r.createQueues(working)
		failed(working, err)
	}
	b.roll.follow(r.ledger)
	defer b.roll.follow(nil)
	var group sync.WaitGroup
	for range senders {
		group.Go(func() { r.keepSending(working) })
	}
	group.Go(func() { r.keepRepairing(working) })
	r.keepCollecting(working, results)
	group.Wait()
}

// newPatience returns a function to call with the outcome of each try. After an error it waits,
// and if the errors go on although the server is there, it tells the user.
func (r *round) newPatience() func(context.Context, error) {
	failures := 0
	return func(ctx context.Context, err error) {
		failures++
		if err == nil || ctx.Err() != nil || !r.nats.IsConnected() {
			failures = 0
		}
		if failures > repairBeats {
			r.warnOnce("full", fmt.Sprintf("the server at %s takes no requests: %v; check its log and its free space; trying again", r.server, err))
		}
		if err != nil {
			sleep(ctx, r.beat)
		}
	}
}

func (r *round) keepSending(ctx context.Context) {
	for failed := r.newPatience(); ctx.Err() == nil; {
		index, ok := r.ledger.next(baseWindow + 2*r.roll.jobs())
		if !ok {
			select {
			case <-r.room:
			case <-ctx.Done():
			}
			continue
		}
		r.room.raise() // there may be one for the next sender too
		err := r.send(ctx, index)
		if own, ok := errors.AsType[orderError](err); ok {
			r.fail(index, own.Error())
			continue
		}
		if err != nil {
			r.ledger.putBack(index)
		}
		failed(ctx, err)
	}
}

func (r *round) send(ctx context.Context, index int) error {
	order := r.orders[index]
	encoded, _ := json.Marshal(order.Request) // plain data, which always encodes
	body, _ := json.Marshal(parcel{encoded, order.Known})
	if len(body) > maxBodySize {
		return orderError{errTooLarge}
	}
	for _, digest := range order.Request.Digests() {
		if err := r.uploads.ensure(ctx, digest, order.Files); err != nil {
			return err
		}
	}
	digest := request.DigestOfBytes(body)
	r.ledger.sending(index, digest)
	if err := r.publish(ctx, languages(order.Request.Languages()).queue(), digest, body); err != nil {
		return err
	}
	r.ledger.sent(index, time.Now())
	r.roll.announce.raise()
	return nil
}

func (r *round) fail(index int, cause string) {
	r.finish(index, Result{Run: r.orders[index].Request.Failed(cause)})
}

func (r *round) finish(index int, result Result) {
	if !r.ledger.finish(index) {
		return
	}
	r.room.raise()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.judged(index, result)
	r.left--
	if r.left == 0 {
		r.end()
	}
}
