package explain

import (
	"context"
	"slices"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// confirmInputs checks an inferred cut around the small file, by running the witness on each nearby sub-case alone.
// A file that is cut in the wrong place would make even a right program fail.
func (s *search) confirmInputs(ctx context.Context, small selection) {
	if s.inputs.Certainty == layout.Given || s.count == 1 {
		return
	}
	reach := 8
	if s.inputs.FindEnd != nil {
		reach = 2 // it takes several runs to find where each one ends
	}
	first := max(1, min(small.last()-reach/2, s.count-reach))
	var near selection // those on which the witness ends normally
	alone := map[int]runner.Result{}
	for j := first; j <= min(s.count, first+reach); j++ {
		if result := s.judge(ctx, only(j), s.neighbourClock()); result.Verdict == verdict.AC || result.Verdict == verdict.WA {
			near, alone[j] = append(near, j), result
		}
	}
	s.require(s.inputs.Certainty >= layout.Certain || s.readsAsCut(ctx, small, alone), errInputCut)
	s.require(len(near) == 0 || s.areIndependent(ctx, small, near, alone), errInputCut)
}

// readsAsCut reports whether the witness reads exactly the lines of the sub-cases on either side of the failing one.
// Leaving lines of that one unread may be the bug itself, so it is checked only if those do not both pass.
func (s *search) readsAsCut(ctx context.Context, small selection, alone map[int]runner.Result) bool {
	k, interactive := small.last(), s.Job.Interactor != nil // then the program does not read the input itself
	bothPass := len(small) == 1 || interactive
	for _, j := range []int{k - 1, k + 1} {
		if j < 1 || j > s.count || s.reference == nil && slices.Contains(small, j) {
			continue
		}
		result, ends := alone[j]
		if ends && !interactive && !s.readsExactly(ctx, s.inputs.Input(only(j))) {
			return false
		}
		bothPass = bothPass && result.Verdict == verdict.AC
	}
	return bothPass || !interactive && s.readsExactly(ctx, s.inputs.Input(only(k)))
}

// areIndependent reports whether the near parts behave as sub-cases, and not as the N rows of a single problem.
// Either the witness prints the same for them apart as for two rounds of them together, or else it passes the others
// alone. The latter says little if they are single lines with one answer, such as NO to "was it seen before?".
func (s *search) areIndependent(ctx context.Context, small, near selection, alone map[int]runner.Result) bool {
	const maxDoubled = 64 << 10 // two copies of a larger input could exceed the problem's own bounds
	var apart []byte
	allPass, answers := true, map[string]bool{}
	for _, j := range near {
		apart = slices.Concat(apart, alone[j].Output, []byte("\n"))
		if !slices.Equal(small, only(j)) {
			allPass, answers[string(alone[j].Output)] = allPass && alone[j].Verdict == verdict.AC, true
		}
	}
	singleLines := layout.LineCount(s.inputs.Text) == 1+s.count
	if allPass && len(answers) > 0 && (len(answers) > 1 || len(small) > 1 || !singleLines) {
		return true
	}
	if len(s.inputs.Input(near)) <= maxDoubled {
		near, apart = slices.Concat(near, near), slices.Concat(apart, apart)
	}
	if s.Job.Interactor != nil {
		return false
	}
	together := s.probe(ctx, s.inputs.Input(near))
	return together.Verdict == verdict.AC && layout.SameWords(s.labels.Renumber(together.Output), s.labels.Renumber(apart))
}
