package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

const (
	plainBytes = 300_000 // of a plain entry's case, with its answer
	// maxBytes is how far a maximal case is filled with more sub-cases, if no total limits them.
	maxBytes = 4_000_000
)

// drawnCases lists the cases of an entry that has neither run nor default.
func drawnCases(ctx context.Context, p *harness.Problem, entry workspace.PlanEntry) ([]Case, error) {
	names := entry.CaseNames()
	source, err := inputs.NewSource(ctx, p, inputs.Scope{Group: casefile.GroupOf(names[0]), Where: entry.Where, Maximal: entry.Max})
	if err != nil {
		return nil, err
	}
	var cases []Case
	for position, name := range names {
		cases = append(cases, Case{Name: name, Input: func(ctx context.Context) ([]byte, error) {
			s, err := newSampler(ctx, p, source)
			if err != nil {
				return nil, err
			}
			defer s.close()
			s.start(name)
			return s.entryInput(ctx, entry, position)
		}})
	}
	return cases, nil
}

// entryInput makes the input of the case at a position in its entry, counted from 0.
func (s *sampler) entryInput(ctx context.Context, entry workspace.PlanEntry, position int) (input []byte, err error) {
	switch {
	case s.generator == nil:
	case entry.Max:
		input, err = s.maximalInput(ctx, position)
	default:
		input, err = s.exhaustiveInput(ctx, entry.Name, position)
		if input == nil && err == nil {
			input, err = s.spreadInput(ctx, position)
		}
	}
	if input != nil || err != nil {
		return input, err
	}
	// This is what `judge gen` does. It is the only way with a generator, and tries longest against a validator.
	drawn, err := s.source.DrawWithRetry(ctx, gen.Request{Seed: seedOf(s.name), Max: entry.Max})
	if errors.Is(err, inputs.ErrRejected) || errors.Is(err, inputs.ErrCannotGenerate) {
		err = fmt.Errorf("%s: %w", s.name, err)
	}
	return drawn.Text, err
}

// exhaustiveInput returns nil unless a few files can hold every possible sub-case. The cases of an entry then take
// those files in turn, each in an order of its own.
func (s *sampler) exhaustiveInput(ctx context.Context, entryName string, position int) ([]byte, error) {
	pieces, complete := s.generator.Enumerate(min(maxTinyFiles*s.mostSubCases, maxEnumerated), plainBytes)
	if !complete {
		return nil, nil
	}
	gen.Shuffle(pieces, seedOf(entryName))
	files, whole, err := s.packInOrder(ctx, pieces, room{maxTinyFiles, plainBytes})
	if !whole || len(files) == 0 {
		return nil, err
	}
	own, err := s.generator.Pieces(files[position%len(files)])
	if err != nil {
		return nil, err
	}
	gen.Shuffle(own, s.nextSeed())
	packer := s.generator.NewPacker()
	for i := range len(own) + position/len(files) { // with very few sub-cases, only repeats can make the files differ
		packer.Add(own[i%len(own)])
	}
	return s.accepted(ctx, packer.Input())
}

// spreadInput packs sub-cases of every size, with their answers mixed.
func (s *sampler) spreadInput(ctx context.Context, position int) ([]byte, error) {
	const fewSubCases = 4
	r := room{1, plainBytes}
	small, err := s.gatherSmall(ctx)
	if err != nil {
		return nil, err
	}
	p, err := s.gatherMixed(ctx, spreadRequests(s.traits, s.largestSize(randomMax(), plainBytes/3)), r, small)
	if err != nil {
		return nil, err
	}
	order := p.notable.mix(p.candidates)
	if len(order) > 0 && s.mostSubCases <= fewSubCases { // each file goes on to other kinds and sizes
		skipped := position * s.mostSubCases % len(order)
		order = slices.Concat(order[skipped:], order[:skipped])
	}
	files, err := s.pickOrFirst(ctx, p, order, r)
	if len(files) == 0 {
		return nil, err
	}
	return files[0], err
}

// maximalInput has the shape for its position. After the last shape, the values are left to chance.
func (s *sampler) maximalInput(ctx context.Context, position int) ([]byte, error) {
	shapes := slices.DeleteFunc(maxShapes(s.traits), func(shape shape) bool { return shape.style.Longest != "" })
	request := gen.Request{Max: true}
	if position < len(shapes) {
		request.Style = shapes[position].style
	}
	request.Style.OneOff, request.Style.Sparse = true, false // the entry asks for every size at its bound
	if !s.traits.Grows && s.mostSubCases > 1 {
		return s.fullOfNumbers(ctx, request)
	}
	if len(s.source.Format.Totals) == 0 {
		request.Bytes = maxBytes
	}
	input, err := s.drawMaximal(ctx, request)
	return input.Text, err
}

// fullOfNumbers is maximalInput for a format whose sub-cases are only a few numbers. T is then the only size.
func (s *sampler) fullOfNumbers(ctx context.Context, request gen.Request) ([]byte, error) {
	small, err := s.gatherSmall(ctx)
	if err != nil {
		return nil, err
	}
	p, err := s.gatherMixed(ctx, []gen.Request{request}, room{1, maxBytes}, small)
	if err != nil || len(p.candidates) == 0 {
		return nil, err
	}
	longest := slices.MaxFunc(p.candidates, func(a, b candidate) int { return cmp.Compare(a.bytes, b.bytes) })
	return s.fillCount(ctx, p, longest.bytes)
}

// gatherSmall makes a pool of small sub-cases, among which a rare kind is easiest to find.
func (s *sampler) gatherSmall(ctx context.Context) (*pool, error) {
	return s.gather(ctx, wideRequests(), room{1, plainBytes / 10}, nil)
}
