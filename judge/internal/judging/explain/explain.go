// Package explain traces a failing case to the sub-case that makes it fail.
//
// It cuts the input and the expected output into T parts, and runs the program
// on selections of them. Nothing is claimed that a run has not shown.
package explain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	budgetFactor = 30       // times the time limit
	maxCaseSize  = 32 << 20 // input and answer together, since both are held in memory
	maxOutput    = 16 << 20 // kept of any one run
)

// Failure is a case that a program failed.
type Failure struct {
	Runner  *runner.Runner
	Job     runner.Job
	Format  *format.Spec // may be nil
	Input   casefile.Data
	Answer  casefile.Data
	Verdict verdict.Verdict
	// Reference, if set, builds a solution that is believed right. It is trusted only if it passes the case.
	Reference func(context.Context) (runner.Job, error)
}

// A doubt is a reason to claim nothing. It never quotes the case.
type doubt string

func (d doubt) Error() string { return string(d) }

const (
	errNoCount    doubt = "the input does not begin with a count of sub-cases"
	errNoCuts     doubt = "the input cannot be cut into sub-cases with certainty; a format.txt would say how"
	errNoAnswers  doubt = "the expected output cannot be cut into sub-cases with certainty"
	errUnsteady   doubt = "the program does not fail the same way each time"
	errRunOn      doubt = "sub-cases pass alone, but their outputs run together; is a line break missing?"
	errTooLarge   doubt = "the case is over 32 MiB"
	errUnjudgable doubt = "a smaller file could not be judged"
)

// A finding is a sub-case, or else a note on why no single one is to blame.
type finding struct {
	subCase *verdict.SubCase
	note    string
	weak    bool // under its cut, the sub-cases around it are wrong too
}

// Explain returns the failing sub-case, or else a note that says what it found or why it cannot tell.
// It returns neither for a problem whose format has no sub-cases.
func Explain(ctx context.Context, failure Failure) (*verdict.SubCase, string) {
	if failure.Format != nil && !failure.Format.HasCases() {
		return nil, ""
	}
	// A little is held back for stopping the last run.
	budget := budgetFactor * failure.Job.TimeLimit
	ctx, cancel := context.WithTimeout(ctx, budget-budget/20)
	defer cancel()

	e := &explainer{Failure: failure, program: failure.Runner.NewWorker(failure.Job)}
	defer e.close()
	found, err := e.explain(ctx)
	switch {
	case err == nil:
		return found.subCase, found.note
	case errors.Is(err, errRunOn):
		return nil, err.Error()
	case e.onset > 0 && errors.Is(err, errNoCuts):
		return nil, fmt.Sprintf("the failure begins when the count on the first line is set to %d, but %v", e.onset, err)
	case ctx.Err() != nil:
		err = fmt.Errorf("the time for searching ran out, at %d times the time limit", budgetFactor)
	}
	return nil, "cannot tell which sub-case fails: " + err.Error()
}

// explainer holds what all ways of cutting one case share.
type explainer struct {
	Failure
	program   *runner.Worker
	reference *runner.Worker // nil unless it passes the case

	count           int
	body            []byte // the input after its count
	expected        []byte
	referenceOutput []byte
	onset           int // the least count at which the whole input crashes, if that was seen
}

func (e *explainer) close() {
	e.program.Close()
	if e.reference != nil {
		e.reference.Close()
	}
}

func (e *explainer) explain(ctx context.Context) (finding, error) {
	if e.Input.Size()+e.Answer.Size() > maxCaseSize {
		return finding{}, errTooLarge
	}
	input, err := e.Input.Read(e.Job.Check.Verbatim())
	if err != nil {
		return finding{}, err
	}
	if e.expected, err = e.Answer.Read(e.Job.Check.Verbatim()); err != nil {
		return finding{}, err
	}
	header, body, _ := bytes.Cut(bytes.TrimLeft(input, whiteSpace), []byte("\n"))
	if e.count, err = strconv.Atoi(string(bytes.TrimSpace(header))); err != nil || e.count < 1 {
		return finding{}, errNoCount
	}
	if e.body = body; e.count > len(lineStarts(body)) {
		return finding{}, errNoCount
	}
	e.enlistReference(ctx)

	if stated, ok := e.statedLayout(input); ok {
		return e.search(ctx, stated)
	}
	return e.infer(ctx)
}

// enlistReference sets e.reference, if there is one that is another program and passes the case.
func (e *explainer) enlistReference(ctx context.Context) {
	if e.Reference == nil || e.count == 1 {
		return
	}
	job, err := e.Reference(ctx)
	if err != nil || job.Program.Key == e.Job.Program.Key {
		return
	}
	worker := e.Runner.NewWorker(job)
	result := worker.Judge(ctx, runner.Test{Input: e.Input, Answer: e.Answer, Keep: maxOutput, Clock: runner.ClockFor(job.TimeLimit)})
	if result.Verdict != verdict.AC {
		worker.Close()
		return
	}
	e.reference, e.referenceOutput = worker, result.Output
}
