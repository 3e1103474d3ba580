package inputs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/protocol"
)

// InvalidError is the error for an input that breaks the problem's rules.
// It quotes nothing of an input that the problem's Disclosure conceals.
type InvalidError struct{ Message string }

func (e *InvalidError) Error() string { return e.Message }

// IsInvalid reports whether err is about the input, and is not a failure of the problem's tools.
func IsInvalid(err error) bool {
	_, invalid := errors.AsType[*InvalidError](err)
	return invalid
}

// Input is an input to validate.
type Input struct {
	File   string // for messages
	Text   []byte
	Group  string
	Hidden bool
}

// Tools runs a problem's validator and generator. It serves one goroutine, and must be closed.
type Tools struct {
	problem *harness.Problem
	started map[string]*runner.Tool // by role
}

// NewTools returns the Tools of p. Each program is built when it is first needed.
func NewTools(p *harness.Problem) *Tools {
	return &Tools{problem: p, started: map[string]*runner.Tool{}}
}

// Close ends the programs that were started.
func (t *Tools) Close() {
	for _, tool := range t.started {
		tool.Close()
	}
}

// Validate checks an input against format.txt and the validator.
// It returns an *InvalidError for a bad input. Any other error is the problem's own failure.
func (t *Tools) Validate(ctx context.Context, input Input) error {
	if p := t.problem; p.Format != nil {
		err := p.Format.Group(input.Group).Validate(input.File, text.CleanBytes(input.Text))
		if invalid, ok := errors.AsType[*format.InputError](err); ok && p.Disclosure.Conceals(input.Hidden) {
			return &InvalidError{invalid.Redacted()}
		} else if err != nil {
			return &InvalidError{err.Error()}
		}
	}
	return t.runValidator(ctx, input)
}

// runValidator is Validate for an input that is already known to obey format.txt.
func (t *Tools) runValidator(ctx context.Context, input Input) error {
	p := t.problem
	if p.Own.Validator == nil {
		return nil
	}
	run, err := t.call(ctx, "validator", p.Own.Validator, input.Text, p.Terms.Protocol.ValidatorArgs(protocol.Place{Group: input.Group}, protocol.Usage{}))
	if err != nil || p.Terms.Protocol.Valid(run.Status) {
		return err
	}
	message := fmt.Sprintf("%s: the validator rejects it (exit status %d)", input.File, run.Status)
	if said := strings.TrimSpace(run.Stderr + string(run.Stdout)); said != "" && !p.Disclosure.Conceals(input.Hidden) {
		message += ": " + text.Excerpt(said, 8, 200)
	}
	return &InvalidError{message}
}

// Generate returns the generator's output for a seed, cleaned like a case file. Its errors are like those of Validate.
func (t *Tools) Generate(ctx context.Context, seed uint64) (Input, error) {
	generator := t.problem.Own.Generator
	run, err := t.call(ctx, "generator", generator, nil, []string{strconv.FormatUint(seed, 10)})
	if err != nil {
		return Input{}, err
	}
	if run.Status != 0 {
		return Input{}, fmt.Errorf("the generator %s exited with status %d for seed %d:\n%s", generator.Name, run.Status, seed, text.Excerpt(run.Stderr, 12, 200))
	}
	content, err := casefile.Bytes(run.Stdout).Read(t.problem.Terms.Check.Verbatim())
	if err != nil {
		return Input{}, err
	}
	input := Input{File: fmt.Sprintf("the output of %s for seed %d", generator.Name, seed), Text: content}
	return input, t.Validate(ctx, input)
}

func (t *Tools) call(ctx context.Context, role string, own *harness.OwnProgram, stdin []byte, args []string) (runner.ToolRun, error) {
	if t.started[role] == nil {
		program, err := t.problem.Harness.BuildTool(ctx, role, own)
		if err != nil {
			return runner.ToolRun{}, err
		}
		t.started[role] = t.problem.Harness.Runner.NewTool(program)
	}
	run, err := t.started[role].Call(ctx, runner.ToolCall{Args: args, Stdin: bytes.NewReader(stdin)})
	if err == nil && run.Failure != "" {
		err = fmt.Errorf("the %s %s %s", role, own.Name, run.Failure)
	}
	return run, err
}
