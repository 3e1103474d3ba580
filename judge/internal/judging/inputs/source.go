// Package inputs validates a problem's inputs, and makes new ones from its format.txt, its generator or a draft.
package inputs

import (
	"context"
	"fmt"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Source makes valid inputs for a problem. It serves one goroutine, and must be closed once it has been used.
type Source struct {
	// Format is the problem's, with the constraints of the Scope added. It is nil if there is only a generator.
	Format *format.Spec
	// Draft is nil unless Format comes from a draft. If it does, an input may not be valid after all.
	Draft *harness.Draft
	// Case is a name for the inputs that tells the validator and the checker their group. It is "" outside any.
	Case string

	problem   *harness.Problem
	scope     Scope
	generator *gen.Generator // nil if the problem's generator program is used instead
	tools     *Tools
}

// Scope says which of a problem's valid inputs are wanted. The zero Scope is all of them.
type Scope struct {
	Group string // the inputs must be valid in this group
	Where string // and meet these constraints
	// Maximal inputs always come from the format, since a generator cannot be asked for a size.
	Maximal bool
}

// NewSource returns a Source of the inputs in a scope. They come from the problem's generator if it has one, and else
// from its format or a draft. It warns if the problem's own cases show that these cannot be all the valid inputs.
func NewSource(ctx context.Context, p *harness.Problem, scope Scope) (*Source, error) {
	warnOfRejectedCase(ctx, p)
	s := &Source{Format: p.Format, Case: casefile.NameInGroup(scope.Group), problem: p, scope: scope, tools: NewTools(p)}
	const needsFormat = "%s needs %s, since the generator takes only a seed; %s, or leave %[1]s out"
	var err error
	switch path := p.Stored.Path(workspace.FormatFile); {
	case p.NeedsDraft():
		s.Draft, err = p.Draft(casefile.Data{})
		if err != nil {
			return nil, fmt.Errorf("%s has no way to make inputs: %s cannot be drafted, and there is no generator:\n%w", p.Name, path, err)
		}
		s.Format = s.Draft.Spec
	case p.Format == nil && scope.Maximal:
		return nil, fmt.Errorf(needsFormat, "--max", path, p.Stored.HowToGetFormat())
	case p.Format == nil && scope.Where != "":
		return nil, fmt.Errorf(needsFormat, "--where", path, p.Stored.HowToGetFormat())
	}
	if s.Format != nil {
		s.Format = s.Format.Group(scope.Group)
	}
	if scope.Where != "" {
		s.Format, err = s.Format.WhereFrom(p.WhereSource, scope.Where)
		if err != nil {
			return nil, s.withDraftNames(err)
		}
		p.Harness.WarnAbout(s.Format)
	}
	if scope.Maximal || p.Own.Generator == nil {
		s.generator, err = gen.New(s.Format)
		if err != nil {
			return nil, s.withDraftAdvice(err)
		}
	}
	return s, nil
}

// warnOfRejectedCase names the first of the quick cases that format.txt or the validator rejects.
// A validator that fails is left for the first draw to report.
func warnOfRejectedCase(ctx context.Context, p *harness.Problem) {
	tools := NewTools(p)
	defer tools.Close()
	for _, c := range p.QuickCases() {
		err := tools.Validate(ctx, Input{File: c.Input, Data: casefile.File(c.Input), Case: c.Name, Hidden: c.Hidden})
		if IsInvalid(err) {
			p.Harness.Warn(fmt.Sprintf("the case %s is not valid by the problem's own rules, so no input like it will be made; correct the rules or the case:\n%v", c.Name, err))
		}
		if err != nil {
			return
		}
	}
}

// outOfScope is the error for an input from the generator that the Scope turned down.
func (s *Source) outOfScope(cause error) error {
	remedy := "have the generator make such inputs"
	if s.scope.Group != "" {
		remedy = "have the generator make some inputs that are valid in the group " + s.scope.Group
	}
	if s.scope.Where != "" {
		remedy = "loosen " + s.problem.WhereSource + ", or " + remedy
	}
	return fmt.Errorf("%w: %w\n%s", ErrRejected, cause, remedy)
}

// withDraftNames adds the draft's names, if there is a draft, to an error in --where. The user has not seen them yet.
func (s *Source) withDraftNames(err error) error {
	if s.Draft == nil {
		return err
	}
	return fmt.Errorf("%w\nwith no format yet, --where takes the names of the draft: %s; `%s` shows what they stand for", err, s.Draft.Names(), s.Draft.Command())
}

// withDraftAdvice adds what to do about the draft, if there is one, to an error which says that no input meets the constraints.
func (s *Source) withDraftAdvice(err error) error {
	if s.Draft == nil {
		return err
	}
	advice := "the format is only a draft"
	if hasWhere := s.Format != s.Draft.Spec; hasWhere {
		advice = "--where can only narrow the draft"
	}
	advice += "; to change that, " + s.Draft.HowToCorrect()
	if s.Draft.Statement == "" {
		advice += "\nor, for the true bounds, " + s.Draft.HowToWiden()
	}
	return fmt.Errorf("%w\n%s", err, advice)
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
