package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	// maxTries is how many workers may be lost with a request.
	maxTries = 3
	// maxStall is how long a worker may take over one step, such as fetching and building, besides running programs.
	maxStall = 15 * time.Minute
)

var errStalled = errors.New("the worker made no progress")

// A Delivery is a request that a worker has taken.
type Delivery struct {
	Request request.Request
	Known   Known

	storage storage
	grader  *grader
	message *nats.Msg
	tries   int // this one included
	ctx     context.Context
	cancel  context.CancelCauseFunc

	mu       sync.Mutex
	deadline time.Time // for the next sign of progress; zero until the judging begins
	ticked   time.Time
	paused   bool // the whole process has stood still for a while
}

func newDelivery(g *grader, message *nats.Msg) *Delivery {
	d := &Delivery{storage: g.storage, grader: g, message: message, tries: 1, ticked: time.Now()}
	if metadata, err := message.Metadata(); err == nil {
		d.tries = int(metadata.NumDelivered)
	}
	d.ctx, d.cancel = context.WithCancelCause(g.ctx)
	g.busy.Add(1)
	return d
}

// Fetch opens one of the request's files on the server.
func (d *Delivery) Fetch(ctx context.Context, digest request.Digest) (io.ReadCloser, error) {
	d.Progress(0)
	content, err := d.storage.download(ctx, digest)
	if err != nil {
		return nil, err
	}
	return io.NopCloser(readerFunc(func(p []byte) (int, error) {
		d.Progress(0)
		return content.Read(p)
	})), nil
}

// Progress says that the worker is not stuck, and that programs may run for the given time before it says so again.
func (d *Delivery) Progress(running time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.deadline = time.Now().Add(maxStall + running)
}

// keepBeating tells the server that the request is in hand, until it is settled.
// If the worker is stuck it calls noteStuck and stops, and another gets the request.
func (d *Delivery) keepBeating(noteStuck func()) {
	const ticksPerBeat = 4
	for tick := 1; sleep(d.ctx, d.storage.beat/ticksPerBeat); tick++ {
		if _, overdue := d.tick(); overdue {
			d.cancel(errStalled)
			noteStuck()
		} else if tick%ticksPerBeat == 0 {
			_ = d.message.InProgress() // the next one may get through
		}
	}
}

// tick reports whether the process has ever paused, and whether a sign of progress is overdue.
func (d *Delivery) tick() (paused, overdue bool) {
	const slack = time.Second // the least that a program's limit by the wall clock allows for delays
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	d.paused, d.ticked = d.paused || now.Sub(d.ticked) > slack, now
	return d.paused, !d.deadline.IsZero() && now.After(d.deadline)
}

// settle judges the request, tells the grader what came of it, and removes it from its queue.
func (d *Delivery) settle(worker Worker, workerID string) {
	defer d.grader.busy.Add(-1)
	defer d.cancel(nil)
	d.Progress(0)
	a := d.judge(worker)
	switch {
	case errors.Is(context.Cause(d.ctx), errStalled):
	case d.ctx.Err() != nil:
		d.handBack(answer{})
	case a.Trouble != "":
		a.WorkerID = workerID
		d.handBack(a)
		if !a.MissingFile {
			// A worker that fails fast would otherwise take every request from the others.
			d.storage.log.Warn("this submission goes back to the queue: " + a.Trouble)
			sleep(d.ctx, absentBeats*d.storage.beat)
		}
	case d.deliver(a):
		_ = d.message.Ack() // if this is lost, the request is judged again, and that result is ignored
	default:
		d.handBack(answer{})
	}
}

func (d *Delivery) judge(worker Worker) answer {
	if d.tries > maxTries {
		return answer{Failure: fmt.Sprintf("%d workers in a row died or hung while they judged it; see their logs, and their machines' memory", maxTries)}
	}
	name := worker.Machine(nil, nil).Name
	trouble := func(err error) answer {
		missing := errors.Is(err, errDownload) || errors.Is(err, request.ErrCorrupt)
		return answer{Trouble: fmt.Sprintf("worker %s: %v", name, err), MissingFile: missing}
	}
	body, err := d.storage.body(d.ctx, d.message.Header, d.message.Data)
	if err != nil {
		return trouble(err)
	}
	if err := d.unpack(body); err != nil {
		return answer{Failure: fmt.Sprintf("worker %s refuses the request: %v", name, err)}
	}
	result, err := worker.Judge(d.ctx, d)
	if paused, _ := d.tick(); err == nil && paused && mayBeFromPause(result.Run) {
		err = errors.New("it was paused while a program was being timed")
	}
	if err != nil {
		return trouble(err)
	}
	return answer{Result: &result}
}

func (d *Delivery) unpack(body []byte) error {
	var p parcel
	err := json.Unmarshal(body, &p)
	if err == nil {
		d.Known = p.Known
		d.Request, err = request.Decode(p.Request)
	}
	return err
}

// mayBeFromPause reports whether a run has a verdict that a program, a tool or a compiler gets when the wall clock runs out.
func mayBeFromPause(run verdict.Run) bool {
	return run.Verdict == verdict.CE || run.Verdict == verdict.JE || verdict.Count(run.Cases, verdict.TLE) > 0
}

// deliver publishes an answer, and waits for the server if that is away. It reports whether the server took it.
func (d *Delivery) deliver(a answer) bool {
	body := a.encode()
	for refusals := 0; refusals < repairBeats; {
		if d.storage.publish(d.ctx, resultsQueue, digestIn(d.message.Subject), body) == nil {
			return true
		}
		if d.storage.nats.IsConnected() {
			refusals++
		}
		d.Progress(0)
		if !sleep(d.ctx, d.storage.beat) {
			break
		}
	}
	return false
}

// handBack removes the request from its queue, and asks the grader to send it again. Unlike a refusal to the server,
// that does not count as a try. If either step fails, the request only comes back later.
func (d *Delivery) handBack(a answer) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(d.ctx), d.storage.beat)
	defer cancel()
	if d.message.AckSync(nats.Context(ctx)) == nil {
		_ = d.storage.publish(ctx, resultsQueue, digestIn(d.message.Subject), a.encode())
	}
}
