// Package inputs makes valid inputs for a problem, from its format.txt or its generator.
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

// ErrNone is wrapped by the error for a problem that has no way to make inputs.
var ErrNone = errors.New("has no way to make inputs")

// Supply is a problem's source of inputs. It is safe for concurrent use.
type Supply struct {
	// Format is the problem's, narrowed as the user asked; nil without a format.txt.
	Format *format.Spec

	problem   *harness.Problem
	generator *gen.Generator // nil where the problem's own program is used
}

// New returns a Supply of inputs that also meet the constraints in where, which may be "".
// They come from the problem's generator if it has one, else from its format.
func New(p *harness.Problem, where string) (*Supply, error) {
	switch {
	case p.Generator == "":
		return FromFormat(p, where)
	case p.Format == nil && where != "":
		return nil, needsFormat(p, "--where")
	}
	narrowed, err := narrow(p.Format, where)
	return &Supply{Format: narrowed, problem: p}, err
}

// FromFormat is New for inputs whose size must be chosen, which a generator's cannot be.
func FromFormat(p *harness.Problem, where string) (*Supply, error) {
	switch {
	case p.Format == nil && p.Generator != "":
		return nil, needsFormat(p, "--max")
	case p.Format == nil:
		return nil, fmt.Errorf("%s %w; describe them in %s, or name a generator in %s", p.Name, ErrNone, formatPath(p), workspace.SettingsFile)
	}
	narrowed, err := narrow(p.Format, where)
	if err != nil {
		return nil, err
	}
	generator, err := gen.New(narrowed)
	return &Supply{Format: narrowed, problem: p, generator: generator}, err
}

// Scalable reports whether inputs follow a request's sizes, and not only its seed.
func (s *Supply) Scalable() bool { return s.generator != nil }

func narrow(whole *format.Spec, where string) (*format.Spec, error) {
	if where == "" {
		return whole, nil
	}
	return whole.Where(where)
}

func needsFormat(p *harness.Problem, flag string) error {
	return fmt.Errorf("%s needs %s, since the generator takes only a seed; describe the input there, or leave %[1]s out", flag, formatPath(p))
}

func formatPath(p *harness.Problem) string { return filepath.Join(p.Dir, workspace.FormatFile) }
