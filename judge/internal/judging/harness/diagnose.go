package harness

import (
	"context"
	"errors"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/runner"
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

// Diagnose runs the debug build of source on a test. It returns nil if the language has no debug build.
// Otherwise it first calls began, since the build takes a while.
func (p *Problem) Diagnose(ctx context.Context, source build.Source, test runner.Test, began func()) *Diagnosis {
	if !p.Harness.Builder.HasDebugBuild(source) {
		return nil
	}
	began()
	source.Debug = true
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
	d := &Diagnosis{Fault: program.Diagnosis(result.Evidence.Stderr), HasWarnings: program.Warnings() != ""}
	if d.Fault == "" {
		d.Unfinished = result.Reason
	}
	return d
}
