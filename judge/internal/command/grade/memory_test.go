package grade

import (
	"math"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/rules/verdict"
)

// noisyRun passes one case, fails two hidden ones, and then fails the rest.
func noisyRun(cases int) verdict.Run {
	run := verdict.Run{Cases: []verdict.Case{{Name: "0", Verdict: verdict.AC}}}
	for i := 1; i < cases; i++ {
		evidence := verdict.Evidence{Message: "line " + strconv.Itoa(i), Stderr: strings.Repeat("x", 2000)}
		run.Cases = append(run.Cases, verdict.Case{Name: strconv.Itoa(i), Hidden: i <= 2, Verdict: verdict.WA, Evidence: evidence})
	}
	return run
}

func TestASmallClassIsHeldAsItWasJudged(t *testing.T) {
	sizes := []int{3, 50, casesPerBlock - 50, 7, casesPerBlock + 1}
	s := newShelf(len(sizes))
	var want, got []verdict.Run
	for _, size := range sizes {
		want, got = append(want, noisyRun(size)), append(got, s.compact(noisyRun(size)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestARepeatedCrashIsHeldOnce(t *testing.T) {
	cases := newShelf(1).compact(noisyRun(3)).Cases
	if unsafe.StringData(cases[1].Evidence.Stderr) != unsafe.StringData(cases[2].Evidence.Stderr) {
		t.Error("each case has its own copy of stderr")
	}
}

func TestAHugeClassKeepsTheEvidenceOfFirstFailures(t *testing.T) {
	for runs, left := range map[int]func(verdict.Evidence) verdict.Evidence{
		20_000:  func(e verdict.Evidence) verdict.Evidence { return verdict.Evidence{Message: e.Message} },
		100_000: func(verdict.Evidence) verdict.Evidence { return verdict.Evidence{} },
	} {
		want := noisyRun(6)
		for _, i := range []int{2, 4, 5} {
			want.Cases[i].Evidence = left(want.Cases[i].Evidence)
		}
		if diff := cmp.Diff(want, newShelf(runs).compact(noisyRun(6))); diff != "" {
			t.Errorf("among %d runs (-want +got):\n%s", runs, diff)
		}
	}
}

func TestTheHeapLimitStaysAboveWhatIsHeld(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	limitHeap()
	held := make([]byte, 2*heapLimit) // never touched, so it takes no real memory
	for deadline := time.Now().Add(time.Minute); ; runtime.GC() {
		limit := debug.SetMemoryLimit(-1) // which only reads it
		if limit > int64(len(held)) && limit < math.MaxInt64 {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("the limit is still %d, with %d bytes held", limit, len(held))
		}
	}
	runtime.KeepAlive(held)
}
