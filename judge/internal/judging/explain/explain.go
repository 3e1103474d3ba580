// Package explain traces a failing case to the sub-case that makes it fail.
//
// Many inputs begin with a count T, followed by T independent sub-cases. Suppose that a program adds up
// each list wrongly if it holds a negative number, and fails this case:
//
//	input    expected
//	3
//	1 2      3
//	5 -4     1
//	7 7      14
//
// Explain then takes these steps:
//
//  1. Cut the input (inputs.go) and the expected output (answers.go) into T parts each. The cut comes from format.txt,
//     or else from package layout. Where that cannot tell, it comes from watching a program read (probe.go).
//  2. Bisect for the smallest k at which a file of the first k sub-cases fails. Here k is 2 (search.go).
//  3. Run sub-case k alone, as the file "1\n5 -4\n". If that passes, the program must carry state from one sub-case
//     to the next, so find the earlier ones that k needs in order to fail. A TLE has its own search (slow.go).
//  4. Confirm any cut that is not certain (confirm.go, answers.go), because a wrongly cut file makes even a right program fail.
//     That is done by running a witness: the reference if there is one, or else the failing program itself.
//
// It reports only a small file that it has run and seen fail. In any doubt, it says that it cannot tell.
package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	budgetFactor = 30       // the whole search may take this many times the time limit
	maxCaseSize  = 32 << 20 // of the input and the answer together, since both are held in memory
	maxOutput    = 16 << 20 // how much of one run's output is kept
)

// Failure is a case that a program failed.
type Failure struct {
	Runner *runner.Runner
	Job    runner.Job
	Format *format.Spec // may be nil
	// Drafted, if set, returns the layout that the problem's statement gives, or nil. It wins if it fits the input.
	Drafted func() *format.Spec
	Cases   []casefile.Case // the problem's cases, as evidence for its layout; nothing of them is shown
	Case    string          // the failing case's name, by which the checker learns the group of every smaller file
	Input   casefile.Data
	Answer  casefile.Data
	Verdict verdict.Verdict
	// Reference, if set, builds a solution that is believed right. It is trusted only if it passes the case.
	Reference func(context.Context) (runner.Job, error)
}

// These are the reasons for naming no sub-case. They are shown to the user, so none quotes a case, which may be hidden.
var (
	errInputCut   = errors.New("the input cannot be cut into sub-cases with certainty; a format.txt would say how")
	errAnswerCut  = errors.New("the expected output cannot be cut into sub-cases with certainty")
	errUnsteady   = errors.New("the program does not fail the same way each time")
	errNoNewline  = errors.New("sub-cases pass alone, but their outputs run together; is a line break missing?")
	errTooLarge   = errors.New("the case is over 32 MiB")
	errJudgeError = errors.New("a smaller file could not be judged")
)

// A finding is the failing sub-case, or else a note on why no single one causes the failure.
type finding struct {
	subCase *verdict.SubCase
	note    string
}

// Explain returns the failing sub-case, or else a note that says what it found or why it cannot tell.
// It returns neither for a problem whose format has no sub-cases.
func Explain(ctx context.Context, failure Failure) (*verdict.SubCase, string) {
	if failure.Format != nil && !failure.Format.HasSubCases() {
		return nil, ""
	}
	budget := budgetFactor * failure.Job.TimeLimit
	ctx, cancel := context.WithTimeout(ctx, budget-budget/20) // the last twentieth is for stopping the last run
	defer cancel()

	e := &explainer{Failure: failure, program: failure.Runner.NewWorker(failure.Job)}
	defer e.program.Close()
	found, err := e.explain(ctx)
	switch {
	case err == nil:
		return found.subCase, found.note
	case errors.Is(err, errNoNewline):
		return nil, err.Error()
	case ctx.Err() != nil:
		err = fmt.Errorf("the time for searching ran out, at %d times the time limit", budgetFactor)
	}
	return nil, "cannot tell which sub-case fails: " + err.Error()
}

