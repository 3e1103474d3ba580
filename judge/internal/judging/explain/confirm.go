package explain

import (
	"bytes"
	"context"
	"slices"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// confirmInputs checks an inferred cut around the small file's sub-cases, of which k is the last.
// A file that is cut in the wrong place would make even a right program fail.
func (s *search) confirmInputs(ctx context.Context, small selection, k int) {
	if s.inputs.trust == given || s.count == 1 {
		return
	}
	settled := s.inputs.trust >= certain
	for _, rival := range s.rivals {
		for _, each := range small {
			settled = settled && rival.Ends[each.first-1] == s.inputs.ends[each.first-1] && rival.Ends[each.last] == s.inputs.ends[each.last]
		}
	}
	if s.reference != nil {
		for j := max(1, k-1); j <= k && !settled; j++ {
			s.require(s.readsExactly(ctx, s.input(ctx, only(j))), errInputCut)
		}
		return
	}
	near := s.runNeighbours(ctx, small, k)
	if !settled {
		s.confirmReading(ctx, near, small, k)
	}
	s.require(len(near) == 0 || s.areIndependent(ctx, near), errInputCut)
}

// A neighbour is a sub-case near the failing one that the program, given it alone, ends normally on.
type neighbour struct {
	number int
	output []byte
	passes bool
	shown  bool // it is the failing sub-case itself, and fails alone
}

// runNeighbours runs each of the sub-cases around k alone.
func (s *search) runNeighbours(ctx context.Context, small selection, k int) []neighbour {
	reach := 8
	if s.inputs.isProbed() {
		reach = 2 // it takes several runs to find where each one ends
	}
	var near []neighbour
	first := max(1, min(k-reach/2, s.count-reach))
	for j := first; j <= min(s.count, first+reach); j++ {
		shown := j == k && len(small) == 1
		if shown && s.Verdict != verdict.WA {
			continue
		}
		result := s.judgeNeighbour(ctx, j)
		if result.Verdict == verdict.AC || result.Verdict == verdict.WA {
			near = append(near, neighbour{j, result.Output, result.Verdict == verdict.AC, shown})
		}
	}
	return near
}

// judgeNeighbour runs the program on sub-case j alone. If its answer cannot be cut out yet, it passes with any output
// that starts on some line of the expected one.
func (s *search) judgeNeighbour(ctx context.Context, j int) runner.Result {
	if s.answers == nil || !s.answers.isProbed() {
		return s.judge(ctx, s.program, only(j), s.neighbourClock())
	}
	result := s.execute(ctx, s.input(ctx, only(j)), s.neighbourClock())
	found := bytes.HasPrefix(s.answers.text, result.Output) || bytes.Contains(s.answers.text, append([]byte("\n"), result.Output...))
	if result.Verdict == verdict.AC && !found {
		result.Verdict = verdict.WA
	}
	return result
}

// confirmReading checks that the program reads exactly the lines of the sub-cases on either side of k.
// Leaving lines of the small file unread may be the bug itself, so k is checked only if its neighbours fail too.
func (s *search) confirmReading(ctx context.Context, near []neighbour, small selection, k int) {
	needed := small.numbers()
	pinned := len(needed) == 1 || s.Job.Interactor != nil
	for _, j := range []int{k - 1, k + 1} {
		if j < 1 || j > s.count || slices.Contains(needed, j) {
			continue
		}
		i := slices.IndexFunc(near, func(n neighbour) bool { return n.number == j })
		s.require(i < 0 || s.readsExactly(ctx, s.input(ctx, only(j))), errInputCut)
		pinned = pinned && i >= 0 && near[i].passes
	}
	s.require(pinned || s.Job.Interactor == nil && s.readsExactly(ctx, s.input(ctx, only(k))), errInputCut)
}

// areIndependent reports whether the parts behave as sub-cases, and not as the N rows of a single problem.
// Either the program prints the same for them apart as for two rounds of them together, or else it passes them
// all alone. The latter says little if they are single lines with one answer, such as NO to "was it seen before?".
func (s *search) areIndependent(ctx context.Context, near []neighbour) bool {
	var together selection
	var apart []byte
	allPass, answers := true, map[string]bool{}
	for _, each := range near {
		together, apart = append(together, span{each.number, each.number}), slices.Concat(apart, each.output, []byte("\n"))
		if !each.shown {
			allPass, answers[string(each.output)] = allPass && each.passes, true
		}
	}
	carriesState := !slices.ContainsFunc(near, func(n neighbour) bool { return n.shown }) && s.Verdict == verdict.WA
	singleLines := lineCount(s.inputs.text) == 1+s.count
	if allPass && len(answers) > 0 && (len(answers) > 1 || carriesState || !singleLines) {
		return true
	}
	if s.Job.Interactor != nil {
		return false
	}
	if len(s.input(ctx, together)) <= maxDoubled {
		together, apart = slices.Concat(together, together), slices.Concat(apart, apart)
	}
	result, ok := s.probe(ctx, s.input(ctx, together))
	return ok && sameWords(s.relabel(result.Output), s.relabel(apart))
}
