// Package add brings new cases into a problem: all of them, checked and with their answers, or none.
package add

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// Request is what `judge add` was asked to do.
type Request struct {
	// Sources are input files, folders, zips or text. With none, Solve applies to the problem's own cases.
	Sources []casefile.Data
	Answer  casefile.Data
	Name    string
	Hidden  bool
	Solve   bool
	Force   bool

	Progress func(status string)
}

// A candidate is a case that is about to be added.
type candidate struct {
	casefile.Entry
	origin   string // the input, as the user knows it
	hidden   bool   // it comes from a hidden folder
	existing bool   // the case is there already, and only its answer is to be written
}

// Add carries out the request, and returns the names of the cases that it wrote.
func Add(ctx context.Context, problem *harness.Problem, request Request) ([]string, error) {
	sources := sourceReader{problem: problem, request: request}
	defer sources.close()
	candidates, err := sources.read()
	if err != nil || len(candidates) == 0 {
		return nil, err
	}
	if err := checkCandidates(ctx, problem, request, candidates); err != nil {
		return nil, fmt.Errorf("%w\nnothing was added", err)
	}
	if request.Solve {
		answers, err := tempdir.Make("", "judge-answers-")
		if err != nil {
			return nil, fmt.Errorf("no room for the answers: %w; set TMPDIR to a writable folder", err)
		}
		defer os.RemoveAll(answers)
		if err := solve(ctx, problem, candidates, answers, request.Progress); err != nil {
			return nil, fmt.Errorf("%w\nnothing was added", err)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var names []string
	for _, c := range candidates {
		names = append(names, c.Name)
	}
	return names, casefile.Store(problem.Stored.CasesDir, entries(candidates), request.Force)
}

func entries(candidates []candidate) []casefile.Entry {
	var entries []casefile.Entry
	for _, c := range candidates {
		if c.existing {
			c.Input = casefile.Data{}
		}
		entries = append(entries, c.Entry)
	}
	return entries
}

// checkCandidates finds the mistakes that show before any solving: a taken name, an invalid input, a missing answer.
func checkCandidates(ctx context.Context, problem *harness.Problem, request Request, candidates []candidate) error {
	if err := casefile.CheckStore(problem.Stored.CasesDir, entries(candidates), request.Force); err != nil {
		return err
	}
	tools := inputs.NewTools(problem)
	defer tools.Close()
	for _, c := range candidates {
		request.Progress("checking " + c.Name)
		content, err := c.Input.Read(problem.Terms.Check.Verbatim())
		if err != nil {
			return err
		}
		if len(content) == 0 && c.Input.Path == "" {
			return errors.New("the input is empty: nothing came from stdin")
		}
		hidden, group := casefile.HiddenGroup(c.Name)
		if err := tools.Validate(ctx, inputs.Input{File: c.origin, Text: content, Group: group, Hidden: hidden}); err != nil {
			return err
		}
	}
	i := slices.IndexFunc(candidates, func(c candidate) bool { return c.Answer.Missing() })
	if i >= 0 && !request.Solve && problem.NeedsAnswers() {
		return fmt.Errorf("%s has no expected output; give it with --answer FILE, or have the reference write it with --solve", candidates[i].origin)
	}
	return nil
}
