package plan

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// validatorCalls is how often the validator may be called to save the valid sub-cases of a packed input.
const validatorCalls = 150

// sampler makes valid inputs, and learns the reference's answers to them. It serves one goroutine, and must be closed.
// All that it does follows from its seeds, so its effort is limited by counts and never by a clock.
type sampler struct {
	problem      *harness.Problem
	source       *inputs.Source
	generator    *gen.Generator // nil if the source's inputs come from a program
	traits       gen.Traits
	mostSubCases int            // in one input
	reference    *runner.Worker // nil if the problem is interactive

	name    string // of the case that is being made
	seed    uint64 // the last that was used
	refusal error  // why the latest attempt gave no input
}

func newSampler(ctx context.Context, p *harness.Problem, source *inputs.Source) (*sampler, error) {
	s := &sampler{problem: p, source: source.Clone(), generator: source.Generator()}
	if source.Scalable() {
		s.traits = s.generator.Traits()
		_, s.mostSubCases = s.generator.SubCases()
	}
	if p.Own.Interactor == nil {
		job, err := p.PrepareReference(ctx)
		if err != nil {
			return nil, err
		}
		s.reference = p.Harness.Runner.NewWorker(*job)
	}
	return s, nil
}

func (s *sampler) close() {
	s.source.Close()
	if s.reference != nil {
		s.reference.Close()
	}
}

// start begins the work on a case. The seeds that follow depend only on its name.
func (s *sampler) start(name string) { s.name, s.seed = name, seedOf(name)<<32 }

func (s *sampler) nextSeed() uint64 {
	s.seed++
	return s.seed
}

// draw returns a valid input, which has no Text if the constraints or the validator allowed none this time.
func (s *sampler) draw(ctx context.Context, request gen.Request) (gen.Input, error) {
	request.Seed = s.nextSeed()
	return s.unlessRefused(s.source.Draw(ctx, request))
}

// accepted returns as much of an input as the validator accepts, which may be nothing. The input may be nil.
func (s *sampler) accepted(ctx context.Context, input []byte) ([]byte, error) {
	if input == nil {
		return nil, nil
	}
	kept, err := s.unlessRefused(s.source.KeepAccepted(ctx, gen.Input{Text: input}, validatorCalls))
	return kept.Text, err
}

func (s *sampler) unlessRefused(input gen.Input, err error) (gen.Input, error) {
	if errors.Is(err, inputs.ErrRejected) || errors.Is(err, inputs.ErrCannotGenerate) {
		s.refusal = err
		return gen.Input{}, nil
	}
	return input, err
}

// answer returns the reference's output for a valid input, or nothing if the problem is interactive.
func (s *sampler) answer(ctx context.Context, input []byte) ([]byte, error) {
	const patience = 3 // times the limit; whether the reference is fast enough is decided on the stored cases
	if s.reference == nil {
		return nil, nil
	}
	var output bytes.Buffer
	clock := runner.ClockFor(patience * s.reference.Job().TimeLimit)
	result := s.reference.Answer(ctx, runner.Test{Case: s.name, Input: casefile.Bytes(input), Stdout: &output, Clock: clock})
	if ctx.Err() != nil || result.Verdict == verdict.AC {
		// Lengths of answers steer the choice of inputs, which must not depend on the system's line ends.
		return bytes.ReplaceAll(output.Bytes(), []byte("\r\n"), []byte("\n")), ctx.Err()
	}
	result.Hidden = true
	message := fmt.Sprintf("the reference gets %s on an input that was tried for %s", result.Verdict, s.name)
	if detail := s.problem.Disclosure.Apply(result.Case).Message(); detail != "" {
		message += ": " + detail
	}
	return nil, errors.New(message + "; fix the reference, or rule such inputs out in format.txt; `judge stress` looks for a small one")
}

// candidate is a sub-case that a case may get.
type candidate struct {
	gen.Piece
	answers []string // the reference's, as splitAnswers gives them
	bytes   int      // of the sub-case and its output
}

// candidates cuts a valid input into its sub-cases, and has the reference answer them.
func (s *sampler) candidates(ctx context.Context, input []byte) ([]candidate, error) {
	output, err := s.answer(ctx, input)
	if err != nil {
		return nil, err
	}
	pieces, err := s.generator.Pieces(input)
	if err != nil {
		return nil, err
	}
	subcases, err := s.source.Format.Split("", input)
	if err != nil {
		return nil, err
	}
	found := make([]candidate, len(pieces))
	for i, part := range splitAnswers(output, subcases, s.problem.Terms.Check.IgnoreCase) {
		found[i] = candidate{pieces[i], part.answers, len(pieces[i].Text) + part.bytes}
	}
	return found, nil
}

// largestSize returns a Size at which a maximal request gives a sub-case of nearly so many bytes, or else its largest.
func (s *sampler) largestSize(request gen.Request, bytes int) int64 {
	const beyondAnySize, refinements = 1 << 24, 3
	request.SubCases, request.Bytes = 1, max(1, bytes)
	fits := func(size int64) bool {
		request.Size = size
		input, err := s.generator.Generate(request)
		return err == nil && input.LargestBytes <= bytes
	}
	size := int64(4)
	for size < beyondAnySize && fits(2*size) {
		size *= 2
	}
	for i, step := 0, size/2; i < refinements && size < beyondAnySize; i, step = i+1, step/2 {
		if fits(size + step) {
			size += step
		}
	}
	return size
}
