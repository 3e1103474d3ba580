package shrink

import (
	"bytes"
	"context"
	"crypto/sha256"
	"math/bits"
	"slices"

	"cpjudge/judge/internal/format"
)

// shrinker holds the smallest failing input so far.
type shrinker struct {
	ctx    context.Context
	spec   *format.Spec
	fails  func([]byte) bool
	tried  map[[sha256.Size]byte]bool // the hashes of all candidates so far
	cases  []*format.SubCaseValues
	text   []byte
	weight weight
	roles
}

// Minimize returns a valid input, no larger than the given one, on which fails still holds: a local
// minimum, or the best so far when ctx ends. It calls fails only on valid inputs, one at a time,
// and never twice on the same. An invalid input comes back as it is.
func Minimize(ctx context.Context, spec *format.Spec, input []byte, fails func(candidate []byte) bool) []byte {
	cases, err := spec.Decode("", input)
	if err != nil {
		return input
	}
	s := &shrinker{ctx: ctx, spec: spec, fails: fails, tried: map[[sha256.Size]byte]bool{}, cases: cases, text: input, roles: findRoles(spec)}
	s.weight = s.weigh(cases)
	passes := []func(){s.dropSubCases, s.shorten, s.simplify, s.closeGaps, s.lowerEach, s.lowerTogether, s.lowerTuples}
	unchanged := 0 // how many passes in a row have found nothing
	for i := 0; unchanged < len(passes) && ctx.Err() == nil; i = (i + 1) % len(passes) {
		before := s.text
		passes[i]()
		unchanged++
		if !bytes.Equal(before, s.text) {
			unchanged = 0
		}
	}
	return s.text
}

// try makes cases the best input so far if they weigh less than it, are valid, and still fail.
func (s *shrinker) try(cases []*format.SubCaseValues) bool {
	if s.ctx.Err() != nil {
		return false
	}
	weight := s.weigh(cases)
	if !weight.less(s.weight) {
		return false
	}
	text := s.spec.AppendCount(nil, len(cases))
	for _, c := range cases {
		text = s.spec.AppendSubCase(text, c)
	}
	hash := sha256.Sum256(text)
	if s.tried[hash] {
		return false
	}
	s.tried[hash] = true
	if s.spec.Validate("", text) != nil || !s.fails(text) {
		return false
	}
	s.cases, s.text, s.weight = cases, text, weight
	return true
}

// tryEdit tries the input with a change to a copy of sub-case i. change returns false if it cannot be made.
func (s *shrinker) tryEdit(i int, change func(*format.SubCaseValues) bool) bool {
	if s.ctx.Err() != nil {
		return false
	}
	cases := slices.Clone(s.cases)
	cases[i] = cases[i].Clone()
	return change(cases[i]) && s.try(cases)
}

func (s *shrinker) dropSubCases() {
	s.offerSpans(func() int { return len(s.cases) }, func(r span) {
		if len(s.cases) > r.n {
			s.try(slices.Delete(slices.Clone(s.cases), r.start, r.start+r.n))
		}
	})
}

// offerSpans calls try with spans of a sequence, which try may shorten: all but the first item, then halves, quarters
// and so on. When there would be too many spans of one length, it offers only the last.
func (s *shrinker) offerSpans(size func() int, try func(span)) {
	const maxSpans = 64
	if size() > 2 {
		try(span{1, size() - 1})
	}
	longest := 1 << bits.Len(uint(max(size(), 1)-1)>>1) // the largest power of two below the size, or 1
	for n := longest; n > 0 && s.ctx.Err() == nil; n /= 2 {
		if size()/n > maxSpans {
			try(span{size() - n, n})
			continue
		}
		for start := (size() - 1) / n * n; start >= 0; start -= n {
			if start < size() {
				try(span{start, min(n, size()-start)})
			}
		}
	}
}
