package queue

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"cpjudge/judge/internal/rules/verdict"
)

func TestLosingAWorkerCostsOnlyTime(t *testing.T) {
	for name, lose := range map[string]func(*echoWorker, *Delivery){
		"it dies":     func(w *echoWorker, _ *Delivery) { w.conn.Close() },
		"it is stuck": func(_ *echoWorker, d *Delivery) { d.Progress(-maxStall) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			lost, over := newSignal(), t.Context().Done()
			r.startWorker(echoWorker{name: "lost", before: func(_ context.Context, w *echoWorker, d *Delivery) error {
				lose(w, d)
				lost.raise()
				<-over
				return errors.New("too late")
			}})
			orders := ordersInC(3)
			wait := r.startGrader(orders)
			r.waitFor(lost)
			r.startWorker(echoWorker{name: "sound"})
			r.requireEchoes(orders, wait())
		})
	}
}

func TestAStuckJobDoesNotHoldUpASecondTry(t *testing.T) {
	r := newRig(t)
	over := t.Context().Done()
	r.startWorker(echoWorker{jobs: 2, before: func(_ context.Context, _ *echoWorker, d *Delivery) error {
		if d.tries == 1 {
			d.Progress(-maxStall)
			<-over
		}
		return nil
	}})
	orders := ordersInC(1)
	r.requireEchoes(orders, r.startGrader(orders)())
}

func TestABrokenWorkerIsNamedAndSpoilsNoMark(t *testing.T) {
	r := newRig(t)
	var failures atomic.Int64
	busy := newSignal()
	r.startWorker(echoWorker{before: func(ctx context.Context, _ *echoWorker, _ *Delivery) error {
		busy.raise()
		for failures.Load() <= maxTroubles && ctx.Err() == nil {
			sleep(ctx, testBeat)
		}
		return nil
	}})
	orders := ordersInC(2)
	wait := r.startGrader(orders)
	r.waitFor(busy)
	r.startWorker(echoWorker{name: "broken", jobs: maxTroubles, before: func(context.Context, *echoWorker, *Delivery) error {
		failures.Add(1)
		return errors.New("disk full")
	}})
	r.requireEchoes(orders, wait())
	r.waitUntilSaid("a submission goes back to the queue: worker broken: disk full")
}

func TestASlowRequestStaysWithItsWorker(t *testing.T) {
	r := newRig(t)
	var tries atomic.Int64
	slow := echoWorker{before: func(ctx context.Context, _ *echoWorker, _ *Delivery) error {
		tries.Add(1)
		sleep(ctx, 2*redeliveryBeats*testBeat)
		return nil
	}}
	r.startWorker(slow)
	r.startWorker(slow)
	orders := ordersInC(1)
	r.requireEchoes(orders, r.startGrader(orders)())
	if tries.Load() != 1 {
		t.Errorf("it was judged %d times", tries.Load())
	}
}

func TestStoppingWorkersIsNoTry(t *testing.T) {
	r := newRig(t)
	orders := ordersInC(1)
	wait := r.startGrader(orders)
	for range maxTries + 1 {
		has := newSignal()
		w := r.startWorker(echoWorker{before: hang(has)})
		r.waitFor(has)
		w.stop()
	}
	r.startWorker(echoWorker{})
	r.requireEchoes(orders, wait())
}

func TestOnlyTheRequestThatKillsWorkersIsJE(t *testing.T) {
	r := newRig(t)
	orders := ordersInC(3)
	wait := r.startGrader(orders)
	died := newSignal()
	deadly := echoWorker{jobs: len(orders), before: func(ctx context.Context, w *echoWorker, d *Delivery) error {
		sleep(ctx, testBeat) // so that the worker takes the others too, if it may
		if d.Request.Submission.Name == "s0" {
			w.conn.Close()
			died.raise()
		}
		sleep(ctx, testBeat)
		return nil
	}}
	for range maxTries {
		r.startWorker(deadly)
		r.waitFor(died)
	}
	r.startWorker(deadly)
	results := wait()
	r.requireEchoes(orders[1:], results[1:])
	if run := results[0].Run; run.Verdict != verdict.JE || !strings.Contains(run.Message, "3 workers in a row died") {
		t.Errorf("got %s: %s", run.Verdict, run.Message)
	}
}

func TestRestartingTheServerCostsOnlyTime(t *testing.T) {
	for _, wiped := range []bool{false, true} {
		t.Run(fmt.Sprint("wiped=", wiped), func(t *testing.T) {
			r := newRig(t)
			var count atomic.Int64
			midway, restarted := newSignal(), make(chan struct{})
			r.startWorker(echoWorker{jobs: 2, before: func(context.Context, *echoWorker, *Delivery) error {
				if count.Add(1) > 5 {
					midway.raise()
					<-restarted
				}
				return nil
			}})
			orders := ordersInC(2 * baseWindow)
			wait := r.startGrader(orders)
			r.waitFor(midway)
			r.server.Kill()
			close(restarted)
			r.waitUntilSaid("lost the server")
			if wiped {
				r.server.Wipe()
			}
			r.server.Restart()
			r.requireEchoes(orders, wait())
		})
	}
}

func TestWhatCannotBeJudgedIsJE(t *testing.T) {
	r := newRig(t)
	orders := ordersInC(4)
	orders[0].Files = contents{}
	orders[1].Request.Submission.Path = "../a"
	orders[3].Known = Known{0: {Reason: strings.Repeat("x", maxBodySize)}}
	for range maxTroubles / 2 { // each rests after a failure
		r.startWorker(echoWorker{name: "w", before: func(context.Context, *echoWorker, *Delivery) error { return errors.New("disk full") }})
	}
	results := r.startGrader(orders)()
	for i, cause := range []string{"is gone", "^worker w refuses the request", "^worker w: disk full", "^a message is larger than"} {
		if run := results[i].Run; run.Verdict != verdict.JE || !regexp.MustCompile(cause).MatchString(run.Message) || len(run.Cases) != 1 {
			t.Errorf("order %d: got %+v, want a JE that says %q", i, run, cause)
		}
	}
}
