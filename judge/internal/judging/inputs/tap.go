package inputs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
)

// Bounds on the search for an input that is let through.
const (
	maxDraws          = 200
	maxValidatorCalls = 48 // for one draw
)

// ErrRejected is wrapped by the error for a draw that the validator or --where turned down.
// Another seed may do better.
var ErrRejected = errors.New("no valid input was found")

// ErrUnmet is wrapped by the error for a request that the format's constraints were not seen to allow.
var ErrUnmet = errors.New("cannot generate")

// Tap draws from a Supply. It serves one goroutine, and must be closed.
type Tap struct {
	*Supply
	tools *harness.Inputs
}

// NewTap returns a Tap. It starts nothing until it is used.
func (s *Supply) NewTap() *Tap { return &Tap{s, s.problem.NewInputs()} }

// Close ends the generator and the validator.
func (t *Tap) Close() { t.tools.Close() }

// Draw makes one valid input. Without a format, it counts as one sub-case.
func (t *Tap) Draw(ctx context.Context, request gen.Request) (gen.Input, error) {
	if !t.Scalable() {
		return t.runGenerator(ctx, request.Seed)
	}
	input, err := t.generate(ctx, request)
	if err != nil {
		return input, err
	}
	err = t.tools.AskValidator(ctx, harness.Input{File: "an input made from format.txt", Text: input.Text})
	if !isInvalid(err) {
		return input, err
	}
	rejection := fmt.Errorf("%w: %w\nsay more of the validator's rules in format.txt, or name a generator in problem.toml", ErrRejected, err)
	kept, err := t.sift(ctx, input.Text)
	switch {
	case err != nil:
		return input, err
	case kept == nil:
		return input, rejection
	}
	return t.measure(kept)
}

// Insist is Draw, but goes on to seeds derived from the request's while inputs are turned down.
func (t *Tap) Insist(ctx context.Context, request gen.Request) (input gen.Input, err error) {
	const generatorSeeds = 1 << 31 // what any language reads as an int
	seeds := rand.NewPCG(request.Seed, 0)
	for range maxDraws {
		if input, err = t.Draw(ctx, request); !errors.Is(err, ErrRejected) {
			break
		}
		request.Seed = seeds.Uint64() % generatorSeeds
	}
	return input, err
}

// Admits reports whether the validator, if there is one, accepts an input that obeys the format.
func (t *Tap) Admits(ctx context.Context, input []byte) (bool, error) {
	err := t.tools.AskValidator(ctx, harness.Input{Text: input})
	if isInvalid(err) {
		return false, nil
	}
	return err == nil, err
}

func isInvalid(err error) bool {
	_, invalid := errors.AsType[*harness.InvalidInput](err)
	return invalid
}

// generate does not wait for a large input once ctx has ended.
func (t *Tap) generate(ctx context.Context, request gen.Request) (gen.Input, error) {
	var input gen.Input
	done := make(chan error, 1)
	go func() {
		var err error
		input, err = t.generator.Generate(request)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return gen.Input{}, fmt.Errorf("%w: %w", ErrUnmet, err)
		}
		return input, nil
	case <-ctx.Done():
		return gen.Input{}, ctx.Err()
	}
}

func (t *Tap) runGenerator(ctx context.Context, seed uint64) (gen.Input, error) {
	made, err := t.tools.Generate(ctx, seed)
	if err != nil {
		return gen.Input{}, err
	}
	if err := t.tools.Validate(ctx, made); isInvalid(err) {
		return gen.Input{}, fmt.Errorf("the generator made an invalid input: %w", err)
	} else if err != nil {
		return gen.Input{}, err
	}
	if t.Format != t.problem.Format {
		if err := t.Format.Validate(made.File, made.Text); err != nil {
			return gen.Input{}, fmt.Errorf("%w: %w\nloosen --where, or have the generator make such inputs", ErrRejected, err)
		}
	}
	return t.measure(made.Text)
}

func (t *Tap) measure(text []byte) (gen.Input, error) {
	input := gen.Input{Text: text, SubCases: 1, LargestBytes: len(text)}
	if t.Format == nil {
		return input, nil
	}
	subcases, err := t.Format.Split("", text)
	input.SubCases, input.LargestBytes = len(subcases), 0
	for _, subcase := range subcases {
		input.LargestBytes = max(input.LargestBytes, len(subcase.Text))
	}
	return input, err
}

// sift returns an input of those sub-cases of a rejected one that the validator accepts together, or nil.
func (t *Tap) sift(ctx context.Context, rejected []byte) ([]byte, error) {
	subcases, err := t.Format.Split("", rejected)
	if err != nil || len(subcases) < 2 {
		return nil, err
	}
	var kept []format.SubCase
	var accepted []byte
	run := 1 // doubles while runs are accepted
	for calls := 0; calls < maxValidatorCalls && len(subcases) > 0; calls++ {
		run = min(run, len(subcases))
		more := slices.Concat(kept, subcases[:run])
		input := t.Format.Join(more)
		ok := t.Format.Validate("", input) == nil
		if ok {
			if ok, err = t.Admits(ctx, input); err != nil {
				return nil, err
			}
		}
		if subcases = subcases[run:]; ok {
			kept, accepted, run = more, input, 2*run
		} else {
			run = 1
		}
	}
	return accepted, nil
}
