package queue

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
)

// createQueues makes whatever is missing on the server, and returns the queue of results.
func (r *round) createQueues(ctx context.Context) (jetstream.Consumer, error) {
	ctx, cancel := r.whileLinked(ctx)
	defer cancel()
	if _, _, err := r.createStorage(ctx, r.batch); err != nil {
		return nil, err
	}
	_, queues := r.ledger.unfinished()
	for _, languages := range queues {
		if _, err := r.createQueue(ctx, languages.queue()); err != nil {
			return nil, err
		}
	}
	return r.createQueue(ctx, resultsQueue)
}

// keepRepairing makes good what the server has lost, or has let expire.
func (r *round) keepRepairing(ctx context.Context) {
	for failed := r.newPatience(); sleep(ctx, repairBeats*r.beat); {
		failed(ctx, r.repair(ctx))
		r.room.raise() // new workers make room too
	}
}

func (r *round) repair(ctx context.Context) error {
	ctx, cancel := r.whileLinked(ctx)
	defer cancel()
	if reconnects := r.nats.Stats().Reconnects; reconnects != r.reconnects {
		if err := r.removeQueues(ctx); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
		r.reconnects = reconnects
	}
	if _, err := r.createQueues(ctx); err != nil {
		return err
	}
	// A worker publishes a result before it removes the request, and the result is removed only once the
	// ledger has it. So an order that is out is under one of its two subjects.
	now := time.Now()
	info, err := r.stream.Info(ctx, jetstream.WithSubjectFilter(">"))
	if err != nil {
		return err
	}
	traces := map[request.Digest]bool{}
	for subject := range info.State.Subjects {
		traces[digestIn(subject)] = true
	}
	r.ledger.putBackLost(now, traces)
	return nil
}

// removeQueues deletes the consumers, but not the messages, which new consumers then deliver from the start.
// After a crash, a consumer may be out of step with its stream. Nor should the crash count as a try of any request.
func (r *round) removeQueues(ctx context.Context) error {
	names := r.stream.ConsumerNames(ctx)
	var errs []error
	for name := range names.Name() {
		errs = append(errs, r.stream.DeleteConsumer(ctx, name))
	}
	return errors.Join(append(errs, names.Err())...)
}
