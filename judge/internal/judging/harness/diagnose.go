package harness

import (
	"context"
	"errors"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// maxDiagnosisTime bounds the run of a debug build that the user did not ask for.
const maxDiagnosisTime = 5 * time.Second

// Diagnosis is what came of running a program's debug build on an input that the program failed.
type Diagnosis struct {
	// Fault is like "a.cpp:8: signed integer overflow: ...", or "" if none was found.
	Fault string
	// Unfinished says why the debug build did not get through the input, if it found no fault and did not.
	Unfinished string
	// HasWarnings is whether the compiler warned of anything.
	HasWarnings bool
}

// IsDiagnosable reports whether a debug build may find the cause of v. It is too slow and too large to explain a broken limit.
func IsDiagnosable(v verdict.Verdict) bool { return v == verdict.WA || v == verdict.RE }

// CanDiagnose reports whether source has a debug build, and is not that build itself.
func (p *Problem) CanDiagnose(source build.Source) bool {
	return !source.Debug && p.Harness.Builder.HasDebugBuild(source)
}

// Diagnose runs the debug build of source on a test, and adds the fault that it finds to evidence.
// It first calls began, since the build takes a while. It returns nil unless CanDiagnose, or if ctx ends.
func (p *Problem) Diagnose(ctx context.Context, source build.Source, test runner.Test, evidence *verdict.Evidence, began func()) *Diagnosis {
	if !p.CanDiagnose(source) {
		return nil
	}
	began()
	source.Debug = true
	d := p.runDebugBuild(ctx, source, test)
	if ctx.Err() != nil {
		return nil
	}
	evidence.Diagnosis = d.Fault
	return d
}

func (p *Problem) runDebugBuild(ctx context.Context, source build.Source, test runner.Test) *Diagnosis {
	program, err := p.Harness.buildQuietly(ctx, source)
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return &Diagnosis{Unfinished: "it does not compile"}
	} else if err != nil {
		return &Diagnosis{Unfinished: "it cannot be built here"}
	}
	job, err := p.Job(ctx, "", program)
	if err != nil {
		return &Diagnosis{Unfinished: "it cannot be run"}
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	test.Clock = runner.ClockFor(min(job.TimeLimit, maxDiagnosisTime))
	result := worker.Answer(ctx, test)
	d := &Diagnosis{Fault: result.Evidence.Diagnosis, HasWarnings: program.Warnings() != ""}
	switch {
	case d.Fault != "" || result.Verdict == verdict.WA:
	case result.Reason != "":
		d.Unfinished = result.Reason
	case result.Verdict == verdict.RE: // it may have found a fault, if the program has redirected stderr
		d.Unfinished = "it failed with no report (" + result.Evidence.Message + ")"
	}
	return d
}
