package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// A trial runs a package's programs on the draft, to decide the settings that the package does not state.
type trial struct {
	plan     *pack.Plan
	harness  *harness.Harness
	draft    workspace.Problem
	progress func(activity string)
	// accepted holds the run of each accepted solution that has been judged, so that none is judged twice.
	accepted map[string]verdict.Run
}

func (t trial) run(ctx context.Context) error {
	for _, step := range []func(context.Context) error{t.tryValidator, t.deriveTimeLimit, t.checkTimeMargin, t.chooseReference, t.widenExpectations} {
		if err := cmp.Or(step(ctx), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// open opens the draft. The settings are encoded and parsed again, so that they get problem.toml's checks before anything runs.
func (t trial) open() (*harness.Problem, error) {
	var err error
	t.draft.Settings, err = workspace.ParseSettings("the package's settings, as "+workspace.SettingsFile, t.plan.Encode())
	if err != nil {
		return nil, err
	}
	problem, err := t.harness.Open(&t.draft)
	if err == nil && problem.NeedsAnswers() {
		problem.Cases = slices.DeleteFunc(problem.Cases, func(c casefile.Case) bool { return c.Answer == "" })
	}
	return problem, err
}

func (t trial) judge(ctx context.Context, problem *harness.Problem, name string, plan harness.Plan, hooks harness.Hooks) verdict.Run {
	t.progress("running " + name)
	source, err := t.harness.Locate(ctx, problem.Stored, name)
	if err != nil {
		return verdict.Run{Verdict: verdict.JE, Message: err.Error()}
	}
	return problem.Judge(ctx, harness.Submission{Name: name, Source: source}, plan, hooks)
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
	tools := inputs.NewTools(problem)
	defer tools.Close()
	for _, c := range problem.Cases {
		if tools.Validate(ctx, inputs.Input{File: c.Name, Data: casefile.File(c.Input), Case: c.Name}) != nil {
			t.plan.Note("the input validator's arguments cannot be passed, and without them it fails on %s; %s is kept, but not set as validator", c.Name, t.plan.Validator)
			t.plan.Validator = ""
			return nil
		}
	}
	t.plan.Note("the input validator's arguments cannot be passed, so it checks only what it does without them")
	return nil
}

// chooseReference makes the first accepted solution that passes the reference. If none does, it takes the first
// that could not be judged here, as for want of a compiler. One that was seen to fail is never the reference.
func (t trial) chooseReference(ctx context.Context) error {
	problem, err := t.open()
	if err != nil {
		return err
	}
	var passed, unjudged, failed []string
	for _, s := range t.plan.ReferenceCandidates() {
		run, judged := t.accepted[s.Name]
		if !judged && (len(passed) > 0 || ctx.Err() != nil) {
			continue
		}
		if !judged {
			run = t.judge(ctx, problem, s.Name, harness.Plan{FailFast: true}, harness.Hooks{})
		}
		outcome := run.Verdict
		if i := verdict.FirstRejected(run.Cases); i >= 0 {
			outcome = run.Cases[i].Verdict // a JE on another case does not excuse it
		}
		switch outcome {
		case verdict.AC:
			passed = append(passed, s.Name)
		case verdict.JE:
			unjudged = append(unjudged, s.Name)
		default:
			failed = append(failed, withVerdict(s.Name, outcome))
		}
	}
	t.plan.Reference = cmp.Or(slices.Concat(passed, unjudged)...)
	if len(failed) > 0 {
		choice := "the reference is " + t.plan.Reference
		if t.plan.Reference == "" {
			choice = "the problem has no reference"
		}
		t.plan.Note("declared accepted, but not so here: %s; %s, and `judge verify` gives the causes", strings.Join(failed, ", "), choice)
	}
	if len(passed) == 0 && len(unjudged) > 0 {
		t.plan.Note("the reference, %s, is untested, since it cannot be judged here; `judge verify` gives the cause", t.plan.Reference)
	}
	return nil
}

// withVerdict names a solution in a note, as in "slow (TLE)".
func withVerdict(name string, v verdict.Verdict) string { return fmt.Sprintf("%s (%s)", name, v) }

// widenExpectations allows for two meanings of an expected verdict. A package asks that some case gets it, while
// [expect] is about the first case that fails. Take a solution declared TLE that gets WA on case 1 and TLE on case 2.
// If its authors tolerate a WA, it is expected to get either.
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
			t.plan.Expect[s.Name] = workspace.Expectation{Overall: append(slices.Clone(s.Declared), first.Verdict)}
			t.plan.Note("%s gets its declared %s on %s, but first %s on %s; [expect] allows both", s.Name, declared.Verdict, declared.Name, first.Verdict, first.Name)
		}
	}
	return nil
}

// failures returns a solution's first failing case, and its first with a declared verdict. Either may be zero.
func (t trial) failures(ctx context.Context, problem *harness.Problem, s pack.Solution) (first, declared verdict.Case) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	t.judge(ctx, problem, s.Name, harness.Plan{}, harness.Hooks{Judged: func(c verdict.Case) {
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
