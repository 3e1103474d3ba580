package harness

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// This file finds what in a problem is allowed, but is likely a mistake that would mislead a command.

// Tolerances from these up are taken for slips of the pen. A relative one of 1 already accepts 0 for any number.
const (
	doubtfulAbsTolerance = 10
	doubtfulRelTolerance = 1
)

// These bound the work of a check that comes before a command's own.
const (
	maxQuickCases = 16
	maxQuickBytes = 8 << 20
	maxQuickTime  = time.Second
)

// OrphanWarnings has a sentence for each expected file with no input.
func (p *Problem) OrphanWarnings() []string {
	var warnings []string
	for _, path := range p.Orphans {
		warnings = append(warnings, path+" has no input file, so it is not a case")
	}
	return warnings
}

// ToleranceWarnings has a sentence for each tolerance in force that is too large to be meant, such as 1e6 for 1e-6.
func (p *Problem) ToleranceWarnings() []string {
	if p.Harness.options.Unchecked || !p.NeedsAnswers() {
		return nil // no tolerance is used
	}
	if flag := p.Harness.options.Overrides.Tolerance; flag != nil {
		if *flag < doubtfulRelTolerance {
			return nil
		}
		return []string{"-e " + doubtTolerance(*flag)}
	}
	var warnings []string
	check := func(key string, tolerance *float64, doubtful float64) {
		if tolerance != nil && *tolerance >= doubtful {
			warnings = append(warnings, p.Stored.SettingError(key, "%s = %s", key, doubtTolerance(*tolerance)).Error())
		}
	}
	check("abs_tolerance", p.Terms.Check.AbsTolerance, doubtfulAbsTolerance)
	check("rel_tolerance", p.Terms.Check.RelTolerance, doubtfulRelTolerance)
	return warnings
}

// doubtTolerance suggests the same number with a minus sign in its exponent. The tolerance must be at least 1.
func doubtTolerance(tolerance float64) string {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(tolerance, 'e', -1, 64), "e+")
	exponent = strings.TrimLeft(exponent, "0")
	if exponent == "" {
		return digits + " accepts numbers that are far off; a usual tolerance is 1e-6"
	}
	return fmt.Sprintf("%[1]se%[2]s accepts numbers that are far off; did you mean %[1]se-%[2]s?", digits, exponent)
}

// QuickCases returns a few cases that cost little to check: the samples, or hidden cases if there is none.
func (p *Problem) QuickCases() []casefile.Case {
	candidates := casefile.Samples(p.Cases)
	if len(candidates) == 0 {
		candidates = p.Cases
	}
	var cases []casefile.Case
	var total int64
	for _, c := range candidates[:min(len(candidates), maxQuickCases)] {
		if size := caseSize(c); total+size <= maxQuickBytes {
			cases, total = append(cases, c), total+size
		}
	}
	return cases
}

// WarnIfWrong is for a command that is about to take job's answers as right. It warns if job gets WA on one of
// the QuickCases. Any other failure ends the check, since an oracle may be slow, and a crash gives no answer.
func (p *Problem) WarnIfWrong(ctx context.Context, job *runner.Job) {
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	// A deadline on ctx would also cut short the trial of the toolchain, which a WA may have to wait for.
	start, clock := time.Now(), runner.ClockFor(min(job.TimeLimit, maxQuickTime))
	for _, c := range p.QuickCases() {
		if c.Answer == "" || c.Hidden {
			continue
		}
		test := runner.StoredTest(c)
		test.Clock = clock
		result := worker.Judge(ctx, test)
		if result.Verdict == verdict.WA {
			warning := fmt.Sprintf("%s gets WA on %s, so either that case or the answers that %[1]s gives here are wrong; `%[3]s` shows the difference",
				job.Name, c.Name, p.Stored.Command("test", append([]string{"-s", job.Name}, p.Harness.options.Overrides.checkingFlags()...)...))
			if result.Evidence.Hint != "" {
				warning += "\nor else " + result.Evidence.Hint
			}
			p.Harness.Warn(warning)
		}
		if result.Verdict != verdict.AC || time.Since(start) > maxQuickTime {
			return
		}
	}
}

// checkingFlags returns the flags that a command needs in order to check an output as this one does.
func (o Overrides) checkingFlags() []string {
	var flags []string
	if o.Checker != "" {
		flags = append(flags, "--checker", o.Checker)
	}
	if o.Tolerance != nil {
		flags = append(flags, "-e", fmt.Sprint(*o.Tolerance))
	}
	if o.Check != "" {
		flags = append(flags, "--check", string(o.Check))
	}
	if o.IgnoreCase != nil {
		flags = append(flags, fmt.Sprint("--ignore-case=", *o.IgnoreCase))
	}
	return flags
}
