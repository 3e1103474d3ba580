package explain

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// timeMargin is added to a short time limit, so that a small delay is not taken for a hang or a wait for input.
const timeMargin = 40 * time.Millisecond

// witness returns the program that is run to learn where sub-cases end: the reference, or else the failing program.
func (e *explainer) witness() *runner.Worker { return cmp.Or(e.reference, e.program) }

// execute runs the witness without checking its output.
func (e *explainer) execute(ctx context.Context, input []byte, clock runner.Clock) runner.Result {
	return e.run(ctx, e.witness().Execute, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: clock})
}

// probe runs the witness with its whole time limit. AC means that it exited normally.
func (e *explainer) probe(ctx context.Context, input []byte) runner.Result {
	return e.execute(ctx, input, fullClock(e.witness()))
}

// behavesAs reports whether the witness, given input, ends as the baseline run did, with the same output.
// With holdOpen it never sees the end of the input, so if it wants more it waits, and is soon stopped.
// An input file cannot be held open, so a program that reads one counts as a program that waits for the end.
func (e *explainer) behavesAs(ctx context.Context, baseline runner.Result, input []byte, holdOpen bool) bool {
	if holdOpen && e.Job.Files.Input != "" {
		return false
	}
	clock := runner.ClockFor(3*baseline.CPU + timeMargin)
	if holdOpen {
		clock.Wall = 3*baseline.Wall + timeMargin
	}
	result := e.run(ctx, e.witness().Execute, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: clock, HoldOpen: holdOpen})
	return result.Verdict == baseline.Verdict && bytes.Equal(result.Output, baseline.Output)
}

// readsExactly reports whether the witness needs the last line of input, and nothing after it, to finish or to crash.
// A right answer does not show that: on a wrongly cut input, YES or NO is still right half the time.
func (e *explainer) readsExactly(ctx context.Context, input []byte) bool {
	baseline := e.probe(ctx, input)
	if baseline.Verdict != verdict.AC && (baseline.Verdict != verdict.RE || e.reference != nil) {
		return false
	}
	if e.behavesAs(ctx, baseline, input, true) {
		return !e.behavesAs(ctx, baseline, input[:layout.LinesEnd(input, layout.LineCount(input)-1)], true)
	}
	// It waits for more. Either it needs more, or it is a program that reads all its input before it starts.
	whole := e.probe(ctx, e.failing.Input)
	readsAll := whole.Verdict != verdict.AC || !e.behavesAs(ctx, whole, e.failing.Input, true)
	return baseline.Verdict == verdict.AC && readsAll && !e.usesMoreInput(ctx, baseline, input)
}

// usesMoreInput reports whether adding lines after input makes the output differ from the baseline run's.
// It tries two sets of arbitrary numbers, and the start of the case itself.
func (e *explainer) usesMoreInput(ctx context.Context, baseline runner.Result, input []byte) bool {
	const maxAdded = 4 << 10
	body := e.failing.Input[layout.BodyStart(e.failing.Input):]
	additions := [][]byte{[]byte("1\n2\n2\n"), []byte("8\n7\n4\n"), body[:min(len(body), maxAdded)]}
	return slices.ContainsFunc(additions, func(added []byte) bool {
		return !bytes.Equal(e.probe(ctx, slices.Concat(input, []byte("\n"), added)).Output, baseline.Output)
	})
}

// probedInputs cuts an input of any shape. To find where sub-case k ends, it starts from the nearest end before k that
// it knows, and bisects for the fewest lines with which the witness prints what it prints when given them all.
func (e *explainer) probedInputs(ctx context.Context) layout.Cut {
	text := e.failing.Input
	inputs := layout.Uncut(text, layout.BodyStart(text), e.count)
	inputs.FindEnd = func(k int) int {
		before, after := k-1, k+1
		for inputs.Ends[before] == layout.Unknown {
			before--
		}
		for inputs.Ends[after] == layout.Unknown {
			after++
		}
		from, to := inputs.Ends[before], inputs.Ends[after]
		starts := append(layout.LineStarts(text[from:to]), to-from)
		lines := len(starts) - 1
		file := func(lines int) []byte { return append(layout.CountLine(k-before), text[from:from+starts[lines]]...) }
		baseline := e.probe(ctx, file(lines))
		if baseline.Verdict != verdict.AC {
			e.require(before == k-1 && e.reference == nil, errInputCut)
			return e.findRest(ctx, k, from)
		}
		// A program that can finish without seeing the end of its input is left waiting by too few lines, which is a sure sign.
		holdOpen := e.behavesAs(ctx, baseline, file(lines), true)
		guess := lines * (k - before) / (after - before) // right if the sub-cases between are equally long
		end := firstTrue(0, lines, guess, func(lines int) bool { return e.behavesAs(ctx, baseline, file(lines), holdOpen) })
		// Any other may print the same by luck, but it still uses the next line.
		for e.err == nil && !holdOpen && end < lines && e.usesMoreInput(ctx, baseline, file(end)) {
			end++
		}
		e.require(0 < end && end < lines, errInputCut) // or else no line would be left for some sub-case
		return from + starts[end]
	}
	return inputs
}

// findRest returns where sub-case k ends, given where it starts. A program that crashes in k cannot show that.
// But if it answers the later sub-cases correctly from some line on, then that is where they begin.
func (e *explainer) findRest(ctx context.Context, k, from int) int {
	const maxLines = 200 // each line costs a run
	text := e.failing.Input
	starts := layout.LineStarts(text[from:])
	for line := 1; line < min(len(starts), maxLines); line++ {
		rest := append(layout.CountLine(e.count-k), text[from+starts[line]:]...)
		// Most such lines are wrong, and a program that misreads a count may hang.
		result := e.execute(ctx, rest, e.shortClock(0))
		want := layout.Tail(e.failing.Answer, layout.LineCount(result.Output))
		if len(want) < len(e.failing.Answer) && e.printed(ctx, result, want) && e.readsExactly(ctx, rest) {
			return from + starts[line]
		}
	}
	e.err = cmp.Or(e.err, errInputCut)
	return len(text)
}
