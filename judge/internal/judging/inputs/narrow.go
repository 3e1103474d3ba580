package inputs

import (
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/solve"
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

// Range holds every value that a var of s.Format can take. s must be Scalable.
func (s *Source) Range(v *format.Var) solve.Range { return s.generator.Range(v) }

// Traits says which styles make a difference to the inputs. s must be Scalable.
func (s *Source) Traits() gen.Traits { return s.generator.Traits() }

// WithToolsOf returns a Source of the same inputs as s, which uses the validator and the generator that other has started.
// It serves other's goroutine, and is closed with it.
func (s Source) WithToolsOf(other *Source) *Source {
	s.tools = other.tools
	return &s
}