// explainer holds what is known about the failing case, whichever cut is being tried.
type explainer struct {
	Failure
	program   *runner.Worker // runs the program that failed
	reference *runner.Worker // nil unless there is a reference that passes the case

	failing         layout.Case
	cases           []layout.Case // the failing one, and then some others
	count           int           // T
	labels          layout.Labels
	inferred        bool // the cut does not come from format.txt
	referenceOutput []byte
	startUp         time.Duration // the least CPU time of any AC run, as an estimate of the program's start-up time

	// err is the first reason why the search under the current cut cannot tell. The steps of a search do not return
	// errors: once err is set they run no program, so they soon end, and what they return is thrown away.
	err error
}

// require gives up for this reason unless ok is true.
func (e *explainer) require(ok bool, reason error) {
	if !ok {
		e.err = cmp.Or(e.err, reason)
	}
}

// run passes test to a worker's Execute or Judge. If the search has given up, it returns a result with no verdict.
func (e *explainer) run(ctx context.Context, method func(context.Context, runner.Test) runner.Result, test runner.Test) runner.Result {
	if e.err != nil {
		return runner.Result{}
	}
	test.Case = e.Case
	result := method(ctx, test)
	e.err = ctx.Err()
	return result
}

func (e *explainer) explain(ctx context.Context) (finding, error) {
	if e.Input.Size()+e.Answer.Size() > maxCaseSize {
		return finding{}, errTooLarge
	}
	failing, err := e.read(e.Input, e.Answer)
	e.count = layout.SubCases(failing.Input)
	if err != nil || e.count == 0 {
		return finding{}, cmp.Or(err, layout.ErrNoCount)
	}
	e.failing, e.cases = failing, append([]layout.Case{failing}, e.otherCases()...)
	e.labels = layout.FindLabels(failing.Answer, e.count)
	e.reference, e.referenceOutput = e.startReference(ctx)
	if e.reference != nil {
		defer e.reference.Close()
	}
	return e.searchEachCut(ctx)
}

func (e *explainer) read(input, answer casefile.Data) (layout.Case, error) {
	inputText, inputErr := input.Read(e.Job.Check.Verbatim())
	answerText, answerErr := answer.Read(e.Job.Check.Verbatim())
	return layout.Case{Input: inputText, Answer: answerText}, cmp.Or(inputErr, answerErr)
}

// startReference returns a worker for the reference, and its output for the whole case.
// It returns nil unless the reference is another program than the one that failed, and passes the case.
func (e *explainer) startReference(ctx context.Context) (*runner.Worker, []byte) {
	if e.Reference == nil || e.count == 1 {
		return nil, nil
	}
	job, err := e.Reference(ctx)
	if err != nil || job.SameProgram(&e.Job) {
		return nil, nil
	}
	worker := e.Runner.NewWorker(job)
	result := worker.Judge(ctx, runner.Test{Input: e.Input, Answer: e.Answer, Case: e.Case, Keep: maxOutput, Clock: fullClock(worker)})
	if result.Verdict != verdict.AC {
		worker.Close()
		return nil, nil
	}
	return worker, result.Output
}

// fullClock gives a worker's program its whole time limit.
func fullClock(worker *runner.Worker) runner.Clock { return runner.ClockFor(worker.Job().TimeLimit) }

// agreed returns the finding that all of findings are. If there are none, or if they differ, it returns the error.
func agreed(findings []finding, otherwise error) (finding, error) {
	findings = slices.CompactFunc(findings, func(f, g finding) bool {
		a, b := f.subCase, g.subCase
		return a == b || a != nil && b != nil && a.Index == b.Index &&
			a.Counterexample.Input == b.Counterexample.Input && a.Counterexample.Expected == b.Counterexample.Expected
	})
	if len(findings) != 1 {
		return finding{}, otherwise
	}
	return findings[0], nil
}
