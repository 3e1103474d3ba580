package inputs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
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
	Data   casefile.Data
	Case   string // the name of the case that it is or will be, which gives its group; "" for a generated input
	Hidden bool
}

// Tools runs a problem's validator and generators. It serves one goroutine, and must be closed.
type Tools struct {
	problem       *harness.Problem
	started       map[*harness.OwnProgram]*runner.Tool
	validatorCall func(caseName string) runner.ToolCall
}

// NewTools returns the Tools of p. Each program is built when it is first needed.
func NewTools(p *harness.Problem) *Tools {
	return &Tools{problem: p, started: map[*harness.OwnProgram]*runner.Tool{}, validatorCall: p.ValidatorCalls()}
}

// Close ends the programs that were started.
func (t *Tools) Close() {
	for _, tool := range t.started {
		tool.Close()
	}
}

// Validate checks an input against format.txt and the validator, cleaned as it would be for a solution.
// It returns an *InvalidError for a bad input. Any other error is the problem's own failure.
func (t *Tools) Validate(ctx context.Context, input Input) error {
	if err := t.checkFormat(input); err != nil {
		return err
	}
	return t.runValidator(ctx, input)
}

// checkFormat is Validate without the validator.
func (t *Tools) checkFormat(input Input) error {
	if t.problem.Format == nil {
		return nil
	}
	return t.asInvalid(input, input.Data.Scan(false, func(content io.Reader) error {
		return t.problem.Format.Group(casefile.GroupOf(input.Case)).ValidateStream(input.File, content)
	}))
}

// ValidateWithin is Validate for an input in memory that must obey spec, which narrows the format of its group.
// It also counts the sub-cases. Without a format, spec is nil and the count is 0.
func (t *Tools) ValidateWithin(ctx context.Context, input Input, spec *format.Spec) (subCases int, err error) {
	if spec != nil {
		err := spec.Visit(input.File, input.Data.Bytes, func(*format.SubCaseValues) { subCases++ })
		if err != nil {
			return 0, t.asInvalid(input, err)
		}
	}
	return subCases, t.runValidator(ctx, input)
}

// asInvalid turns the format's error about an input into an *InvalidError. It returns any other error as it is.
func (t *Tools) asInvalid(input Input, err error) error {
	invalid, ok := errors.AsType[*format.InputError](err)
	switch {
	case !ok:
		return err
	case t.problem.Disclosure.Conceals(input.Hidden):
		return &InvalidError{invalid.Redacted()}
	}
	return &InvalidError{invalid.Error()}
}

// runValidator is Validate for an input that is already known to obey format.txt.
func (t *Tools) runValidator(ctx context.Context, input Input) error {
	p := t.problem
	if p.Own.Validator == nil {
		return nil
	}
	run, err := t.callValidator(ctx, input, p.Terms.Check.Verbatim())
	switch {
	case err != nil:
		return err
	case run.Failure != "":
		return fmt.Errorf("the validator %s %s", p.Own.Validator.Name, run.Failure)
	case p.Terms.Protocol.Valid(run.Status):
		return nil
	}
	if err := t.started[p.Own.Validator].ToolchainFault(ctx); err != nil {
		return fmt.Errorf("cannot run the validator: %w", err)
	}
	return &InvalidError{fmt.Sprintf("%s: the validator rejects it (exit status %d)%s", input.File, run.Status, t.quoteValidator(run, input))}
}

// CheckUncleaned returns a warning if the validator accepts a valid input only because it was cleaned, and else "".
// Such a file does no harm here, but another judge would use it as it is.
func (t *Tools) CheckUncleaned(ctx context.Context, input Input) (warning string, err error) {
	p := t.problem
	if p.Own.Validator == nil || p.Terms.Check.Verbatim() {
		return "", nil
	}
	var traits []string
	err = input.Data.Scan(true, func(content io.Reader) (err error) {
		traits, err = text.Changes(content)
		return err
	})
	if err != nil || len(traits) == 0 {
		return "", err
	}
	run, err := t.callValidator(ctx, input, true)
	if err != nil || run.Failure == "" && p.Terms.Protocol.Valid(run.Status) {
		return "", err
	}
	const wording = "%s has %s; the judge cleans that up, but convert the file before you use it elsewhere, since the validator rejects it as it is%s"
	return fmt.Sprintf(wording, input.File, strings.Join(traits, " and "), t.quoteValidator(run, input)), nil
}

// quoteValidator returns what the validator said of an input, after a colon, or "" if it is silent or may not be quoted.
func (t *Tools) quoteValidator(run runner.ToolRun, input Input) string {
	said := strings.TrimSpace(run.Stderr + string(run.Stdout))
	if said == "" || t.problem.Disclosure.Conceals(input.Hidden) {
		return ""
	}
	return ": " + text.Excerpt(said, 8, 200)
}

// BuildValidator builds the validator, if there is one, ahead of its first use.
func (t *Tools) BuildValidator(ctx context.Context) error {
	if t.problem.Own.Validator == nil {
		return nil
	}
	_, err := t.tool(ctx, "validator", t.problem.Own.Validator)
	return err
}

func (t *Tools) callValidator(ctx context.Context, input Input, verbatim bool) (run runner.ToolRun, err error) {
	validator, err := t.tool(ctx, "validator", t.problem.Own.Validator)
	if err != nil {
		return run, err
	}
	err = input.Data.Scan(verbatim, func(content io.Reader) (err error) {
		call := t.validatorCall(input.Case)
		call.Stdin = content
		run, err = validator.Call(ctx, call)
		return err
	})
	return run, err
}

// Generate returns the generator's output for a seed, cleaned like a case file. Its errors are like those of Validate.
func (t *Tools) Generate(ctx context.Context, seed uint64) (Input, error) {
	input, err := t.runForSeed(ctx, seed)
	if err != nil {
		return input, err
	}
	return input, t.Validate(ctx, input)
}

func (t *Tools) runForSeed(ctx context.Context, seed uint64) (Input, error) {
	word := strconv.FormatUint(seed, 10)
	return t.Run(ctx, t.problem.Own.Generator, []string{word}, "seed "+word)
}

// Run returns the output of any generator, cleaned like a case file but not validated.
// purpose tells this call from others in a message, as "seed 7" does.
func (t *Tools) Run(ctx context.Context, own *harness.OwnProgram, args []string, purpose string) (Input, error) {
	generator, err := t.tool(ctx, "generator", own)
	if err != nil {
		return Input{}, err
	}
	run, err := generator.Call(ctx, runner.ToolCall{Args: args})
	switch {
	case err != nil:
		return Input{}, err
	case run.Failure != "":
		return Input{}, fmt.Errorf("the generator %s %s for %s", own.Name, run.Failure, purpose)
	case run.Status != 0:
		return Input{}, fmt.Errorf("the generator %s exited with status %d for %s:\n%s", own.Name, run.Status, purpose, text.Excerpt(run.Stderr, 12, 200))
	}
	content, err := casefile.Bytes(run.Stdout).Read(t.problem.Terms.Check.Verbatim())
	return Input{File: fmt.Sprintf("the output of %s for %s", own.Name, purpose), Data: casefile.Bytes(content)}, err
}

// tool returns a program that is ready to call, and builds it the first time.
func (t *Tools) tool(ctx context.Context, role string, own *harness.OwnProgram) (*runner.Tool, error) {
	if t.started[own] == nil {
		program, err := t.problem.Harness.BuildTool(ctx, role, own)
		if err != nil {
			return nil, err
		}
		t.started[own] = t.problem.Harness.Runner.NewTool(program)
	}
	return t.started[own], nil
}
