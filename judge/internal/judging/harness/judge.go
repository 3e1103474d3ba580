package harness

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cpjudge/judge/internal/build"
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
	Workers  int // 0 means all that the Runner has
	Explain  bool
	Save     bool // keep the explained sub-case as a case

	// Recall, if set, is asked for the results that need not be judged again.
	Recall func(runner.Job) Record
	// Judged, if set, gets each new result as it may be shown, in order.
	Judged func(verdict.Case)
	// Explaining, if set, is told when the search for a case's failing sub-case begins.
	Explaining func(name string)
}

// Record keeps one job's results from one command to the next.
type Record interface {
	Get(casefile.Case) (verdict.Case, bool)
	Put(verdict.Case)
}

// Judge builds and judges a submission. Whatever goes wrong is in the result,
// from which hidden data is gone unless the user asked to see it.
func (p *Problem) Judge(ctx context.Context, submission Submission, plan Plan) verdict.Run {
	if plan.Cases == nil {
		plan.Cases = p.Cases
	}
	run := verdict.Run{Problem: p.Name, Submission: submission.Name, TimeLimit: p.TimeLimit}
	var isolation proc.Isolation
	if job, err := p.jobFor(ctx, submission); err != nil {
		run.Verdict, run.Message = blame(err), err.Error()
		run.Cases = merge(plan.Cases, nil)
	} else {
		run.TimeLimit = job.TimeLimit
		run.Cases, isolation = p.judgeCases(ctx, job, plan)
		run.Verdict = verdict.Overall(run.Cases)
		if i := verdict.FirstRejected(run.Cases); i >= 0 && plan.Explain {
			p.explain(ctx, job, plan, plan.Cases[i], &run.Cases[i])
		}
	}
	if ctx.Err() != nil {
		run.Verdict, run.Message = verdict.JE, "interrupted"
	}

	if len(p.Groups) == 0 {
		run.Score, _ = verdict.Score(nil, run.Cases)
	} else {
		run.Score, run.Groups = verdict.Score(p.Groups, merge(p.Cases, run.Cases))
	}
	if submission.Command != "" {
		isolation = proc.None
	} else if isolation == "" {
		isolation = p.Isolation()
	}
	run.Isolation = string(isolation)
	for i, c := range run.Cases {
		run.Cases[i] = p.Shown(c)
	}
	return run
}

func (p *Problem) jobFor(ctx context.Context, submission Submission) (runner.Job, error) {
	var program *build.Program
	var err error
	if submission.Command != "" {
		program, err = build.Shell(submission.Command)
	} else {
		program, err = p.Build(ctx, submission.Source)
	}
	if err != nil {
		return runner.Job{}, err
	}
	return p.Job(ctx, program)
}

func blame(buildErr error) verdict.Verdict {
	if _, ok := errors.AsType[*build.CompileError](buildErr); ok {
		return verdict.CE
	}
	return verdict.JE
}

func (p *Problem) judgeCases(ctx context.Context, job runner.Job, plan Plan) ([]verdict.Case, proc.Isolation) {
	batch := runner.Batch{Job: job, Cases: plan.Cases, FailFast: plan.FailFast, Workers: plan.Workers}
	var record Record
	var recalled []verdict.Case
	if plan.Recall != nil {
		record = plan.Recall(job)
		batch.Cases = slices.DeleteFunc(slices.Clone(plan.Cases), func(c casefile.Case) bool {
			result, ok := record.Get(c)
			if ok {
				recalled = append(recalled, result)
			}
			return ok
		})
	}
	batch.Judged = func(c verdict.Case) {
		if record != nil {
			record.Put(c)
		}
		if plan.Judged != nil && ctx.Err() == nil {
			plan.Judged(p.Shown(c))
		}
	}
	results, isolation := p.Runner.JudgeAll(ctx, batch)
	return merge(plan.Cases, append(results, recalled...)), isolation
}

// merge returns a result for each case, in order: its own among results, or Skip.
func merge(cases []casefile.Case, results []verdict.Case) []verdict.Case {
	byName := make(map[string]verdict.Case, len(results))
	for _, result := range results {
		byName[result.Name] = result
	}
	merged := make([]verdict.Case, len(cases))
	for i, c := range cases {
		merged[i] = cmp.Or(byName[c.Name], runner.Skipped(c))
	}
	return merged
}

// Shown is the one place where hidden data is removed.
func (h *Harness) Shown(c verdict.Case) verdict.Case {
	if h.Reveal {
		return c
	}
	return verdict.Disclosure{}.Apply(c)
}
