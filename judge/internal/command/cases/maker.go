package cases

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/judging/answers"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/plan"
	"cpjudge/judge/internal/problem/casefile"
)

// A maker makes the cases of one problem's plan. It keeps them in temporary files, so that only those
// that are being worked on are in memory.
type maker struct {
	problem *harness.Problem
	request Request
	solver  *answers.Solver
	dir     string // holds the inputs
	cases   []*madeCase
}

// A madeCase is a case of the plan, with what has been made of it so far.
type madeCase struct {
	plan.ListedCase
	input, answer casefile.Data
	digest        string // of the input
	subCases      int
	confirmed     bool
}

func (c *madeCase) question() answers.Question {
	return answers.Question{Case: c.Name, Input: c.input, Origin: c.Name, Hidden: true}
}

func (m *maker) close() {
	if m.solver != nil {
		m.solver.Close()
	}
	os.RemoveAll(m.dir)
}

// prepare does all but the writing, and returns how the stored cases stand to the plan.
func (m *maker) prepare(ctx context.Context) ([]casefile.Status, error) {
	if err := m.build(ctx); err != nil {
		return nil, err
	}
	if err := m.forEach(ctx, "making inputs", m.cases, m.makeInput); err != nil {
		return nil, err
	}
	m.dropNeedless()
	if err := m.forEach(ctx, "solving", m.cases, m.solve); err != nil {
		return nil, err
	}
	statuses, err := m.compare(ctx)
	if err != nil || m.request.Check {
		return statuses, err
	}
	if err := m.planned().CheckReplaceable(statuses, m.request.Force); err != nil {
		return nil, err
	}
	var changed []*madeCase
	for i, c := range m.cases {
		if statuses[i].State != casefile.Current {
			changed = append(changed, c)
		}
	}
	return statuses, m.forEach(ctx, "confirming", changed, m.confirm)
}

// build lists the cases, and builds the programs that make and answer them.
func (m *maker) build(ctx context.Context) error {
	m.request.Progress(m.problem.Name + ": building")
	m.problem.Harness.WarnAll(m.problem.ToleranceWarnings())
	listed, err := plan.Cases(ctx, m.problem)
	if err != nil {
		return err
	}
	for _, c := range listed {
		m.cases = append(m.cases, &madeCase{ListedCase: c})
	}
	m.solver, err = answers.NewSolver(ctx, m.problem)
	if err != nil {
		return err
	}
	m.solver.WarnIfFailsSample(ctx)
	m.dir, err = tempdir.Make("", "judge-cases-")
	return err
}

func (m *maker) makeInput(ctx context.Context, c *madeCase) error {
	text, subCases, err := c.ValidInput(ctx)
	if err != nil || text == nil {
		return err
	}
	c.input, c.subCases = casefile.File(filepath.Join(m.dir, filepath.FromSlash(c.Name)+".in")), subCases
	if err := casefile.Bytes(text).Save(c.input.Path, true); err != nil {
		return err
	}
	c.digest, err = casefile.Bytes(text).Digest(true)
	return err
}

// dropNeedless drops the default cases that have no input, or that repeat another of their entry and group.
// Any other repeat gets only a warning, since no entry's cases may depend on another entry.
func (m *maker) dropNeedless() {
	type inputKey struct{ group, digest string }
	latest := map[inputKey]*madeCase{}
	var kept []*madeCase
	for _, c := range m.cases {
		_, group := casefile.HiddenGroup(c.Name)
		key := inputKey{group, c.digest}
		twin := latest[key]
		if c.input.Missing() || twin != nil && twin.Origin == c.Origin && c.Origin.Default {
			continue
		}
		if twin != nil {
			c.Origin.Warn("%s has the same input as %s; change or remove an entry, or lower its count", c.Name, twin.Name)
		}
		latest[key], kept = c, append(kept, c)
	}
	m.cases = kept
}

func (m *maker) solve(ctx context.Context, c *madeCase) error {
	answer, err := m.solver.Answer(ctx, c.question())
	if err != nil || answers.Needless(m.problem) {
		return err
	}
	c.answer = answer
	return m.solver.Review(ctx, c.question(), answer)
}

// compare leaves a case its stored answer if the checker finds that as good as the new one.
// So the files stay the same even if the reference picks another of several right answers each time.
func (m *maker) compare(ctx context.Context) ([]casefile.Status, error) {
	m.request.Progress(m.problem.Name + ": comparing")
	statuses, err := m.planned().Compare()
	if err != nil {
		return nil, err
	}
	for i, c := range m.cases {
		if stored := statuses[i].StoredAnswer; !stored.Missing() && m.solver.Interchangeable(ctx, c.question(), stored, c.answer) {
			// The answer is copied, since another judge may change the stored one before this one writes.
			if err := stored.Save(c.answer.Path, true); err != nil {
				return nil, err
			}
			statuses[i].State = casefile.Current
		}
	}
	return statuses, ctx.Err()
}

// confirm makes the checks that are worth their time only for a case that is about to be written.
func (m *maker) confirm(ctx context.Context, c *madeCase) (err error) {
	if c.Origin.Run != nil {
		warnIfUnrepeatable(ctx, c)
	}
	if !c.answer.Missing() {
		c.confirmed, err = m.solver.Confirm(ctx, c.question(), c.answer)
	}
	return err
}

func warnIfUnrepeatable(ctx context.Context, c *madeCase) {
	again, err := c.Input(ctx)
	digest, _ := casefile.Bytes(again).Digest(true) // reading from memory cannot fail
	if ctx.Err() == nil && (err != nil || digest != c.digest) {
		c.Origin.Warn("%s prints another input each time, so --check will fail; have it take all its random choices from its arguments", c.Origin.Run[0])
	}
}

func (m *maker) planned() casefile.Planned {
	planned := casefile.Planned{Dir: m.problem.Stored.CasesDir, Verbatim: m.problem.Terms.Check.Verbatim()}
	for _, c := range m.cases {
		planned.Cases = append(planned.Cases, casefile.Entry{Name: c.Name, Input: c.input, Answer: c.answer})
	}
	return planned
}

// forEach does some work on cases, on all cores. It begins none after a failure, but lets the others end,
// so that its error is always that of the first case that fails.
func (m *maker) forEach(ctx context.Context, activity string, cases []*madeCase, work func(context.Context, *madeCase) error) error {
	var group errgroup.Group
	group.SetLimit(m.problem.Harness.Runner.Jobs())
	errs := make([]error, len(cases))
	var begun atomic.Int64
	var failed atomic.Bool
	for i := 0; i < len(cases) && !failed.Load() && ctx.Err() == nil; i++ {
		group.Go(func() error {
			m.request.Progress(fmt.Sprintf("%s: %s, %d of %d: %s", m.problem.Name, activity, begun.Add(1), len(cases), cases[i].Name))
			errs[i] = work(ctx, cases[i])
			if errs[i] != nil {
				failed.Store(true)
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err(), cmp.Or(errs...))
}
