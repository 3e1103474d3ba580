package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/runner"
)

// Job returns the job of judging a built program. It builds the checker and the interactor, if they are needed.
// A nil program gives a job that can check an existing output, but cannot run.
func (p *Problem) Job(ctx context.Context, name string, program *build.Program) (*runner.Job, error) {
	job := &runner.Job{Name: name, Program: program, Terms: p.Terms, Hide: p.Harness.linked}
	job.Check.Statement = p.statementForHints()
	if program != nil && program.TimeFactor > 0 {
		job.TimeLimit = time.Duration(float64(job.TimeLimit) * program.TimeFactor)
		job.MemoryLimit = program.MemoryLimit(job.MemoryLimit)
	}
	if p.Harness.options.Unchecked {
		return job, nil
	}
	var err error
	job.Checker, err = p.Harness.BuildTool(ctx, "checker", p.Own.Checker)
	if err == nil {
		job.Interactor, err = p.Harness.BuildTool(ctx, "interactor", p.Own.Interactor)
	}
	if err != nil {
		return job, err
	}
	job.CheckerUsage, job.InteractorUsage = p.usageOf("checker", p.Own.Checker), p.usageOf("interactor", p.Own.Interactor)
	return job, p.checkTestlibTools(ctx, job)
}

// Prepare finds and builds the program that the user named, and returns the job of judging it.
func (p *Problem) Prepare(ctx context.Context, name string) (*runner.Job, error) {
	source, err := p.Harness.Locate(ctx, p.Stored, name)
	return p.PrepareOwn(ctx, &OwnProgram{name, source, err})
}

// PrepareOwn is Prepare for the problem's reference or oracle.
func (p *Problem) PrepareOwn(ctx context.Context, own *OwnProgram) (*runner.Job, error) {
	if own.Missing != nil {
		return nil, own.Missing
	}
	program, err := p.Harness.Build(ctx, own.Source)
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return nil, fmt.Errorf("%s does not compile:\n%w", own.Name, err)
	} else if err != nil {
		return nil, err
	}
	return p.Job(ctx, own.Name, program)
}

// PrepareReference is Prepare for a reference that is to give answers. If that does not compile, the problem is broken
// and no submission is to blame, so the error wraps no CompileError.
func (p *Problem) PrepareReference(ctx context.Context) (*runner.Job, error) {
	job, err := p.Prepare(ctx, Ref)
	if err != nil {
		return nil, errors.New(err.Error())
	}
	return job, nil
}

// Preference says which of two programs Trusted tries first.
type Preference int

// The preferences. The oracle is the surer of the two, but may be too slow for a stored case.
const (
	OracleFirst Preference = iota
	ReferenceFirst
)

// Trusted prepares the program whose answers count as right for the programs under test: the oracle or
// the reference. It returns nil if the problem has neither, or both are skipped.
//
// The reference is skipped if it is under test itself. The oracle is right by definition, so it is
// skipped only if it is the sole program under test, which would then be compared with itself.
func (p *Problem) Trusted(ctx context.Context, preference Preference, underTest ...*runner.Job) (*runner.Job, error) {
	candidates := []*OwnProgram{p.Own.Oracle, p.Own.Reference}
	if preference == ReferenceFirst {
		slices.Reverse(candidates)
	}
	var failure error
	for _, candidate := range candidates {
		if candidate == nil || slices.ContainsFunc(underTest, func(job *runner.Job) bool { return job.Program.IsDebugBuildOf(candidate.Source) }) {
			continue
		}
		job, err := p.PrepareOwn(ctx, candidate)
		switch isOracle := candidate == p.Own.Oracle; {
		case err != nil && isOracle:
			return nil, OracleError(err)
		case err != nil:
			failure = OracleError(err)
		case !slices.ContainsFunc(underTest, job.SameProgram), isOracle && len(underTest) > 1:
			return job, nil
		}
	}
	return nil, failure
}

// OracleError rewords an error from preparing the program that gives the right answers.
// If that program does not compile, the problem is broken, so the result wraps no CompileError.
func OracleError(err error) error {
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return errors.New("the oracle " + err.Error())
	}
	return err
}
