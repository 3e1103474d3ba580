package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/explain"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// Submission is what gets judged: a source, or else the user's own shell command.
type Submission struct {
	Name    string
	Source  build.Source
	Command string
}

// Plan says how to judge a submission. The zero Plan judges every case and explains nothing.
type Plan struct {
	Cases    []casefile.Case // nil means all
	FailFast bool
	Workers  int  // 0 means as many as the Runner has jobs
	Explain  bool // trace the first rejected case to its sub-case
	Save     bool // store that sub-case as a case

	// Part numbers the parts into which the cases fall. If it is set, the parts are judged one after another,
	// and FailFast skips only the rest of a rejected case's own part.
	Part func(casefile.Case) int
}

// Hooks let the caller follow a run while it goes on, and resume an earlier one. Each may be nil.
type Hooks struct {
	// Judged gets each new result, in order, with hidden data concealed.
	Judged func(verdict.Case)
	// Explaining is told when the search for a case's failing sub-case begins.
	Explaining func(name string)
	// Journal returns the place where the results of a job are kept.
	Journal func(runner.Job) Journal
}

// A Journal keeps one job's results, so that a later command need not judge those cases again.
type Journal interface {
	Get(casefile.Case) (verdict.Case, bool)
	Put(verdict.Case)
}

// Judge builds and judges a submission. Whatever goes wrong is in the result, as CE or JE.
// The result holds only what p.Disclosure allows.
func (p *Problem) Judge(ctx context.Context, submission Submission, plan Plan, hooks Hooks) verdict.Run {
	if plan.Cases == nil {
		plan.Cases = p.Cases
	}
	run := verdict.Run{Problem: p.Name, Submission: submission.Name, TimeLimit: p.Terms.TimeLimit}
	var isolation proc.Isolation
	if job, err := p.prepareSubmission(ctx, submission); err != nil {
		run.Verdict, run.Message, run.Cases = verdict.JE, err.Error(), inOrderOf(plan.Cases, nil)
		if _, ok := errors.AsType[*build.CompileError](err); ok {
			run.Verdict = verdict.CE
		}
	} else {
		run.TimeLimit = job.TimeLimit
		run.Cases, isolation = p.judgeCases(ctx, job, plan, hooks)
		run.Verdict = verdict.Overall(run.Cases)
		if i := verdict.FirstRejected(run.Cases); i >= 0 && plan.Explain {
			p.explainAndSave(ctx, job, plan.Cases[i], &run.Cases[i], plan.Save, hooks)
			if run.Cases[i].SubCase == nil {
				run.FailedInput = smallVisibleInput(plan.Cases[i])
			}
		}
		if plan.Explain {
			p.addDialogues(ctx, job, plan.Cases, run.Cases)
		}
	}
	if ctx.Err() != nil {
		run.Verdict, run.Message = verdict.JE, "interrupted"
	}

	// Cases that the plan left out count as skipped, so that a part of a group cannot earn its points.
	run.Score, run.Groups = verdict.Score(p.Groups, inOrderOf(p.Cases, run.Cases))
	if submission.Command != "" {
		isolation = proc.None
	} else if isolation == "" {
		isolation = p.Harness.Isolation()
	}
	run.Isolation = string(isolation)
	for i, c := range run.Cases {
		run.Cases[i] = p.Disclosure.Apply(c)
	}
	return run
}

func (p *Problem) prepareSubmission(ctx context.Context, submission Submission) (*runner.Job, error) {
	var program *build.Program
	var err error
	if submission.Command != "" {
		program, err = build.Shell(submission.Command)
	} else {
		program, err = p.Harness.Build(ctx, submission.Source)
	}
	if err != nil {
		return nil, err
	}
	return p.Job(ctx, submission.Name, program)
}

// judgeCases returns a result for each case of the plan: from the journal if it has one, else from running the job.
func (p *Problem) judgeCases(ctx context.Context, job *runner.Job, plan Plan, hooks Hooks) ([]verdict.Case, proc.Isolation) {
	batch := runner.Batch{Job: *job, Cases: plan.Cases, FailFast: plan.FailFast, Workers: plan.Workers}
	var journal Journal
	var results []verdict.Case
	if hooks.Journal != nil {
		journal, batch.Cases = hooks.Journal(*job), nil
		for _, c := range plan.Cases {
			if result, ok := journal.Get(c); ok {
				results = append(results, result)
			} else {
				batch.Cases = append(batch.Cases, c)
			}
		}
	}
	batch.Judged = func(c verdict.Case) {
		if journal != nil {
			journal.Put(c)
		}
		if hooks.Judged != nil && ctx.Err() == nil {
			hooks.Judged(p.Disclosure.Apply(c))
		}
	}
	var isolation proc.Isolation
	for _, part := range plan.split(batch.Cases) {
		batch.Cases = part
		judged, got := p.Harness.Runner.JudgeAll(ctx, batch)
		results, isolation = append(results, judged...), cmp.Or(isolation, got)
		if plan.FailFast && verdict.Count(judged, verdict.JE) > 0 {
			break
		}
	}
	return inOrderOf(plan.Cases, results), isolation
}

