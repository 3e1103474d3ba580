package runner

import (
	"fmt"
	"strconv"
	"time"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// conduct judges how a program ran, whatever it printed: a broken limit, else a crash, else AC.
func (w *Worker) conduct(outcome proc.Outcome, clock Clock) Result {
	c := verdict.Case{Verdict: verdict.AC, CPU: outcome.CPU, Wall: outcome.Wall, Memory: outcome.Memory}
	if len(outcome.Stderr) > 0 {
		c.Evidence.Stderr = w.job.Program.Localize(string(outcome.Stderr))
	}
	switch {
	case outcome.Exceeded == proc.CPULimit:
		c.Verdict, c.Reason = verdict.TLE, overTime(min(clock.CPU, w.job.TimeLimit))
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
		c = w.crashed(c, outcome, ending(outcome))
	case w.job.Program.LostThread(outcome):
		lost := w.crashed(c, outcome, "a thread crashed")
		return Result{Case: c, lostThread: &lost}
	}
	return Result{Case: c, Idle: outcome.Exceeded == proc.WallLimit}
}

// crashed tells a runtime that gave up for want of memory from any other crash.
func (w *Worker) crashed(c verdict.Case, outcome proc.Outcome, how string) verdict.Case {
	if w.job.Program.OutOfMemory(outcome) {
		c.Verdict, c.Reason = verdict.MLE, w.overMemory()
		return c
	}
	// Even an exit status could carry a hidden case's data out, so it is evidence.
	c.Verdict, c.Evidence.Message = verdict.RE, how
	if crash := w.job.Program.CrashSummary(c.Evidence.Stderr); crash != "" {
		c.Evidence.Message += ": " + crash
	}
	return c
}

func (r Result) blameLostThread() Result {
	if r.lostThread != nil {
		r.Case, r.Line = *r.lostThread, 0
	}
	return r
}

func (w *Worker) overMemory() string {
	return "over the memory limit of " + mib(w.job.MemoryLimit)
}

func ending(outcome proc.Outcome) string {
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

func overTime(limit time.Duration) string {
	return "over the time limit of " + seconds(limit)
}

func seconds(d time.Duration) string {
	return strconv.FormatFloat(d.Round(time.Millisecond).Seconds(), 'g', 6, 64) + " s"
}

func mib(bytes int64) string {
	return strconv.FormatFloat(float64(bytes)/(1<<20), 'g', 7, 64) + " MiB"
}
