package harness

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
)

// InvalidInput is the error for an input that breaks the problem's rules.
// For a hidden input it quotes nothing, unless the user asked to see.
type InvalidInput struct{ Message string }

func (e *InvalidInput) Error() string { return e.Message }

// Input is an input to validate.
type Input struct {
	File   string // for messages
	Text   []byte
	Group  string
	Hidden bool
}

// Inputs checks inputs against format.txt and the validator, and runs the generator.
// It serves one goroutine, and must be closed.
type Inputs struct {
	problem   *Problem
	validator *runner.Tool
	generator *runner.Tool
}

// NewInputs returns an Inputs. It builds each program when it is first needed.
func (p *Problem) NewInputs() *Inputs { return &Inputs{problem: p} }

// Close ends the programs that were started.
func (in *Inputs) Close() {
	for _, tool := range []*runner.Tool{in.validator, in.generator} {
		if tool != nil {
			tool.Close()
		}
	}
}

// Validate returns an *InvalidInput for a bad input. Any other error is the problem's own failure.
func (in *Inputs) Validate(ctx context.Context, input Input) error {
	p := in.problem
	if p.Format != nil {
		err := p.Format.Group(input.Group).Validate(input.File, text.CleanBytes(input.Text))
		if invalid, ok := errors.AsType[*format.InputError](err); ok && input.Hidden && !p.Reveal {
			return &InvalidInput{invalid.Redacted()}
		} else if err != nil {
			return &InvalidInput{err.Error()}
		}
	}
	return in.AskValidator(ctx, input)
}

// AskValidator is Validate without format.txt, for an input that is known to obey it.
func (in *Inputs) AskValidator(ctx context.Context, input Input) error {
	p := in.problem
	if p.Validator == "" {
		return nil
	}
	run, err := in.call(ctx, &in.validator, "validator", p.Validator, input.Text, p.Protocol.ValidatorArgs(input.Group))
	if err != nil || p.Protocol.Valid(run.Status) {
		return err
	}
	message := fmt.Sprintf("%s: the validator rejects it (exit status %d)", input.File, run.Status)
	if said := strings.TrimSpace(run.Stderr + string(run.Stdout)); said != "" && (!input.Hidden || p.Reveal) {
		message += ": " + text.Excerpt(said, 8, 200)
	}
	return &InvalidInput{message}
}

// Generate returns the generator's output for a seed, read like a case file. It does not validate it.
func (in *Inputs) Generate(ctx context.Context, seed uint64) (Input, error) {
	p := in.problem
	run, err := in.call(ctx, &in.generator, "generator", p.Generator, nil, []string{strconv.FormatUint(seed, 10)})
	if err != nil {
		return Input{}, err
	}
	if run.Status != 0 {
		return Input{}, fmt.Errorf("the generator %s exited with status %d for seed %d:\n%s", p.Generator, run.Status, seed, text.Excerpt(run.Stderr, 12, 200))
	}
	content, err := casefile.Bytes(run.Stdout).Read(p.Verbatim())
	return Input{File: fmt.Sprintf("the output of %s for seed %d", p.Generator, seed), Text: content}, err
}

func (in *Inputs) call(ctx context.Context, tool **runner.Tool, role, path string, stdin []byte, args []string) (runner.ToolRun, error) {
	if *tool == nil {
		program, err := in.problem.tool(ctx, role, path)
		if err != nil {
			return runner.ToolRun{}, err
		}
		*tool = in.problem.Runner.NewTool(program)
	}
	run, err := (*tool).Call(ctx, casefile.Bytes(stdin), args...)
	if err == nil && run.Failure != "" {
		err = fmt.Errorf("the %s %s %s", role, path, run.Failure)
	}
	return run, err
}
