package explain

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/runner"
	"cpjudge/judge/internal/verdict"
)

// patience is how much longer than usual a program may take before it counts as waiting for input.
const patience = 40 * time.Millisecond

// witness is the program whose reading and printing show where sub-cases end.
func (e *explainer) witness() *runner.Worker { return cmp.Or(e.reference, e.program) }

// watch runs the witness, which must end well.
func (e *explainer) watch(ctx context.Context, input []byte) (runner.Result, bool) {
	witness := e.witness()
	result := witness.Execute(ctx, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: runner.ClockFor(witness.Job().TimeLimit)})
	return result, result.Verdict == verdict.AC
}

// probedLayout cuts an input of any shape: the first k sub-cases end at the fewest lines
// on which a program that is told to read k does what it does on all of them.
//
// With holdOpen the program waits if it wants more, which is exact, but only for one that reads
// as it goes. Without, it sees the end of the file, and may give the same output by luck.
func (e *explainer) probedLayout(holdOpen bool) layout {
	inputs := uncut(e.body, e.count)
	inputs.locate = func(ctx context.Context, k int) (int, error) {
		usual, ok := e.watch(ctx, append(header(k), e.body...))
		if !ok {
			return 0, errNoCuts
		}
		clock := runner.Clock{CPU: 3*usual.CPU + patience, Wall: 3*usual.Wall + patience}
		enough := func(lines int) (bool, error) {
			input := casefile.Bytes(append(header(k), inputs.between(0, lines)...))
			result := e.witness().Execute(ctx, runner.Test{Input: input, Keep: maxOutput, Clock: clock, HoldOpen: holdOpen})
			return result.Verdict == verdict.AC && bytes.Equal(result.Output, usual.Output), ctx.Err()
		}
		before, after := inputs.known(k)
		lo, hi := inputs.ends[before], inputs.ends[after]
		if ok, err := enough(hi - 1); !ok {
			return 0, cmp.Or[error](err, errNoCuts)
		}
		return firstHolding(lo, hi-1, lo+(hi-lo)*(k-before)/(after-before), enough)
	}
	return e.newLayout(inputs, true)
}

// locateAnswer counts the lines that the witness prints for the first k sub-cases.
func (e *explainer) locateAnswer(ctx context.Context, l layout, k int) (int, error) {
	result, ok := e.watch(ctx, l.prefix(k))
	if !ok || e.Job.Interactor != nil {
		return 0, errNoAnswers
	}
	return min(len(lineStarts(result.Output)), l.answers.lines()), nil
}

// The failing program is no witness to where its own failing sub-case ends, but
// it is to where the next begins: from there on, it prints the rest of the answers.
const (
	maxResyncLines = 200
	minResyncRest  = 10 // fewer sub-cases could match by luck
)

// resync settles where sub-case k ends, when only the failing program can show it.
func (s *search) resync(ctx context.Context, k int) error {
	answersProbed := s.answers != nil && s.answers.locate != nil
	inputProbed := s.inputs.locate != nil && s.Verdict != verdict.WA
	if s.reference != nil || k == s.count || !inputProbed && !answersProbed {
		return nil
	}
	if !inputProbed {
		end, err := s.inputs.end(ctx, k)
		if err == nil && !s.restFollows(ctx, k, end) {
			err = errNoAnswers
		}
		return err
	}
	start, err := s.inputs.end(ctx, k-1)
	if err != nil {
		return err
	}
	for end := start + 1; end < min(start+maxResyncLines, s.inputs.lines()) && s.count-k >= minResyncRest; end++ {
		if s.restFollows(ctx, k, end) {
			return nil
		}
	}
	return errNoCuts
}

// restFollows reports whether the sub-cases after k begin at this line of the input, and if so records it.
func (s *search) restFollows(ctx context.Context, k, line int) bool {
	if s.answers == nil {
		return false
	}
	input := casefile.Bytes(append(header(s.count-k), s.inputs.between(line, s.inputs.lines())...))
	result := s.program.Execute(ctx, runner.Test{Input: input, Keep: maxOutput, Clock: s.quickClock()})
	end := s.answers.lines() - len(lineStarts(result.Output))
	if result.Verdict != verdict.AC || end <= 0 || end == s.answers.lines() {
		return false
	}
	// Counting from both ends gives the same line, or else the rest is right to the letter.
	if agrees := s.answers.ends[k] == end && s.inputs.ends[k] == line; !agrees {
		rest := s.answers.between(end, s.answers.lines())
		if s.labelled {
			rest = renumbered(rest)
		}
		if s.program.Review(ctx, runner.Test{Input: input, Answer: casefile.Bytes(rest)}, result.Output).Verdict != verdict.AC {
			return false
		}
	}
	s.inputs.ends[k], s.answers.ends[k], s.resynced = line, end, true
	return true
}
