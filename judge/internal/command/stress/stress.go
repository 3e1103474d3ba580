// Package stress searches fresh inputs for one on which a program fails or differs from the oracle.
package stress

import (
	"context"
	"fmt"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// Test is a program and the oracle that it is tested against, both built.
type Test struct {
	Program *runner.Job
	Oracle  *runner.Job // nil if there is none, so that only crashes and broken limits can be found
	Problem *harness.Problem
	Draft   *harness.Draft // nil unless the inputs are guessed

	source *inputs.Source
	code   build.Source // of Program
}

// New builds the two programs. If oracle is "", the problem supplies one if it can.
// The inputs also meet the constraints in where.
func New(ctx context.Context, p *harness.Problem, program, oracle, where string) (*Test, error) {
	source, err := inputs.NewSource(ctx, p, inputs.Scope{Where: where})
	if err != nil {
		return nil, err
	}
	code, err := p.Harness.Locate(ctx, p.Stored, program)
	code = p.Harness.UnderTest(code)
	job, err := p.PrepareOwn(ctx, &harness.OwnProgram{Name: program, Source: code, Missing: err})
	if err != nil {
		return nil, err
	}
	t := &Test{Program: job, Problem: p, Draft: source.Draft, source: source, code: code}
	if oracle != "" {
		t.Oracle, err = p.Prepare(ctx, oracle)
	} else {
		t.Oracle, err = p.Trusted(ctx, harness.OracleFirst, job)
	}
	switch {
	case err != nil:
		return nil, harness.OracleError(err)
	case t.Oracle != nil:
		p.WarnIfWrong(ctx, t.Oracle)
	case p.Own.Stub != nil:
		p.Harness.Warn(p.Own.Stub.Error())
	case p.Own.Undecided != nil:
		p.Harness.Warn(p.Own.Undecided.Error())
	}
	return t, nil
}

// Run searches for the given time, and returns the failure or nil. It is an error if no input could be tried.
// A failure that was found before ctx ended comes with the error of ctx.
func (t *Test) Run(ctx context.Context, seed uint64, duration time.Duration, progress search.Progress) (search.Tally, *verdict.Counterexample, error) {
	h := t.Problem.Harness
	s := search.Search{Runner: h.Runner, Source: t.source, NewJudge: t.newJudge, Seed: seed, For: duration, Progress: progress, Warn: h.Warn}
	tally, found, err := s.Run(ctx)
	switch {
	case found != nil:
		return tally, found.Counterexample(), err
	case err != nil:
	case tally.SubCases == 0 && tally.TooLarge > 0:
		err = fmt.Errorf("nothing was tried: every input was too large for the oracle %s; narrow them with --where, or give it more time with -t", t.Oracle.Name)
		if t.Draft != nil {
			err = fmt.Errorf("%w\nthe inputs are guessed; if they are not valid, %s", err, t.Draft.HowToCorrect())
		}
	case tally.SubCases == 0:
		err = fmt.Errorf("nothing was tried in %s; give more time with --for", duration)
	}
	return tally, nil, err
}

// Diagnose runs the program's debug build on a counterexample, and adds to that the fault that it finds.
// It is otherwise like harness.Problem.Diagnose.
func (t *Test) Diagnose(ctx context.Context, c *verdict.Counterexample, began func()) *harness.Diagnosis {
	if !harness.IsDiagnosable(c.Verdict) {
		return nil
	}
	return t.Problem.Diagnose(ctx, t.code, runner.TestOf(c, ""), &c.Evidence, began)
}

// Save stores a counterexample as a case, and returns its name. If it cannot, it warns the user and returns "".
func (t *Test) Save(c *verdict.Counterexample) string {
	if c.Answer == verdict.NoAnswer {
		t.Problem.Harness.Warn("nothing was saved: no oracle gives this input's answer; name one with --oracle, or take the input from --json")
		return ""
	}
	return t.Problem.Save(c)
}

// oracleJudge checks a program against the oracle's answers.
// With no oracle, the program need only end well and satisfy the checker or interactor.
type oracleJudge struct {
	program, oracle *search.ProgramRunner
	guessed         bool // the inputs may not be valid
}

func (t *Test) newJudge() search.Judge {
	r := t.Problem.Harness.Runner
	j := oracleJudge{program: search.NewProgramRunner(r, t.Program), guessed: t.Draft != nil}
	if t.Oracle != nil {
		j.oracle = search.NewProgramRunner(r, t.Oracle)
	}
	return j
}

func (j oracleJudge) Close() {
	j.program.Close()
	if j.oracle != nil {
		j.oracle.Close()
	}
}

func (j oracleJudge) Try(ctx context.Context, a search.Attempt) (search.Outcome, error) {
	if j.oracle == nil {
		outcome := j.program.Run(ctx, a)
		if outcome.Verdict == verdict.AC && j.program.Checker != nil {
			// A checker must be given an answer, and the program's own output is the only one there is.
			outcome = j.program.RunAndCheck(ctx, a, outcome)
			outcome.AnsweredBy, outcome.Expected = nil, nil
		}
		return outcome, outcome.Err()
	}
	outcome := j.oracle.Answer(ctx, a)
	switch {
	case outcome.Verdict.Rejected() && j.guessed:
		return outcome, fmt.Errorf("the oracle %s got %s: %s", j.oracle.Name, outcome.Verdict, outcome.Describe())
	case outcome.Verdict.Rejected():
		return outcome, fmt.Errorf("the oracle %s fails on a valid input, with %s: %s\nfix it, or keep to the inputs that it can take with --where",
			j.oracle.Name, outcome.Verdict, outcome.Describe())
	case outcome.Verdict == verdict.AC:
		outcome = j.program.RunAndCheck(ctx, a, outcome)
	}
	return outcome, outcome.Err()
}
