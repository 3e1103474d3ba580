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
	// resultsRoom is what a class's results may take before the details of their later failures are dropped.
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
	block []verdict.Case    // the part that no run has yet
	words map[string]string // one copy of each text that the judge itself gives to cases
}

func newShelf(runs int) *shelf {
	return &shelf{share: resultsRoom / max(1, runs), words: map[string]string{}}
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
	s.shareText(run.Cases)
	dropDetails(run.Cases, s.share-n*int(unsafe.Sizeof(verdict.Case{})))
	return run
}

// shareText makes equal texts one. A result that was decoded has its own copy of each.
func (s *shelf) shareText(cases []verdict.Case) {
	messages := map[string]string{} // these quote the program, so other runs seldom have the same
	for i := range cases {
		c := &cases[i]
		c.Name, c.Group, c.Reason = intern(s.words, c.Name), intern(s.words, c.Group), intern(s.words, c.Reason)
		c.Verdict = verdict.Verdict(intern(s.words, string(c.Verdict)))
		c.Evidence.Message, c.Evidence.Hint = intern(messages, c.Evidence.Message), intern(messages, c.Evidence.Hint)
	}
}

func intern(known map[string]string, s string) string {
	if first, ok := known[s]; ok {
		return first
	}
	known[s] = s
	return s
}

// dropDetails leaves failures their diff and stderr for as long as those fit in room bytes.
// The first failure, and the first that is not hidden, keep theirs in any case.
func dropDetails(cases []verdict.Case, room int) {
	var seenAny, seenVisible bool
	for i := range cases {
		c := &cases[i]
		if !c.Verdict.Failed() {
			continue
		}
		room -= len(c.Evidence.Diff) + len(c.Evidence.Stderr)
		if room < 0 && seenAny && (c.Hidden || seenVisible) {
			c.Evidence.Diff, c.Evidence.Stderr = "", ""
		}
		seenAny, seenVisible = true, seenVisible || !c.Hidden
	}
}
