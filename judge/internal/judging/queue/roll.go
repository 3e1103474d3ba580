package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// Status is what a grader knows of the workers and of its queue.
type Status struct {
	Connected bool
	Workers   int
	Waiting   int // the requests that no worker has yet
}

// A roll tells the workers about a batch, and knows which of them are there.
type roll struct {
	*Conn
	batch    string
	show     func(Status)
	answers  *nats.Subscription
	announce signal // there are new requests, which idle workers should not wait a whole beat for

	mu        sync.Mutex
	ledger    *ledger // nil between rounds
	languages []string
	workers   map[string]heard // by their IDs

	// Only keepCalling uses these.
	stuckBeats int    // for how long a queue has had no worker
	complaint  string // what it last said of that
}

type heard struct {
	presence
	at time.Time
}

func newRoll(c *Conn, batch string, show func(Status)) (r *roll, err error) {
	r = &roll{Conn: c, batch: batch, show: show, announce: newSignal(), workers: map[string]heard{}}
	r.answers, err = c.nats.Subscribe(c.nats.NewInbox(), r.hear)
	return r, err
}

func (r *roll) hear(message *nats.Msg) {
	var p presence
	if json.Unmarshal(message.Data, &p) != nil {
		return // with no worker, the server sends an empty message
	}
	r.mu.Lock()
	r.workers[p.ID] = heard{p, time.Now()}
	r.mu.Unlock()
}

// follow says which orders the workers are to hear about.
func (r *roll) follow(l *ledger) {
	r.mu.Lock()
	r.ledger = l
	r.mu.Unlock()
	_, queues := r.unfinished()
	r.askAbout(slices.Concat(queues...))
}

func (r *roll) askAbout(languages []string) {
	r.mu.Lock()
	r.languages = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.languages, languages))))
	r.mu.Unlock()
	r.call(r.answers.Subject)
}

func (r *roll) unfinished() (count int, queues []languages) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ledger == nil {
		return 0, nil
	}
	return r.ledger.unfinished()
}

// call tells the workers what there is to do. They answer unless reply is "".
func (r *roll) call(reply string) {
	_, queues := r.unfinished()
	r.mu.Lock()
	c := call{Batch: r.batch, Languages: r.languages, Queues: queues}
	r.mu.Unlock()
	r.broadcast(c, reply)
}

func (r *roll) broadcast(c call, reply string) {
	encoded, _ := json.Marshal(c)                                                       // plain data, which always encodes
	_ = r.nats.PublishMsg(&nats.Msg{Subject: rollSubject, Reply: reply, Data: encoded}) // the workers can do without any one call
}

func (r *roll) end() {
	r.broadcast(call{Batch: r.batch, Ended: true}, "")
	_ = r.answers.Unsubscribe() // it ends with the connection in any case
}

func (r *roll) keepCalling(ctx context.Context) {
	const showsPerBeat = 4
	ticks := time.NewTicker(r.beat / showsPerBeat)
	defer ticks.Stop()
	for tick := 1; ; {
		select {
		case <-ctx.Done():
			return
		case <-r.announce:
			r.call("")
			sleep(ctx, r.beat/20) // which gathers many requests into one call
		case <-ticks.C:
			r.show(r.status())
			if tick%showsPerBeat == 0 {
				r.complainIfStuck()
				r.call(r.answers.Subject)
			}
			tick++
		}
	}
}

// present returns the workers that have answered lately, by name.
func (r *roll) present() []presence { return r.heardSince(time.Now().Add(-absentBeats * r.beat)) }

func (r *roll) heardSince(since time.Time) []presence {
	r.mu.Lock()
	defer r.mu.Unlock()
	var present []presence
	for worker := range maps.Values(r.workers) {
		if worker.at.After(since) {
			present = append(present, worker.presence)
		}
	}
	slices.SortFunc(present, func(a, b presence) int { return strings.Compare(a.Machine.Name, b.Machine.Name) })
	return present
}

// seen leaves out the languages that only other graders have asked about.
func (r *roll) seen() []Machine {
	machines := machinesOf(r.heardSince(time.Time{}))
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, machine := range machines {
		machines[i] = machine.For(r.languages)
	}
	return machines
}

func machinesOf(workers []presence) []Machine {
	machines := make([]Machine, len(workers))
	for i, worker := range workers {
		machines[i] = worker.Machine
	}
	return machines
}

// jobs counts the requests that the workers can judge at once.
func (r *roll) jobs() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	total := 0
	for _, worker := range r.workers {
		if time.Since(worker.at) < absentBeats*r.beat {
			total += worker.Jobs
		}
	}
	return total
}

func (r *roll) status() Status {
	present := r.present()
	waiting, _ := r.unfinished()
	for _, worker := range present {
		waiting -= worker.Busy
	}
	return Status{Connected: r.nats.IsConnected(), Workers: len(present), Waiting: max(0, waiting)}
}

func (r *roll) survey(ctx context.Context, languages []string) []Machine {
	const maxBeats = 15 // a worker with an empty cache must build a program in each language
	for deadline := time.Now().Add(maxBeats * r.beat); ; {
		r.askAbout(languages)
		waited := sleep(ctx, r.beat/4)
		machines := machinesOf(r.present())
		if !waited || time.Now().After(deadline) || !slices.ContainsFunc(machines, func(m Machine) bool { return !m.hasTried(languages) }) {
			return machines
		}
	}
}

// complainIfStuck warns, once, when some requests have had no worker for a few beats.
func (r *roll) complainIfStuck() {
	const patience = 2
	_, queues := r.unfinished()
	complaint := whyStuck(queues, machinesOf(r.present()), r.server)
	r.stuckBeats++
	if complaint == "" || !r.nats.IsConnected() {
		r.stuckBeats, r.complaint = 0, ""
	} else if r.stuckBeats >= patience && complaint != r.complaint {
		r.complaint = complaint
		r.log.Warn(complaint)
	}
}

// whyStuck returns "" if each queue has a worker, or may have once the workers have tried its languages.
func whyStuck(queues []languages, workers []Machine, server Server) string {
	if len(queues) > 0 && len(workers) == 0 {
		return fmt.Sprintf("there is no worker; waiting for one; start it with `judge worker --nats %s`", server)
	}
	var lines []string
	for _, needed := range queues {
		if slices.ContainsFunc(workers, func(m Machine) bool { return m.Has(needed) || !m.hasTried(needed) }) {
			continue
		}
		lacking := slices.IndexFunc(needed, func(name string) bool { return workers[0].Lacks[name] != "" })
		lines = append(lines, fmt.Sprintf("no worker has %s; waiting for one; %s says: %s",
			strings.Join(needed, " together with "), workers[0].Name, workers[0].Lacks[needed[lacking]]))
	}
	return strings.Join(lines, "\n")
}
