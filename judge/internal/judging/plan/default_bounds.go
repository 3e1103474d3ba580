package plan

import (
	"bytes"
	"context"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

// addTotalBounds uses up the totals, if the random shape had no room for that. It may take much of the share.
func (m *defaultMaker) addTotalBounds(ctx context.Context) error {
	return m.addCasesFor(ctx, func(bound *format.Rule) bool { return bound.UsesTotal })
}

// addBounds adds cases for all the bounds that the others have missed.
func (m *defaultMaker) addBounds(ctx context.Context) error {
	return m.addCasesFor(ctx, func(*format.Rule) bool { return true })
}

func (m *defaultMaker) addCasesFor(ctx context.Context, isWanted func(*format.Rule) bool) error {
	for _, name := range numbered("bounds", maxBoundsFiles)[m.boundsFiles:] {
		m.start(name)
		input, err := m.drawAtMany(ctx, slices.DeleteFunc(m.reach.MissedBounds(), func(bound *format.Rule) bool {
			return !isWanted(bound) || slices.Contains(m.hopeless, bound)
		}))
		if input == nil {
			return err
		}
		m.boundsFiles++
		if err := m.add(ctx, name, input); err != nil {
			return err
		}
	}
	return nil
}

// drawAtMany returns an input that reaches as many of the bounds as can be reached together, or nil.
// A bound on the file is reached alone, since all of its sub-cases would have to be at the other bounds.
func (m *defaultMaker) drawAtMany(ctx context.Context, bounds []*format.Rule) (input []byte, err error) {
	spec := m.source.Format
	for _, bound := range bounds {
		if input != nil && m.isAboutFile(bound) {
			continue
		}
		reaching, err := m.drawAt(ctx, spec.With(bound), bound)
		switch {
		case err != nil || reaching != nil && m.isAboutFile(bound):
			return reaching, err
		case reaching != nil:
			spec, input = spec.With(bound), reaching
		case input == nil:
			m.hopeless = append(m.hopeless, bound)
		}
	}
	return input, nil
}

// isAboutFile reports whether a bound is on T or on a total.
func (m *defaultMaker) isAboutFile(bound *format.Rule) bool {
	count := m.source.Format.Count
	return bound.UsesTotal || count != nil && slices.Contains(bound.Slots(), count.Slot)
}

// drawAt returns a short valid input of spec that reaches a bound, or nil if it finds none.
// spec asks that every element is at the bound, which is easiest to meet if there is only one.
func (m *defaultMaker) drawAt(ctx context.Context, spec *format.Spec, bound *format.Rule) ([]byte, error) {
	generator, err := gen.New(spec)
	if err != nil {
		return nil, nil // the bound cannot be reached, or not together with the others
	}
	if !bound.UsesTotal {
		requests := []gen.Request{{Size: 1, Magnitude: 8, SubCases: 1}, {Size: 2, Magnitude: 8, SubCases: 1, Max: true}}
		return m.firstReaching(ctx, generator, requests, bound)
	}
	var requests []gen.Request
	for _, size := range []int64{99, 1000, 10_000, 0} { // short sub-cases have short numbers, if T allows enough of them
		requests = append(requests, gen.Request{Size: size, Magnitude: 8, Max: true, Style: styled(gen.Random)})
	}
	input, err := m.firstReaching(ctx, m.generator, requests, bound)
	if input != nil || err != nil {
		return input, err
	}
	return m.firstReaching(ctx, generator, []gen.Request{{Magnitude: 8, Max: true}}, bound)
}

func (m *defaultMaker) firstReaching(ctx context.Context, generator *gen.Generator, requests []gen.Request, bound *format.Rule) ([]byte, error) {
	for _, request := range requests {
		request.Seed = m.nextSeed()
		made, _ := generator.Generate(request) // a failure leaves no text
		if !m.reaches(made.Text, bound) {
			continue
		}
		input, err := m.accepted(ctx, made.Text)
		if err != nil || len(input) == len(made.Text) || m.reaches(input, bound) {
			return input, err
		}
	}
	return nil, ctx.Err()
}

func (m *defaultMaker) reaches(input []byte, bound *format.Rule) bool {
	reach := m.source.Format.NewReach()
	return reach.Observe(bytes.NewReader(input)) == nil && !slices.Contains(reach.Missed(), bound.Text)
}
