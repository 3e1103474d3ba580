package queue

import (
	"slices"
	"sync"
	"time"

	"cpjudge/judge/internal/judging/request"
)

// A ledger knows where each order is. An order waits here until its queue on the server has room, is then out,
// and is done with its first result. If it is lost or handed back, it waits again. It is safe for concurrent use.
type ledger struct {
	mu      sync.Mutex
	entries []entry // by the order's index
	lines   []*line
	turn    int // the line that next looks at first
	out     map[int]struct{}
	byKey   map[request.Digest]int // the orders that have been out, and are not done
	left    int                    // how many are not done
}

// A line is the orders that need the same languages.
type line struct {
	languages languages
	waiting   []int
	out       int
}

type entry struct {
	line     *line
	done     bool
	digest   request.Digest
	sent     time.Time // when the server last took it; zero while it waits or is on its way
	troubles troubles
}

// troubles are the times that a worker could not judge an order.
type troubles struct {
	count   int
	workers []string // their IDs, each once, and "" for each time that the worker is not known
}

// newLedger takes the languages of each order.
func newLedger(needs []languages) *ledger {
	l := &ledger{entries: make([]entry, len(needs)), out: map[int]struct{}{}, byKey: map[request.Digest]int{}, left: len(needs)}
	for i, needed := range needs {
		at := slices.IndexFunc(l.lines, func(each *line) bool { return slices.Equal(each.languages, needed) })
		if at < 0 {
			at, l.lines = len(l.lines), append(l.lines, &line{languages: needed})
		}
		l.entries[i].line = l.lines[at]
		l.lines[at].waiting = append(l.lines[at].waiting, i)
	}
	return l
}

// next takes a waiting order out, from a line that has fewer than window out. The lines take turns.
func (l *ledger) next(window int) (index int, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for range l.lines {
		line := l.lines[l.turn]
		l.turn = (l.turn + 1) % len(l.lines)
		if len(line.waiting) > 0 && line.out < window {
			index, line.waiting = line.waiting[0], line.waiting[1:]
			line.out++
			l.out[index] = struct{}{}
			return index, true
		}
	}
	return 0, false
}

// sending records an order's digest. That must be done before it is sent, since its result may come at once.
func (l *ledger) sending(index int, digest request.Digest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.entries[index].done {
		l.entries[index].digest, l.byKey[digest] = digest, index
	}
}

// sent records that the server has an order.
func (l *ledger) sent(index int, at time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, out := l.out[index]; out {
		l.entries[index].sent = at
	}
}

// find returns the order with a digest, unless it is done.
func (l *ledger) find(digest request.Digest) (index int, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	index, ok = l.byKey[digest]
	return index, ok
}

// putBack makes an order that is out the first to wait in its line.
func (l *ledger) putBack(index int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.putBackLocked(index)
}

func (l *ledger) putBackLocked(index int) {
	if e := &l.entries[index]; l.takeIn(index) {
		e.line.waiting, e.sent = slices.Insert(e.line.waiting, 0, index), time.Time{}
	}
}

// takeIn ends an order's being out, and reports whether it was.
func (l *ledger) takeIn(index int) bool {
	_, out := l.out[index]
	if out {
		delete(l.out, index)
		l.entries[index].line.out--
	}
	return out
}

// putBackLost puts back the orders that the server took before a time, and of which it then had no trace.
func (l *ledger) putBackLost(before time.Time, traces map[request.Digest]bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for index := range l.out {
		if e := l.entries[index]; !e.sent.IsZero() && e.sent.Before(before) && !traces[e.digest] {
			l.putBackLocked(index)
		}
	}
}

// addTrouble counts a failure to judge an order. It returns all so far, and when the order was sent.
func (l *ledger) addTrouble(index int, workerID string) (all troubles, sent time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := &l.entries[index]
	e.troubles.count++
	if workerID == "" || !slices.Contains(e.troubles.workers, workerID) {
		e.troubles.workers = append(e.troubles.workers, workerID)
	}
	if e.sent.IsZero() {
		return e.troubles, time.Now()
	}
	return e.troubles, e.sent
}

// finish marks an order done, and reports whether this was the first time.
func (l *ledger) finish(index int) (first bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := &l.entries[index]
	if e.done {
		return false
	}
	if !l.takeIn(index) {
		e.line.waiting = slices.DeleteFunc(e.line.waiting, func(i int) bool { return i == index })
	}
	delete(l.byKey, e.digest)
	e.done = true
	l.left--
	return true
}

// unfinished returns how many orders are not done, and the languages of each line that has one of them.
func (l *ledger) unfinished() (count int, queues []languages) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, line := range l.lines {
		if line.out+len(line.waiting) > 0 {
			queues = append(queues, line.languages)
		}
	}
	return l.left, queues
}
