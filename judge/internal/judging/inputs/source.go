// Package inputs validates a problem's inputs, and makes new ones from its format.txt or its generator.
package inputs

import (
	"errors"
	"fmt"
	"path/filepath"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// ErrNoSource is wrapped by the error for a problem that has neither a format.txt nor a generator.
var ErrNoSource = errors.New("has no way to make inputs")

// Source makes valid inputs for a problem. It serves one goroutine, and must be closed once it has been used.
type Source struct {
	// Format is the problem's, with the constraints of --where added. It is nil without a format.txt.
	Format *format.Spec

	problem   *harness.Problem
	generator *gen.Generator // nil if the problem's generator program is used instead
	tools     *Tools
}

// NewSource returns a Source of inputs that also meet the constraints in where, which may be "".
// They come from the problem's generator if it has one, and else from its format. With maximal
// set they always come from the format, since a generator cannot be asked for a size.
func NewSource(p *harness.Problem, where string, maximal bool) (*Source, error) {
	if p.Format == nil {
		const needsFormat = "%s needs %s, since the generator takes only a seed; describe the input there, or leave %[1]s out"
		switch path := filepath.Join(p.Stored.Dir, workspace.FormatFile); {
		case p.Own.Generator == nil:
			return nil, fmt.Errorf("%s %w; describe them in %s, or name a generator in %s", p.Name, ErrNoSource, path, workspace.SettingsFile)
		case maximal:
			return nil, fmt.Errorf(needsFormat, "--max", path)
		case where != "":
			return nil, fmt.Errorf(needsFormat, "--where", path)
		}
	}
	s := &Source{Format: p.Format, problem: p, tools: NewTools(p)}
	var err error
	if where != "" {
		s.Format, err = p.Format.Where(where)
	}
	if err == nil && (maximal || p.Own.Generator == nil) {
		s.generator, err = gen.New(s.Format)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Clone returns a Source of the same inputs, for another goroutine.
func (s Source) Clone() *Source {
	s.tools = NewTools(s.problem)
	return &s
}

// Close ends the generator and the validator.
func (s *Source) Close() { s.tools.Close() }

// Scalable reports whether the inputs follow the sizes in a request, and not only its seed.
func (s *Source) Scalable() bool { return s.generator != nil }
