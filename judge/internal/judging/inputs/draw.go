package inputs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/problem/casefile"
)

// These bound the search for an input that the validator and --where accept.
const (
	maxDraws          = 200
	maxValidatorCalls = 48 // in one draw
)

var (
	// ErrRejected is wrapped by the error for an input that the validator or --where turned down.
	// Another seed may do better.
	ErrRejected = errors.New("no valid input was found")
	// ErrCannotGenerate is wrapped by the error for a request for which the format gave no input.
	ErrCannotGenerate = errors.New("cannot generate")
)

// Draw makes one valid input.
func (s *Source) Draw(ctx context.Context, request gen.Request) (gen.Input, error) {
	if !s.Scalable() {
		return s.drawFromProgram(ctx, request.Seed)
	}
	input, err := s.drawFromFormat(ctx, request)
	if err != nil {
		return input, err
	}
	return s.KeepAccepted(ctx, input, maxValidatorCalls)
}

// KeepAccepted returns an input that obeys the format if the validator accepts it, and otherwise some of its
// sub-cases, which it finds with at most so many more calls of the validator.
func (s *Source) KeepAccepted(ctx context.Context, input gen.Input, calls int) (gen.Input, error) {
	rejection := s.tools.runValidator(ctx, Input{File: "an input made from the format", Data: casefile.Bytes(input.Text), Case: s.Case})
	if !IsInvalid(rejection) {
		return input, rejection
	}
	kept, err := s.keepAcceptedSubCases(ctx, input.Text, calls)
	switch {
	case err != nil:
		return input, err
	case kept == nil:
		return input, fmt.Errorf("%w: %w\nsay more of the validator's rules in format.txt, or name a generator in problem.toml", ErrRejected, rejection)
	}
	return s.measure(kept)
}

// DrawWithRetry is Draw, but after an ErrRejected it tries again, with seeds derived from the request's.
func (s *Source) DrawWithRetry(ctx context.Context, request gen.Request) (input gen.Input, err error) {
	const generatorSeeds = 1 << 31 // so that a generator in any language can read its seed as an int
	seeds := rand.NewPCG(request.Seed, 0)
	for range maxDraws {
		input, err = s.Draw(ctx, request)
		if !errors.Is(err, ErrRejected) {
			break
		}
		request.Seed = seeds.Uint64() % generatorSeeds
	}
	if errors.Is(err, ErrRejected) || errors.Is(err, ErrCannotGenerate) {
		err = s.withDraftAdvice(err)
	}
	return input, err
}

// ValidatorAccepts reports whether the validator, if there is one, accepts an input that obeys the format.
// caseName is the stored case that the input was made from, or "".
func (s *Source) ValidatorAccepts(ctx context.Context, input []byte, caseName string) (bool, error) {
	err := s.tools.runValidator(ctx, Input{Data: casefile.Bytes(input), Case: caseName})
	if IsInvalid(err) {
		return false, nil
	}
	return err == nil, err
}

// drawFromFormat generates in the background, so that it can return as soon as ctx ends.
func (s *Source) drawFromFormat(ctx context.Context, request gen.Request) (gen.Input, error) {
	var input gen.Input
	done := make(chan error, 1)
	go func() {
		var err error
		input, err = s.generator.Generate(request)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return gen.Input{}, fmt.Errorf("%w: %w", ErrCannotGenerate, err)
		}
		return input, nil
	case <-ctx.Done():
		return gen.Input{}, ctx.Err()
	}
}

// drawFromProgram blames the generator for an input that is valid nowhere, and rejects one that is outside the Scope.
func (s *Source) drawFromProgram(ctx context.Context, seed uint64) (gen.Input, error) {
	made, err := s.tools.runForSeed(ctx, seed)
	if err != nil {
		return gen.Input{}, err
	}
	if s.Case == "" {
		err = s.tools.Validate(ctx, made)
	} else {
		err = s.tools.checkFormat(made) // the validator is asked below, and told the group
	}
	if IsInvalid(err) {
		return gen.Input{}, fmt.Errorf("the generator made an invalid input: %w", err)
	} else if err != nil {
		return gen.Input{}, err
	}
	if narrowed := s.Format != s.problem.Format; narrowed {
		if err := s.Format.Validate(made.File, made.Data.Bytes); err != nil {
			return gen.Input{}, s.outOfScope(err)
		}
	}
	if s.Case != "" {
		made.Case = s.Case
		err = s.tools.runValidator(ctx, made)
	}
	if IsInvalid(err) {
		return gen.Input{}, s.outOfScope(err)
	} else if err != nil {
		return gen.Input{}, err
	}
	return s.measure(made.Data.Bytes)
}

// measure counts the sub-cases of an input, and finds the largest. Without a format, the input counts as one.
func (s *Source) measure(text []byte) (gen.Input, error) {
	if s.Format == nil {
		return gen.Input{Text: text, SubCases: 1, LargestBytes: len(text)}, nil
	}
	subcases, err := s.Format.Split("", text)
	input := gen.Input{Text: text, SubCases: len(subcases)}
	for _, subcase := range subcases {
		input.LargestBytes = max(input.LargestBytes, len(subcase.Text))
	}
	return input, err
}

// keepAcceptedSubCases makes an input that the validator accepts from some sub-cases of one that it rejected,
// or returns nil. It adds them in batches, which double in size while they are accepted.
func (s *Source) keepAcceptedSubCases(ctx context.Context, rejected []byte, calls int) ([]byte, error) {
	subcases, err := s.Format.Split("", rejected)
	if err != nil || len(subcases) < 2 {
		return nil, err
	}
	var kept []format.SubCase
	var accepted []byte
	batch := 1
	for ; calls > 0 && len(subcases) > 0; calls-- {
		batch = min(batch, len(subcases))
		more := slices.Concat(kept, subcases[:batch])
		subcases = subcases[batch:]
		input := s.Format.Join(more)
		ok := s.Format.Validate("", input) == nil
		if ok {
			ok, err = s.ValidatorAccepts(ctx, input, s.Case)
		}
		switch {
		case err != nil:
			return nil, err
		case ok:
			kept, accepted, batch = more, input, 2*batch
		default:
			batch = 1
		}
	}
	return accepted, nil
}
