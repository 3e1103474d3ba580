package queue

import (
	"context"
	"errors"
	"slices"

	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/rules/verdict"
)

// maxTroubles is how often workers may fail to get as far as judging a request, unless another has yet to try it.
const maxTroubles = 8

func (r *round) keepCollecting(ctx context.Context, results jetstream.Consumer) {
	const atOnce = 32
	for ctx.Err() == nil {
		waiting, cancel := context.WithTimeout(ctx, 2*r.beat)
		messages, err := results.Fetch(atOnce, jetstream.FetchContext(waiting))
		if err == nil {
			for message := range messages.Messages() {
				r.collect(ctx, message)
				_ = message.Ack() // if this is lost, the answer comes again and is ignored
			}
			err = messages.Error()
		}
		cancel()
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			sleep(ctx, r.beat/4)
		}
	}
}

// collect acts on a worker's answer.
func (r *round) collect(ctx context.Context, message jetstream.Msg) {
	index, ok := r.ledger.find(digestIn(message.Subject()))
	if !ok {
		return
	}
	var a answer
	body, err := r.body(ctx, message.Headers(), message.Data())
	if err == nil {
		a, err = decodeAnswer(body)
	}
	if err == nil && a.Result != nil && !isResultOf(a.Result.Run, r.orders[index].Request) {
		err = errors.New("it is for other cases")
	}
	switch {
	case err != nil:
		r.takeBack(index, answer{Trouble: "cannot read a worker's result: " + err.Error()})
	case a.Result != nil:
		r.finish(index, *a.Result)
	case a.Failure != "":
		r.fail(index, a.Failure)
	default:
		r.takeBack(index, a)
	}
}

func isResultOf(run verdict.Run, r request.Request) bool {
	return run.Problem == string(r.Problem) && run.Submission == string(r.Submission.Name) &&
		slices.EqualFunc(run.Cases, r.Cases, func(got verdict.Case, asked request.Case) bool { return got.Name == string(asked.Name) })
}

// takeBack has an order sent again, unless that has been tried too often.
func (r *round) takeBack(index int, a answer) {
	if a.Trouble != "" {
		troubled, sent := r.ledger.addTrouble(index, a.WorkerID)
		if r.isHopeless(index, troubled) {
			r.fail(index, a.Trouble)
			return
		}
		if a.MissingFile {
			r.uploads.forget(r.orders[index].Request.Digests(), sent)
		} else {
			r.warnOnce("worker "+a.WorkerID, "a submission goes back to the queue: "+a.Trouble)
		}
	}
	r.ledger.putBack(index)
	r.room.raise()
}

// isHopeless reports whether an order should be given up. A broken worker fails
// much faster than a sound one judges, so it must not use up all the chances by itself.
func (r *round) isHopeless(index int, troubled troubles) bool {
	if troubled.count < maxTroubles {
		return false
	}
	needed := r.orders[index].Request.Languages()
	mayStillTry := func(p presence) bool {
		return !p.Stuck && p.Machine.Has(needed) && !slices.Contains(troubled.workers, p.ID)
	}
	return len(troubled.workers) >= maxTroubles || !slices.ContainsFunc(r.roll.present(), mayStillTry)
}
