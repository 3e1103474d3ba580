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

// probed returns the program that is run to learn where sub-cases end: the reference, or else the failing program.
func (e *explainer) probed() *runner.Worker { return cmp.Or(e.reference, e.program) }

// execute runs the probed program without checking its output.
func (e *explainer) execute(ctx context.Context, input []byte, clock runner.Clock) runner.Result {
	return e.run(ctx, e.probed().Execute, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: clock})
}

// probe runs the probed program with its whole time limit, and reports whether it exited normally.
func (e *explainer) probe(ctx context.Context, input []byte) (runner.Result, bool) {
	result := e.execute(ctx, input, fullClock(e.probed()))
	return result, result.Verdict == verdict.AC
}

// behavesAs reports whether the probed program, given input, ends as the baseline run did, with the same output.
// With holdOpen it never sees the end of the input, so if it wants more it waits, and is soon stopped.
func (e *explainer) behavesAs(ctx context.Context, baseline runner.Result, input []byte, holdOpen bool) bool {
	clock := runner.ClockFor(3*baseline.CPU + timeMargin)
	if holdOpen {
		clock.Wall = 3*baseline.Wall + timeMargin
	}
	result := e.run(ctx, e.probed().Execute, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: clock, HoldOpen: holdOpen})
	return result.Verdict == baseline.Verdict && bytes.Equal(result.Output, baseline.Output)
}

// readsExactly reports whether the probed program needs the last line of input, and nothing after it, to finish or to crash.
// A right answer does not show that: on a wrongly cut input, YES or NO is still right half the time.
func (e *explainer) readsExactly(ctx context.Context, input []byte) bool {
	if e.Job.Interactor != nil {
		return true // the interactor reads the input, and the program does not
	}
	baseline, ok := e.probe(ctx, input)
	if !ok && (baseline.Verdict != verdict.RE || e.reference != nil) {
		return false
	}
	if e.behavesAs(ctx, baseline, input, true) {
		starts := layout.LineStarts(input)
		return !e.behavesAs(ctx, baseline, input[:starts[len(starts)-1]], true)
	}
	// It waits for more. Either it needs more, or it is a program that reads all its input before it starts.
	whole, finishes := e.probe(ctx, e.cases[0].Input)
	readsAll := !finishes || !e.behavesAs(ctx, whole, e.cases[0].Input, true)
	return ok && readsAll && !e.usesMoreInput(ctx, baseline, input)
}

// usesMoreInput reports whether adding lines after input makes the output differ from the baseline run's.
// It tries two sets of arbitrary numbers, and the start of the case itself.
func (e *explainer) usesMoreInput(ctx context.Context, baseline runner.Result, input []byte) bool {
	const maxAdded = 4 << 10
	body := e.cases[0].Input[layout.BodyStart(e.cases[0].Input):]
	additions := [][]byte{[]byte("1\n2\n2\n"), []byte("8\n7\n4\n"), body[:min(len(body), maxAdded)]}
	return slices.ContainsFunc(additions, func(added []byte) bool {
		longer, _ := e.probe(ctx, slices.Concat(input, []byte("\n"), added))
		return !bytes.Equal(longer.Output, baseline.Output)
	})
}

// probedInputs cuts an input of any shape. To find where sub-case k ends, it starts from the nearest end before k that
// it knows, and bisects for the fewest lines with which the probed program prints what it prints when given them all.
func (e *explainer) probedInputs() *cutText {
	text := e.cases[0].Input
	inputs := uncut(text, layout.BodyStart(text), e.count)
	inputs.findEnd = func(ctx context.Context, k int) int {
		before, after := k-1, k+1
		for inputs.ends[before] == unknown {
			before--
		}
		for inputs.ends[after] == unknown {
			after++
		}
		from, to := inputs.ends[before], inputs.ends[after]
		starts := append(layout.LineStarts(text[from:to]), to-from)
		lines := len(starts) - 1
		file := func(lines int) []byte { return append(countLine(k-before), text[from:from+starts[lines]]...) }
		baseline, ok := e.probe(ctx, file(lines))
		if !ok {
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
		e.require(end < lines, errInputCut) // or else no line would be left for sub-case k+1
		return from + starts[end]
	}
	return inputs
}

// findRest returns where sub-case k ends, given where it starts. A program that crashes in k cannot show that.
// But if it answers the later sub-cases correctly from some line on, then that is where they begin.
func (e *explainer) findRest(ctx context.Context, k, from int) int {
	const maxLines = 200 // each line costs a run
	text := e.cases[0].Input
	starts := layout.LineStarts(text[from:])
	for line := 1; line < min(len(starts), maxLines); line++ {
		rest := append(countLine(e.count-k), text[from+starts[line]:]...)
		// Most such lines are wrong, and a program that misreads a count may hang.
		result := e.execute(ctx, rest, e.shortClock(0))
		if result.Verdict == verdict.AC && e.matchBefore(ctx, len(e.cases[0].Answer), result.Output) > 0 && e.readsExactly(ctx, rest) {
			return from + starts[line]
		}
	}
	e.giveUp(errInputCut)
	return len(text)
}