// split returns the parts of some cases, in the order of their numbers.
func (plan Plan) split(cases []casefile.Case) [][]casefile.Case {
	if plan.Part == nil {
		return [][]casefile.Case{cases}
	}
	var parts [][]casefile.Case
	for _, c := range cases {
		i := plan.Part(c)
		for len(parts) <= i {
			parts = append(parts, nil)
		}
		parts[i] = append(parts[i], c)
	}
	return parts
}

// inOrderOf returns a result for each case: the one of its name among results, or else Skip.
func inOrderOf(cases []casefile.Case, results []verdict.Case) []verdict.Case {
	byName := make(map[string]verdict.Case, len(results))
	for _, result := range results {
		byName[result.Name] = result
	}
	ordered := make([]verdict.Case, len(cases))
	for i, c := range cases {
		ordered[i] = cmp.Or(byName[c.Name], runner.Skipped(c))
	}
	return ordered
}

// Explain traces job's failure on c to a sub-case, and adds what it finds to result.
// The finding is confirmed with passing, a program believed to pass c. If that is nil, p.Trusted supplies one.
func (p *Problem) Explain(ctx context.Context, job, passing *runner.Job, c casefile.Case, result *verdict.Case) {
	var unbuilt error
	result.SubCase, result.Note = explain.Explain(ctx, explain.Failure{
		Runner:  p.Harness.Runner,
		Job:     *job,
		Format:  p.Format,
		Drafted: func() *format.Spec { return p.statedLayout(c) },
		Cases:   p.Cases,
		Case:    c.Name,
		Input:   casefile.File(c.Input),
		Answer:  casefile.File(c.Answer),
		Verdict: result.Verdict,
		Reference: func(ctx context.Context) (runner.Job, error) {
			if passing == nil {
				passing, unbuilt = p.Trusted(ctx, ReferenceFirst, job) // a broken one is as good as none
				if ctx.Err() != nil {
					unbuilt = nil
				}
			}
			if passing == nil {
				return runner.Job{}, errNoReference
			}
			return *passing, nil
		},
	})
	if result.SubCase != nil {
		result.SubCase.Counterexample.Hidden = c.Hidden
	}
	// The program may well build where it came from, so nobody there would know. The note must not quote it.
	if unbuilt != nil && (p.Own.Reference.isReceived() || p.Own.Oracle.isReceived()) {
		p.Harness.Warn(fmt.Sprintf("failures on %s are traced without its reference or oracle: %v", p.Name, unbuilt))
		result.Note = strings.TrimPrefix(result.Note+"; the worker could not build the reference, and its log says why", "; ")
	}
}

// explainAndSave is Explain for a run. With save, it also stores the sub-case as a new case.
func (p *Problem) explainAndSave(ctx context.Context, job *runner.Job, c casefile.Case, result *verdict.Case, save bool, hooks Hooks) {
	if hooks.Explaining != nil {
		hooks.Explaining(c.Name)
	}
	p.Explain(ctx, job, nil, c, result)
	if !save || ctx.Err() != nil {
		return
	}
	switch {
	case result.SubCase == nil:
		p.Harness.Warn("nothing was saved: no failing sub-case of " + c.Name + " was found")
	case result.SubCase.Counterexample.Answer == verdict.NoAnswer:
		p.Harness.Warn("nothing was saved: the expected output of the failing sub-case of " + c.Name + " is not certain")
	default:
		result.SubCase.SavedAs = p.Save(result.SubCase.Counterexample)
	}
}

// smallVisibleInput returns the escaped input of c, or "" if it is hidden or large, or cannot be read.
func smallVisibleInput(c casefile.Case) string {
	const maxSize = 2 << 10 // a whole class's runs are held in memory
	input := casefile.File(c.Input)
	if c.Hidden || input.Size() > maxSize {
		return ""
	}
	content, _ := input.Read(false)
	return text.EscapeLines(string(content))
}
