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

// patience is how much longer than usual a program may take before it counts as waiting for input.
const patience = 40 * time.Millisecond

// maxPadding is how much is put after an input, to see whether a program reads on.
const maxPadding = 4 << 10

// witness is the program whose reading and printing show where sub-cases end.
func (e *explainer) witness() *runner.Worker { return cmp.Or(e.reference, e.program) }

// watch runs the witness, which must end well.
func (e *explainer) watch(ctx context.Context, input []byte) (runner.Result, bool) {
	witness := e.witness()
	result := witness.Execute(ctx, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: runner.ClockFor(witness.Job().TimeLimit)})
	return result, result.Verdict == verdict.AC
}

// repeats reports whether the witness does on input what it did in its usual run.
// Only a run that is held open is cut short, since only that one may wait for ever.
func (e *explainer) repeats(ctx context.Context, usual runner.Result, input []byte, holdOpen bool) bool {
	clock := runner.Clock{CPU: 3*usual.CPU + patience, Wall: 3*usual.Wall + patience}
	if !holdOpen {
		clock.Wall = runner.ClockFor(clock.CPU).Wall
	}
	result := e.witness().Execute(ctx, runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: clock, HoldOpen: holdOpen})
	return result.Verdict == verdict.AC && bytes.Equal(result.Output, usual.Output)
}

// readsExactly reports whether the witness reads input to its last line and no further.
// A right answer does not show that: a wrong cut gets YES or NO right half the time.
func (e *explainer) readsExactly(ctx context.Context, input []byte) bool {
	if e.Job.Interactor != nil {
		return true
	}
	usual, ok := e.watch(ctx, input)
	if !ok {
		return false
	}
	if e.repeats(ctx, usual, input, true) {
		starts := lineStarts(input)
		return !e.repeats(ctx, usual, input[:starts[len(starts)-1]], true)
	}
	return !e.readsOn(ctx, usual, input) // it may just take in all there is before it starts
}

// readsOn reports whether more lines after an input change what the witness prints.
func (e *explainer) readsOn(ctx context.Context, usual runner.Result, input []byte) bool {
	paddings := [][]byte{[]byte("1\n2\n2\n"), []byte("8\n7\n4\n"), e.body[:min(len(e.body), maxPadding)]}
	return slices.ContainsFunc(paddings, func(padding []byte) bool {
		padded, _ := e.watch(ctx, slices.Concat(input, []byte("\n"), padding))
		return !bytes.Equal(padded.Output, usual.Output)
	})
}

// A prober cuts an input of any shape: the first k sub-cases end at the fewest lines
// on which a program that is told to read k does what it does on all of them.
type prober struct {
	*explainer
	inputs *parts
	tested bool // asItGoes is known
	// asItGoes is set for a witness that ends without seeing the end of its input. It can be
	// left waiting for more, which is exact. Any other may print the same by luck.
	asItGoes bool
}

func (e *explainer) probedLayout() layout {
	p := &prober{explainer: e, inputs: uncut(e.body, e.count)}
	p.inputs.locate = p.locate
	return e.newLayout(p.inputs, true)
}

func (p *prober) locate(ctx context.Context, k int) (int, error) {
	first := func(lines int) []byte { return append(header(k), p.inputs.between(0, lines)...) }
	before, after := p.inputs.known(k)
	lo, hi := p.inputs.ends[before], p.inputs.ends[after]
	usual, ok := p.watch(ctx, first(p.inputs.lines()))
	if !ok {
		return 0, errNoCuts
	}
	if !p.tested {
		p.tested, p.asItGoes = true, p.repeats(ctx, usual, first(hi), true)
	}
	end, err := firstHolding(lo, hi, lo+(hi-lo)*(k-before)/(after-before), func(lines int) (bool, error) {
		return p.repeats(ctx, usual, first(lines), p.asItGoes), ctx.Err()
	})
	for err == nil && !p.asItGoes && end < hi && p.readsOn(ctx, usual, first(end)) {
		end, err = end+1, ctx.Err()
	}
	if err == nil && end == hi {
		err = errNoCuts
	}
	return end, err
}

// locateAnswer counts the lines that the witness prints for the first k sub-cases.
func (e *explainer) locateAnswer(ctx context.Context, l layout, k int) (int, error) {
	result, ok := e.watch(ctx, l.prefix(k))
	if !ok || e.Job.Interactor != nil {
		return 0, errNoAnswers
	}
	return min(len(lineStarts(result.Output)), l.answers.lines()), nil
}
