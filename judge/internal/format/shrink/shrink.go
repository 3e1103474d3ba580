// Package shrink cuts a failing input down to a small one that is still valid and still fails.
package shrink

import (
	"bytes"
	"context"
	"crypto/sha256"
	"math/bits"
	"slices"
	"strconv"

	"cpjudge/judge/internal/format"
)

// shrinker holds the smallest failing input so far.
type shrinker struct {
	ctx    context.Context
	spec   *format.Spec
	fails  func([]byte) bool
	tried  map[[sha256.Size]byte]bool
	cases  []*format.Case
	text   []byte
	weight weight
	roles
}

// Minimize returns a valid input, no larger than the given one, on which fails still holds: a local
// minimum, or the best so far when ctx ends. It calls fails only on valid inputs, one at a time,
// and never twice on the same. An invalid input comes back as it is.
func Minimize(ctx context.Context, s *format.Spec, input []byte, fails func(candidate []byte) bool) []byte {
	cases, err := s.Decode("", input)
	if err != nil {
		return input
	}
	k := &shrinker{ctx: ctx, spec: s, fails: fails, tried: map[[sha256.Size]byte]bool{}, cases: cases, text: input, roles: findRoles(s)}
	k.weight = k.weigh(cases)
	passes := []func(){k.dropSubCases, k.shorten, k.flatten, k.closeGaps, k.lowerEach, k.lowerTogether}
	for idle, i := 0, 0; idle < len(passes) && ctx.Err() == nil; i = (i + 1) % len(passes) {
		before := k.text
		if passes[i](); bytes.Equal(before, k.text) {
			idle++
		} else {
			idle = 0
		}
	}
	return k.text
}

// try keeps cases if they are lighter than the best so far, valid, and still fail.
func (k *shrinker) try(cases []*format.Case) bool {
	if k.ctx.Err() != nil {
		return false
	}
	weight := k.weigh(cases)
	if !weight.less(k.weight) {
		return false
	}
	var text []byte
	if k.spec.HasCases() {
		text = append(strconv.AppendInt(text, int64(len(cases)), 10), '\n')
	}
	for _, c := range cases {
		text = k.spec.AppendCase(text, c)
	}
	hash := sha256.Sum256(text)
	if k.tried[hash] {
		return false
	}
	k.tried[hash] = true
	if k.spec.Validate("", text) != nil || !k.fails(text) {
		return false
	}
	k.cases, k.text, k.weight = cases, text, weight
	return true
}

// tryEdit tries sub-case i with a change, which reports whether it could be made.
func (k *shrinker) tryEdit(i int, change func(*format.Case) bool) bool {
	if k.ctx.Err() != nil {
		return false
	}
	cases := slices.Clone(k.cases)
	cases[i] = cases[i].Clone()
	return change(cases[i]) && k.try(cases)
}

func (k *shrinker) dropSubCases() {
	k.removeRuns(func() int { return len(k.cases) }, func(r run) bool {
		return len(k.cases) > r.n && k.try(slices.Delete(slices.Clone(k.cases), r.start, r.start+r.n))
	})
}

// removeRuns offers remove the runs of a sequence whose length is size: all but its first item, then
// halves, quarters and so on. A sequence that stays long is past saving, and is only cut at its end.
func (k *shrinker) removeRuns(size func() int, remove func(run) bool) {
	const maxRuns = 64
	if size() > 2 {
		remove(run{1, size() - 1})
	}
	for n := 1 << bits.Len(uint(max(size(), 1)-1)>>1); n > 0 && k.ctx.Err() == nil; n /= 2 {
		if size()/n > maxRuns {
			remove(run{size() - n, n})
			continue
		}
		for start := (size() - 1) / n * n; start >= 0; start -= n {
			if start < size() {
				remove(run{start, min(n, size()-start)})
			}
		}
	}
}
