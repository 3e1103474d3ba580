package importer

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// timingLimit is the time limit while the real one is being found.
const timingLimit = 30 * time.Second

// trial settles what a package leaves open, by running its programs on the draft.
type trial struct {
	plan     *pack.Problem
	harness  *harness.Harness
	draft    workspace.Problem
	progress func(activity string)
}

func (t trial) settle(ctx context.Context) error {
	for _, step := range []func(context.Context) error{t.tryValidator, t.deriveTimeLimit, t.widenExpectations} {
		if err := cmp.Or(step(ctx), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// open reads the plan's settings as problem.toml will be read, so that they are checked before anything runs.
func (t trial) open() (*harness.Problem, error) {
	var err error
	if t.draft.Settings, err = workspace.ParseSettings("the package's settings, as "+workspace.SettingsFile, t.plan.Encode()); err != nil {
		return nil, err
	}
	problem, err := t.harness.Open(&t.draft)
	if err == nil && problem.NeedsAnswers() {
		problem.Cases = slices.DeleteFunc(problem.Cases, func(c casefile.Case) bool { return c.Answer == "" })
	}
	return problem, err
}

func (t trial) judge(ctx context.Context, problem *harness.Problem, name string, plan harness.Plan) verdict.Run {
	t.progress("running " + name)
	source, err := problem.Source(ctx, name)
	if err != nil {
		return verdict.Run{Verdict: verdict.JE}
	}
	return problem.Judge(ctx, harness.Submission{Name: name, Source: source}, plan)
}

// tryValidator keeps a validator that lost its arguments only if it accepts every input without them.
func (t trial) tryValidator(ctx context.Context) error {
	if !t.plan.ValidatorLacksArgs || t.plan.Validator == "" {
		return nil
	}
	problem, err := t.open()
	if err != nil {
		return err
	}
	t.progress("running the validator")
	inputs := problem.NewInputs()
	defer inputs.Close()
	for _, c := range problem.Cases {
		content, err := casefile.File(c.Input).Read(problem.Verbatim())
		if err != nil {
			return err
		}
		if inputs.Validate(ctx, harness.Input{File: c.Name, Text: content, Group: c.Group}) != nil {
			t.plan.Note("the input validator's arguments cannot be passed, and without them it fails on %s; %s is kept, but not set as validator", c.Name, t.plan.Validator)
			t.plan.Validator = ""
			return nil
		}
	}
	t.plan.Note("the input validator's arguments cannot be passed, so it checks only what it does without them")
	return nil
}

func (t trial) deriveTimeLimit(ctx context.Context) error {
	rule := t.plan.Timing
	if rule == nil {
		return nil
	}
	problem, err := t.open()
	if err != nil {
		return err
	}
	problem.TimeLimit = timingLimit
	slowest, name := t.slowestAccepted(ctx, problem)
	if name == "" {
		t.plan.Note("the package states no time limit, and no accepted solution passes here to derive one from; assumed %g s", t.plan.TimeLimit.Seconds())
		return nil
	}
	steps := max(1, math.Ceil(slowest.Seconds()*rule.Multiplier/rule.Resolution.Seconds()))
	t.plan.TimeLimit = time.Duration(steps) * rule.Resolution
	t.plan.Note("the package states no time limit; %g s is %g times the slowest accepted run here (%s, %d ms), rounded up",
		t.plan.TimeLimit.Seconds(), rule.Multiplier, name, slowest.Milliseconds())
	return nil
}

// slowestAccepted measures time before a language's time_factor is applied.
func (t trial) slowestAccepted(ctx context.Context, problem *harness.Problem) (slowest time.Duration, name string) {
	var failed []string
	for _, s := range t.plan.Solutions {
		if !s.Accepted() || s.Untimed || ctx.Err() != nil {
			continue
		}
		run := t.judge(ctx, problem, s.Name, harness.Plan{FailFast: true})
		if run.Verdict != verdict.AC {
			failed = append(failed, s.Name+" ("+string(run.Verdict)+")")
			continue
		}
		for _, c := range run.Cases {
			if cpu := time.Duration(float64(c.CPU) * timingLimit.Seconds() / run.TimeLimit.Seconds()); cpu >= slowest {
				slowest, name = cpu, s.Name
			}
		}
	}
	if len(failed) > 0 {
		t.plan.Note("declared accepted, but not so here, and left out of the time limit: %s", strings.Join(failed, ", "))
	}
	return slowest, name
}

// widenExpectations bridges two meanings of a verdict. A package asks that some case gets it;
// [expect] is about the first case that fails. A solution that first fails in another way
// that its authors tolerate, and later as they declared, is expected to get either.
func (t trial) widenExpectations(ctx context.Context) error {
	problem, err := t.open()
	if err != nil {
		return err
	}
	for _, s := range t.plan.Solutions {
		if len(s.Tolerated) == 0 || ctx.Err() != nil {
			continue
		}
		if first, declared := t.failures(ctx, problem, s); declared.Name != "" && slices.Contains(s.Tolerated, first.Verdict) {
			t.plan.Expect[s.Name] = append(slices.Clone(s.Declared), first.Verdict)
			t.plan.Note("%s gets its declared %s on %s, but first %s on %s; [expect] allows both", s.Name, declared.Verdict, declared.Name, first.Verdict, first.Name)
		}
	}
	return nil
}

// failures returns a solution's first failing case, and its first with a declared verdict. Either may be zero.
func (t trial) failures(ctx context.Context, problem *harness.Problem, s pack.Solution) (first, declared verdict.Case) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	t.judge(ctx, problem, s.Name, harness.Plan{Judged: func(c verdict.Case) {
		if !c.Verdict.Rejected() {
			return
		}
		first = cmp.Or(first, c)
		if slices.Contains(s.Declared, c.Verdict) {
			declared = c
			stop()
		}
	}})
	return first, declared
}
