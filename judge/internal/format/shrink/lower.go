package shrink

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"slices"

	"cpjudge/judge/internal/format"
)

// Moves of several numbers cost many calls of fails, so these limit how many are tried.
const (
	maxGaps          = 32
	maxPairedNumbers = 12
)

// number says where one number is in the input.
type number struct {
	subCase int
	v       *format.Var
	index   int
}

// move brings some numbers closer to their targets, all by the same amount.
type move struct {
	numbers []number
	below   []number // none, or the next smaller number, which they may not pass
}

func (s *shrinker) value(at number) int64 { return values(s.cases[at.subCase], at.v)[at.index] }

func (s *shrinker) magnitude(at number) uint64 { return distance(s.value(at), 0) }

// numbers lists the numbers that can be changed by themselves.
func (s *shrinker) numbers() []number {
	var numbers []number
	for i, c := range s.cases {
		for _, v := range s.spec.Vars {
			for j := 0; s.free(v) && j < len(values(c, v)); j++ {
				numbers = append(numbers, number{i, v, j})
			}
		}
	}
	return numbers
}

// simplify sets spans of an array or column to its target, and spans of a string to the first letter of its alphabet.
func (s *shrinker) simplify() {
	for i := range s.cases {
		for _, v := range s.spec.Vars {
			if s.free(v) && !v.Scalar() {
				s.simplifySpans(i, len(values(s.cases[i], v)), func(c *format.SubCaseValues, r span) {
					copy(values(c, v)[r.start:], slices.Repeat([]int64{s.target(v)}, r.n))
				})
			}
			for j, text := range s.cases[i].Series[v.Slot].Text {
				s.simplifySpans(i, len(text), func(c *format.SubCaseValues, r span) {
					text := &c.Series[v.Slot].Text[j]
					*text = slices.Concat((*text)[:r.start], bytes.Repeat([]byte(v.Alphabet[:1]), r.n), (*text)[r.start+r.n:])
				})
			}
		}
	}
}

// simplifySpans tries set on each span of a sequence of the given size in sub-case i.
func (s *shrinker) simplifySpans(i, size int, set func(*format.SubCaseValues, span)) {
	s.offerSpans(func() int { return size }, func(r span) {
		s.tryEdit(i, func(c *format.SubCaseValues) bool {
			set(c, r)
			s.repairIndexed(c)
			return true
		})
	})
}

// closeGaps lowers related values without changing their order: 3, 50, 52 may become 3, 4, 6.
func (s *shrinker) closeGaps() {
	for _, m := range s.relatedGapMoves(s.numbers()) {
		s.lowerWhileFailing(m)
	}
}

func (s *shrinker) lowerEach() {
	for _, at := range s.numbers() {
		if s.ctx.Err() == nil {
			s.lowerWhileFailing(move{numbers: []number{at}})
		}
	}
}

// lowerTogether is for failures that depend on a balance between values, such as A = B. It halves all the numbers,
// closes the gaps among all of them, and then tries moves in pairs.
func (s *shrinker) lowerTogether() {
	numbers := s.numbers()
	halve := func(at number, value int64) int64 { return s.solver.Slot(at.v.Slot).Nearest(value / 2) }
	for s.tryValues(numbers, halve) {
		continue
	}
	for _, m := range s.gapMoves(numbers) {
		s.lowerWhileFailing(m)
	}
	if len(numbers) > maxPairedNumbers {
		return
	}
	var singles []move
	for _, at := range numbers {
		singles = append(singles, move{numbers: []number{at}})
	}
	for _, moves := range [...][]move{s.relatedGapMoves(numbers), singles} {
		for i, a := range moves {
			for _, b := range moves[:i] {
				s.lowerWhileFailing(a, b)
			}
		}
	}
}

// relatedGapMoves is gapMoves for each group of related vars by itself.
func (s *shrinker) relatedGapMoves(numbers []number) []move {
	groups := make([][]number, len(s.spec.Vars))
	for _, at := range numbers {
		group := s.related.Find(at.v.Slot)
		groups[group] = append(groups[group], at)
	}
	var moves []move
	for _, group := range groups {
		moves = append(moves, s.gapMoves(group)...)
	}
	return moves
}

// gapMoves returns one move for each magnitude among numbers. It moves all those that are at least that large.
func (s *shrinker) gapMoves(numbers []number) []move {
	byMagnitude := func(a, b number) int { return cmp.Compare(s.magnitude(a), s.magnitude(b)) }
	numbers = slices.SortedStableFunc(slices.Values(numbers), byMagnitude)
	var moves []move
	for i := range numbers {
		if i == 0 || s.magnitude(numbers[i]) != s.magnitude(numbers[i-1]) {
			moves = append(moves, move{numbers[i:], numbers[max(0, i-1):i]})
		}
	}
	return moves[:min(len(moves), maxGaps)]
}

// maxStep is how far all the moves can go.
func (s *shrinker) maxStep(moves []move) uint64 {
	maxStep := uint64(math.MaxUint64)
	for _, m := range moves {
		for _, at := range m.numbers {
			maxStep = min(maxStep, distance(s.value(at), s.target(at.v)))
			for _, below := range m.below {
				maxStep = min(maxStep, s.magnitude(at)-min(s.magnitude(at), s.magnitude(below)))
			}
		}
	}
	return maxStep
}

// lowerWhileFailing takes moves as far as the input keeps failing. Most failures allow the longest step or nearly
// that, so those come first. It searches for the best step only if a step of 2 or 1 shows that they can move at all.
func (s *shrinker) lowerWhileFailing(moves ...move) {
	maxStep := s.maxStep(moves)
	step := func(by uint64) bool {
		if by == 0 || by > maxStep || !s.tryMoves(moves, by) {
			return false
		}
		maxStep -= by
		return true
	}
	if maxStep == 0 || step(maxStep) || step(maxStep-1) || step(maxStep-2) {
		return
	}
	if !step(2) && !step(1) {
		return
	}
	// Try to stop 4, 16, 256 or 65536 short of the end. These steps are even, since many failures depend on parity.
	for left := uint64(4); left < min(maxStep, 1<<32); left *= left {
		if step((maxStep - left) &^ 1) {
			break
		}
	}
	for by := uint64(1) << bits.Len64(maxStep>>1); by > 0; by /= 2 {
		step(by)
	}
}

// tryMoves tries the input with every move taken by the given amount.
func (s *shrinker) tryMoves(moves []move, by uint64) bool {
	var numbers []number
	for _, m := range moves {
		numbers = append(numbers, m.numbers...)
	}
	return s.tryValues(numbers, func(at number, value int64) int64 {
		target := s.target(at.v)
		if value < target {
			return value + int64(min(by, distance(value, target)))
		}
		return value - int64(min(by, distance(value, target)))
	})
}

// tryValues tries the input with each of numbers changed.
func (s *shrinker) tryValues(numbers []number, change func(number, int64) int64) bool {
	if s.ctx.Err() != nil {
		return false
	}
	cases := slices.Clone(s.cases)
	for _, at := range numbers {
		if cases[at.subCase] == s.cases[at.subCase] {
			cases[at.subCase] = cases[at.subCase].Clone()
		}
		value := &values(cases[at.subCase], at.v)[at.index]
		*value = change(at, *value)
	}
	for i, c := range cases {
		if c != s.cases[i] {
			s.repair(c, span{start: math.MaxInt}) // a string that is now too long loses its end
		}
	}
	return s.try(cases)
}
