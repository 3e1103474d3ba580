package explain

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// timeMargin is added to a short time limit, so that a small delay is not taken for a hang or a wait for input.
const timeMargin = 40 * time.Millisecond

// probed returns the program that is run to learn where sub-cases end: the reference, or else the failing program.
func (e *explainer) probed() *runner.Worker { return cmp.Or(e.reference, e.program) }

// probe runs the probed program without checking its output, and reports whether it exited normally.
func (e *explainer) probe(ctx context.Context, input []byte) (runner.Result, bool) {
	result := e.run(ctx, e.probed().Execute, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: fullClock(e.probed())})
	return result, result.Verdict == verdict.AC
}

// behavesAs reports whether the probed program, given input, exits normally with the output of the baseline run.
// With holdOpen it never sees the end of the input, so if it wants more it waits, and is soon stopped.
func (e *explainer) behavesAs(ctx context.Context, baseline runner.Result, input []byte, holdOpen bool) bool {
	clock := runner.ClockFor(3*baseline.CPU + timeMargin)
	if holdOpen {
		clock.Wall = 3*baseline.Wall + timeMargin
	}
	result := e.run(ctx, e.probed().Execute, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: clock, HoldOpen: holdOpen})
	return result.Verdict == verdict.AC && bytes.Equal(result.Output, baseline.Output)
}

// readsExactly reports whether the probed program needs the last line of input, and nothing after it.
// A right answer does not show that: on a wrongly cut input, YES or NO is still right half the time.
func (e *explainer) readsExactly(ctx context.Context, input []byte) bool {
	if e.Job.Interactor != nil {
		return true // the interactor reads the input, and the program does not
	}
	baseline, ok := e.probe(ctx, input)
	if !ok {
		return false
	}
	if e.behavesAs(ctx, baseline, input, true) {
		starts := lineStarts(input)
		return !e.behavesAs(ctx, baseline, input[:starts[len(starts)-1]], true)
	}
	// It waits for more. Either it needs more, or it is a program that reads all its input before it starts.
	return !e.usesMoreInput(ctx, baseline, input)
}

// usesMoreInput reports whether adding lines after input makes the output differ from the baseline run's.
// It tries two sets of arbitrary numbers, and the start of the case itself.
func (e *explainer) usesMoreInput(ctx context.Context, baseline runner.Result, input []byte) bool {
	const maxAdded = 4 << 10
	additions := [][]byte{[]byte("1\n2\n2\n"), []byte("8\n7\n4\n"), e.body[:min(len(e.body), maxAdded)]}
	return slices.ContainsFunc(additions, func(added []byte) bool {
		longer, _ := e.probe(ctx, slices.Concat(input, []byte("\n"), added))
		return !bytes.Equal(longer.Output, baseline.Output)
	})
}

// A prober cuts an input of any shape. To find where sub-case k ends, it sets T to k, and bisects for
// the fewest lines with which the probed program prints what it prints when given all the lines.
type prober struct {
	*explainer
	inputs *cutText
	// holdOpen is set if the program can finish without seeing the end of its input. With too few lines such
	// a program is left waiting, which is a sure sign. Any other program may print the same output by luck.
	holdOpen      bool
	holdOpenKnown bool
}

// probedLayout returns a layout that runs a prober whenever the end of a sub-case is needed.
func (e *explainer) probedLayout() layout {
	p := &prober{explainer: e, inputs: uncut(e.body, e.count)}
	p.inputs.findEnd = p.findEnd
	return e.newLayout(p.inputs, true)
}

func (p *prober) findEnd(ctx context.Context, k int) int {
	firstLines := func(lines int) []byte { return append(countLine(k), p.inputs.between(0, lines)...) }
	before, after := p.inputs.nearestKnown(k)
	lo, hi := p.inputs.ends[before], p.inputs.ends[after]
	baseline, ok := p.probe(ctx, firstLines(p.inputs.lines()))
	if !ok {
		p.giveUp(errInputCut)
		return hi
	}
	if !p.holdOpenKnown {
		p.holdOpen, p.holdOpenKnown = p.behavesAs(ctx, baseline, firstLines(hi), true), true
	}
	guess := lo + (hi-lo)*(k-before)/(after-before) // right if the sub-cases between are equally long
	end := firstTrue(lo, hi, guess, func(lines int) bool {
		enough := p.behavesAs(ctx, baseline, firstLines(lines), p.holdOpen)
		p.giveUp(ctx.Err())
		return enough
	})
	// If the output was the same only by luck, the program still uses the next line.
	for p.err == nil && !p.holdOpen && end < hi && p.usesMoreInput(ctx, baseline, firstLines(end)) {
		end++
		p.giveUp(ctx.Err())
	}
	p.require(end < hi, errInputCut) // or else no line would be left for sub-case k+1
	return end
}
