package gen

import "cpjudge/judge/internal/format"

// Check returns an error unless inputs can be generated from s. It tries a few different requests, all for small
// inputs, so it is quick however large the bounds are.
func Check(s *format.Spec) error {
	g, err := New(s)
	if err != nil {
		return err
	}
	for _, request := range []Request{{Seed: 1}, {Seed: 2}, {Seed: 3, Size: 1, Magnitude: 1}, {Seed: 4, Max: true, Size: 200, SubCases: 2}} {
		if _, err := g.Generate(request); err != nil {
			return err
		}
	}
	return nil
}
