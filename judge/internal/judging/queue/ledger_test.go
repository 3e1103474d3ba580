package queue

import (
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/judging/request"
)

// Whatever is lost, handed back or answered twice, each order is finished once, and no queue passes its window.
func TestLedgerFinishesEachOrderOnce(t *testing.T) {
	const window = 2
	rapid.Check(t, func(t *rapid.T) {
		needs := rapid.SliceOfN(rapid.SampledFrom([]languages{nil, {"c"}, {"c", "go"}}), 1, 12).Draw(t, "needs")
		l, finished := newLedger(needs), map[int]bool{}
		order := rapid.IntRange(0, len(needs)-1)
		finish := func(index int) {
			if l.finish(index) == finished[index] {
				t.Fatalf("order %d: finish is wrong about the first time", index)
			}
			finished[index] = true
		}
		send := func() (int, bool) {
			index, ok := l.next(window)
			if ok && finished[index] {
				t.Fatalf("order %d is sent after its result", index)
			} else if ok {
				l.sending(index, request.Digest(strconv.Itoa(index)))
				l.sent(index, time.Unix(1, 0))
			}
			return index, ok
		}
		t.Repeat(map[string]func(*rapid.T){
			"send":      func(*rapid.T) { send() },
			"hand back": func(t *rapid.T) { l.putBack(order.Draw(t, "order")) },
			"lose all":  func(*rapid.T) { l.putBackLost(time.Now(), nil) },
			"answer":    func(t *rapid.T) { finish(order.Draw(t, "order")) },
			"": func(t *rapid.T) {
				out := map[string]int{}
				for index := range l.out {
					out[needs[index].queue()]++
					if out[needs[index].queue()] > window {
						t.Fatalf("%v has more than %d out", needs[index], window)
					}
				}
			},
		})

		l.putBackLost(time.Now(), nil)
		for index, ok := send(); ok; index, ok = send() {
			finish(index)
		}
		if left, queues := l.unfinished(); left != 0 || len(queues) != 0 || len(finished) != len(needs) {
			t.Fatalf("%d of %d are finished; the ledger has %d left, in %v", len(finished), len(needs), left, queues)
		}
	})
}
