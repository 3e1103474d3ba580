// Package cases makes a problem's stored cases match its plan, or says how they differ from it.
package cases

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Request is what `judge cases` was asked to do.
type Request struct {
	Check bool // compare, and write nothing
	Force bool // replace the planned cases that were edited by hand

	Progress func(status string) // must be safe for concurrent use
	Finished func(Result)        // after each problem that did not fail
	Failed   func(error)         // after each that did; nothing of it was changed
}

// Result is how one problem's cases stood to its plan. It holds no hidden data.
type Result struct {
	Problem *harness.Problem
	Cases   []Case // those of the plan, and then those that only an earlier plan had
}

// Case is one case of a Result.
type Case struct {
	Name  string
	State casefile.State // before the command
	// The rest is set for a case of the plan.
	Bytes     int64 // of the input
	SubCases  int   // 0 without a format
	Confirmed bool  // by the oracle, which is not asked under Request.Check
}

// Differs reports whether the case had to change for the folder to match the plan.
func (c Case) Differs() bool { return c.State != casefile.Current && c.State != casefile.Disowned }

// Differs reports whether any case does.
func (r Result) Differs() bool { return slices.ContainsFunc(r.Cases, Case.Differs) }

// Run carries out the request for each problem that query finds. Its error is the context's, or that of the query.
func Run(ctx context.Context, query workspace.Query, options harness.Options, request Request) error {
	selection, err := query.Find()
	if err != nil {
		return err
	}
	h, err := harness.New(selection.Workspace, options)
	if err != nil {
		return err
	}
	for _, stored := range selection.Problems {
		result, err := runOne(ctx, h, stored, request)
		request.Progress("")
		switch {
		case err == nil:
			request.Finished(result) // even after Ctrl-C, which may have come too late to stop the change
		case ctx.Err() != nil:
		case request.Check:
			request.Failed(fmt.Errorf("%w\nthe cases of %s were not checked", err, stored.Name))
		default:
			request.Failed(err)
		}
		if ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func runOne(ctx context.Context, h *harness.Harness, stored *workspace.Problem, request Request) (Result, error) {
	settingsErr := stored.ReadSettings() // the query reports only the first problem that is broken
	problem, err := h.Open(stored)
	m := &maker{problem: problem, request: request}
	defer m.close()
	var statuses []casefile.Status
	err = cmp.Or(settingsErr, err)
	if err == nil {
		statuses, err = m.prepare(ctx)
	}
	switch {
	case request.Check:
	case err != nil:
		err = fmt.Errorf("%w\nno case of %s was changed", err, stored.Name)
	default:
		request.Progress(stored.Name + ": writing")
		statuses, err = m.planned().Store(request.Force)
	}
	if err != nil {
		return Result{}, err
	}
	result := Result{Problem: problem, Cases: make([]Case, len(statuses))}
	for i, status := range statuses {
		result.Cases[i] = Case{Name: status.Name, State: status.State}
	}
	for i, made := range m.cases {
		c := &result.Cases[i]
		c.Bytes, c.SubCases, c.Confirmed = made.input.Size(), made.subCases, made.confirmed
	}
	return result, nil
}
