package inputs

import (
	"cpjudge/judge/internal/format/gen"
)

// Where returns a Source of the inputs of s that also meet some constraints. s must be Scalable.
// Unlike NewSource it runs nothing and warns of nothing, so it suits constraints that the judge makes up.
func (s *Source) Where(constraints string) (*Source, error) {
	narrowed := s.Clone()
	var err error
	narrowed.Format, err = s.Format.Where(constraints)
	if err == nil {
		narrowed.generator, err = gen.New(narrowed.Format)
	}
	if err != nil {
		return nil, err
	}
	return narrowed, nil
}

// Generator returns what makes the inputs from s.Format. It is nil unless s is Scalable.
func (s *Source) Generator() *gen.Generator { return s.generator }

// WithToolsOf returns a Source of the same inputs as s, which uses the validator and the generator that other has started.
// It serves other's goroutine, and is closed with it.
func (s Source) WithToolsOf(other *Source) *Source {
	s.tools = other.tools
	return &s
}
