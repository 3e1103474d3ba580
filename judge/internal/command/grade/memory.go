package grade

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"unsafe"

	"cpjudge/judge/internal/rules/verdict"
)

const (
	// heapLimit is the size at which the garbage collector starts to work harder. Without it, the garbage
	// from tracing a program that prints a huge output, or from a large report, would double the judge's size.
	heapLimit = 64 << 20
	// garbageRoom is the least that the limit leaves for garbage, besides a part in proportion to the live heap.
	garbageRoom = 16 << 20
	// resultsRoom is what a class's results may take before their later failures lose evidence.
	resultsRoom = 128 << 20
	// casesPerBlock is how many results of cases are allocated at once. Allocating each run's would waste a tenth.
	casesPerBlock = 4096
)

// limitHeap keeps the garbage small, unless the user has set a limit.
func limitHeap() {
	if os.Getenv("GOMEMLIMIT") == "" {
		fitHeapLimit(struct{}{})
	}
}

// fitHeapLimit sets the limit now, and again after each collection. A large
// class's results outgrow heapLimit, and the collector would then never rest.
func fitHeapLimit(struct{}) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	debug.SetMemoryLimit(max(heapLimit, live+live/10+garbageRoom))
	runtime.AddCleanup(new(*byte), fitHeapLimit, struct{}{}) // the next collection finds this object unused
}

// A shelf makes the runs of a class small, since all are held until the reports are written. It is safe for concurrent use.
type shelf struct {
	share int // of resultsRoom, for each run

	mu    sync.Mutex
	block []verdict.Case // the part that no run has yet
	words texts          // those that the judge itself gives to cases
}

func newShelf(runs int) *shelf {
	return &shelf{share: resultsRoom / max(1, runs), words: texts{}}
}

// compact returns the copy of a run that is to be held.
func (s *shelf) compact(run verdict.Run) verdict.Run {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := len(run.Cases)
	if n == 0 {
		return run
	}
	if len(s.block) < n {
		s.block = make([]verdict.Case, max(n, casesPerBlock))
	}
	copy(s.block, run.Cases)
	run.Cases, s.block = s.block[:n:n], s.block[n:]
	own := texts{} // a program often fails in the same words on every case
	for i := range run.Cases {
		c, e := &run.Cases[i], &run.Cases[i].Evidence
		c.Name, c.Group, c.Reason = s.words.intern(c.Name), s.words.intern(c.Group), s.words.intern(c.Reason)
		c.Verdict = verdict.Verdict(s.words.intern(string(c.Verdict)))
		e.Message, e.Hint, e.Stderr = own.intern(e.Message), own.intern(e.Hint), own.intern(e.Stderr)
	}
	fitEvidence(run.Cases, s.share-n*int(unsafe.Sizeof(verdict.Case{})))
	return run
}

// texts has one copy of each text.
type texts map[string]string

func (t texts) intern(text string) string {
	if first, ok := t[text]; ok {
		return first
	}
	t[text] = text
	return text
}

// fitEvidence drops the evidence that does not fit in room bytes: diffs and stderr before messages, and later ones first.
// The first failure, the first that is not hidden, and the judge's own failures keep all of theirs.
func fitEvidence(cases []verdict.Case, room int) {
	var short, long []*string
	var seenAny, seenVisible bool
	for i := range cases {
		c, e := &cases[i], &cases[i].Evidence
		switch {
		case !c.Verdict.Rejected():
			continue
		case !seenAny || !seenVisible && !c.Hidden:
			room -= len(e.Message) + len(e.Hint) + len(e.Diagnosis) + len(e.Diff) + len(e.Stderr)
		default:
			short, long = append(short, &e.Message, &e.Hint, &e.Diagnosis), append(long, &e.Diff, &e.Stderr)
		}
		seenAny, seenVisible = true, seenVisible || !c.Hidden
	}
	for _, part := range append(short, long...) {
		room -= len(*part)
		if room < 0 {
			*part = ""
		}
	}
}
