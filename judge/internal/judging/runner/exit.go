package runner

import (
	"fmt"
	"strconv"
	"time"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// classifyExit judges how a program ended, without looking at its output.
// A broken limit comes first, then a crash. If there was neither, the verdict is AC.
func (w *Worker) classifyExit(outcome proc.Outcome, clock Clock) Result {
	c := verdict.Case{Verdict: verdict.AC, CPU: outcome.CPU, Wall: outcome.Wall, Memory: outcome.Memory}
	if len(outcome.Stderr) > 0 {
		c.Evidence.Stderr = w.job.Program.Localize(string(outcome.Stderr))
	}
	switch {
	case outcome.Exceeded == proc.CPULimit:
		c.Verdict, c.Reason = verdict.TLE, overTime(min(clock.CPU, w.job.TimeLimit), outcome.Memory)
	case outcome.Exceeded == proc.WallLimit:
		c.Verdict, c.Reason = verdict.TLE, fmt.Sprintf("idle until the wall-clock limit of %s: asleep, or waiting for input", seconds(clock.Wall))
	case outcome.Exceeded == proc.MemoryLimit:
		c.Verdict, c.Reason = verdict.MLE, w.overMemory()
	case outcome.Exceeded == proc.OutputLimit:
		c.Verdict, c.Reason = verdict.OLE, "over the output limit of "+mib(w.job.OutputLimit)
	case outcome.Exceeded == proc.DiskLimit:
		c.Verdict, c.Reason = verdict.OLE, "wrote too much to its scratch folder"
	case outcome.Exceeded == proc.ProcessLimit:
		c.Verdict, c.Reason = verdict.RE, "started too many processes or threads"
	case outcome.ExitCode != 0 || outcome.Signal != "":
		c = w.classifyCrash(c, outcome, describeEnd(outcome))
	case w.job.Program.LostThread(outcome):
		crash := w.classifyCrash(c, outcome, "a thread crashed")
		return Result{Case: c, threadCrash: &crash}
	}
	return Result{Case: c, Idle: outcome.Exceeded == proc.WallLimit}
}

// classifyCrash gives MLE if the program's runtime ran out of memory, and RE for any other crash.
// But a crash that a limit of the judge's own may have caused is JE.
func (w *Worker) classifyCrash(c verdict.Case, outcome proc.Outcome, how string) verdict.Case {
	if outcome.Inherited != nil {
		c.Verdict, c.Reason = verdict.JE, "the program crashed, perhaps because "+outcome.Inherited.Error()
		return c
	}
	if w.job.Program.OutOfMemory(outcome) {
		c.Verdict, c.Reason = verdict.MLE, w.overMemory()
		return c
	}
	// A program could leak a hidden case through its exit status, so that goes in Evidence, not in Reason.
	c.Verdict, c.Evidence.Message = verdict.RE, how
	c.Evidence.Diagnosis = w.job.Program.Diagnosis(c.Evidence.Stderr)
	if c.Evidence.Diagnosis != "" {
		c.Evidence.Message = c.Evidence.Diagnosis // a sanitizer's exit status says nothing
	} else if crash := w.job.Program.CrashSummary(c.Evidence.Stderr); crash != "" {
		c.Evidence.Message += ": " + crash
	}
	return c
}

// withThreadCrash makes the crash of a thread, if there was one, the verdict.
func (r Result) withThreadCrash() Result {
	if r.threadCrash != nil {
		r.Case, r.Line = *r.threadCrash, 0
	}
	return r
}

// withEndlessRecursion turns a TLE into RE if the program spent its whole time limit in going deeper.
func (w *Worker) withEndlessRecursion(r Result) Result {
	if r.Verdict == verdict.TLE && r.CPU >= w.job.TimeLimit {
		if note := w.job.Program.RecursionNote(r.Evidence.Stderr); note != "" {
			r.Verdict, r.Reason, r.Evidence.Message, r.Idle = verdict.RE, "", note, false
		}
	}
	return r
}

func (w *Worker) overMemory() string {
	return "over the memory limit of " + mib(w.job.MemoryLimit)
}

func describeEnd(outcome proc.Outcome) string {
	if outcome.Signal == "" {
		return fmt.Sprintf("exit status %d", outcome.ExitCode)
	}
	meaning := map[string]string{
		"SIGSEGV": " (invalid memory access)",
		"SIGFPE":  " (division by zero)",
		"SIGABRT": " (aborted)",
	}
	return "killed by " + outcome.Signal + meaning[outcome.Signal]
}

// overTime gives the reason for a TLE. Under a large memory limit, an endless recursion runs out of time first.
func overTime(limit time.Duration, memory int64) string {
	const slowToFill = 512 << 20
	reason := "over the time limit of " + seconds(limit)
	if memory > slowToFill {
		reason += "; if it should not need so much memory, look for an endless recursion"
	}
	return reason
}

func seconds(d time.Duration) string {
	return strconv.FormatFloat(d.Round(time.Millisecond).Seconds(), 'g', 6, 64) + " s"
}

func mib(bytes int64) string {
	return strconv.FormatFloat(float64(bytes)/(1<<20), 'g', 7, 64) + " MiB"
}
