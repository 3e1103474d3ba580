package harness

import "time"

const (
	refreshInterval = time.Minute
	maxWarned       = 1000
)

// Refresh keeps a Harness that is used for weeks from growing or going stale. It may be called for every
// submission, also while others are being judged, since it does its work at most once a minute.
func (h *Harness) Refresh() {
	last := h.refreshed.Load()
	if time.Since(*last) < refreshInterval || !h.refreshed.CompareAndSwap(last, new(time.Now())) {
		return
	}
	h.Runner.Refresh()
	h.Runner.Share(h.Builder.Refresh)
	warned := 0
	for range h.warned.Range {
		warned++
	}
	if warned > maxWarned {
		h.warned.Clear()
	}
}
