package cases

import (
	"context"
	"os"
	"path/filepath"
	"slices"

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
	changed       bool // it is not stored as it should be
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
	if err := m.tryReference(ctx, func(c casefile.Case) bool { return !c.Hidden }); err != nil {
		return nil, err
	}
	if err := m.makeInputs(ctx); err != nil {
		return nil, err
	}
	m.dropNeedless()
	if err := m.forEachCase(ctx, "validating", m.validate); err != nil {
		return nil, err
	}
	if err := m.forEachCase(ctx, "solving", m.solve); err != nil {
		return nil, err
	}
	statuses, err := m.compare(ctx)
	if err != nil || m.request.Check {
		return statuses, err
	}
	if err := m.planned().CheckReplaceable(statuses, m.request.Force); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(m.cases, func(c *madeCase) bool { return c.changed }) {
		if err := m.tryReference(ctx, func(c casefile.Case) bool { return c.Hidden && !isPlanned(c, statuses) }); err != nil {
			return nil, err
		}
	}
	return statuses, m.forEachCase(ctx, "confirming", m.confirm)
}

// isPlanned reports whether a stored case is the plan's to replace or remove.
func isPlanned(c casefile.Case, statuses []casefile.Status) bool {
	return slices.ContainsFunc(statuses, func(s casefile.Status) bool { return s.Name == c.Name && s.State != casefile.Disowned })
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
	m.dir, err = tempdir.Make("", "judge-cases-")
	return err
}

// tryReference fails unless the reference passes each stored case that is chosen.
func (m *maker) tryReference(ctx context.Context, chosen func(casefile.Case) bool) error {
	var tasks []task
	for _, c := range m.problem.Cases {
		if chosen(c) {
			tasks = append(tasks, task{c.Name, func() error { return m.solver.MustPass(ctx, c) }})
		}
	}
	return m.runAll(ctx, "trying the reference", tasks)
}

// makeInputs gives each batch to one core. Its cases would only wait for one another on several.
func (m *maker) makeInputs(ctx context.Context) error {
	batches := map[string][]*madeCase{}
	var tasks []task
	for _, c := range m.cases {
		name := c.Batch()
		if batches[name] == nil {
			tasks = append(tasks, task{name, func() error { return m.makeBatch(ctx, batches[name]) }})
		}
		batches[name] = append(batches[name], c)
	}
	return m.runAll(ctx, "making inputs", tasks)
}

func (m *maker) makeBatch(ctx context.Context, batch []*madeCase) error {
	for _, c := range batch {
		text, err := c.Make(ctx)
		if err != nil {
			return err
		}
		if text == nil {
			continue
		}
		c.input, c.digest = casefile.File(filepath.Join(m.dir, filepath.FromSlash(c.Name)+".in")), digestOf(text)
		if err := casefile.Bytes(text).Save(c.input.Path, true); err != nil {
			return err
		}
	}
	return nil
}

func digestOf(input []byte) string {
	digest, _ := casefile.Bytes(input).Digest(true) // reading from memory cannot fail
	return digest
}

// dropNeedless drops the default cases that have no input, or that repeat another of their entry and group.
// Any other repeat gets only a warning, since no entry's cases may depend on another entry.
func (m *maker) dropNeedless() {
	type inputKey struct{ group, digest string }
	latest := map[inputKey]*madeCase{}
	var kept []*madeCase
	for _, c := range m.cases {
		key := inputKey{casefile.GroupOf(c.Name), c.digest}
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

func (m *maker) validate(ctx context.Context, c *madeCase) error {
	text, err := c.input.Read(true)
	if err != nil {
		return err
	}
	c.subCases, err = c.Validate(ctx, text)
	return err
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
		c.changed = statuses[i].State != casefile.Current
	}
	return statuses, ctx.Err()
}

// confirm asks the oracle even about a case that has not changed, since the oracle may have.
func (m *maker) confirm(ctx context.Context, c *madeCase) (err error) {
	if c.changed && c.Origin.Run != nil {
		warnIfUnrepeatable(ctx, c)
	}
	if !c.answer.Missing() {
		c.confirmed, err = m.solver.Confirm(ctx, c.question(), c.answer)
	}
	return err
}

func warnIfUnrepeatable(ctx context.Context, c *madeCase) {
	again, err := c.Input(ctx)
	if ctx.Err() == nil && (err != nil || digestOf(again) != c.digest) {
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
