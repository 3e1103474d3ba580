package report

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/compare"
	"cpjudge/judge/internal/rules/verdict"
)

// CompareView shows `judge compare` as it happens.
type CompareView struct {
	*Terminal
	maxSlowdown float64
}

// BeginCompare prints which programs are compared.
func (t *Terminal) BeginCompare(problem, oldName, newName string, maxSlowdown float64) *CompareView {
	t.print(fmt.Sprintf("%s  old: %s  new: %s\n", t.paint(bold, text.Escape(problem)), text.Escape(oldName), text.Escape(newName)))
	return &CompareView{t, maxSlowdown}
}

// Judging shows how far a program has got through the stored cases.
func (v *CompareView) Judging(program string, judged, total int) {
	v.Status(fmt.Sprintf("%s: %d of %d cases judged", program, judged, total))
}

// Timing shows how often the programs have been timed.
func (v *CompareView) Timing(rounds int) { v.Progress("timing: round %d", rounds) }

// Stopped is End for a comparison that could not finish, and has no finding. It prints the suspect, if there is one.
func (v *CompareView) Stopped(result compare.Result) { v.print(v.suspect(result, Saving{})) }

// End prints the answers, then the finding or else the speed, then the conclusion.
func (v *CompareView) End(result compare.Result, saving Saving) {
	v.Status("")
	page := v.field("stored", fmt.Sprintf("old: %s\nnew: %s", passCounts(result.Old), passCounts(result.New)), 2)
	page += v.field("fresh", freshInputs(result), 2)
	if result.Suspect == nil && result.Finding == nil && result.Draft != nil {
		page += v.field("note", v.readable(draftLimits(result.Draft, *result.Fresh)), 3)
	}
	if f := result.Finding; f != nil {
		v.print(indent("  ", page) + v.finding(f, v.savingLine(saving)) + v.suspect(result, Saving{}))
		v.print(fmt.Sprintf("\n%s  %s\n", v.badge(f.Verdict, 0), text.Escape(describeBlame(result, f))))
		return
	}
	_, oldMemory := result.Old.Peak()
	_, newMemory := result.New.Peak()
	page += v.field("memory", fmt.Sprintf("old: %s  new: %s", mebibytes(oldMemory), mebibytes(newMemory)), 1)
	v.print(indent("  ", page+v.timings(result.Speed)) + v.suspect(result, saving))

	badge, conclusion := v.paint(green, "OK"), describeSpeed(result.Speed)
	if result.Speed.TooSlow {
		badge, conclusion = v.paint(red, "SLOW"), fmt.Sprintf("%s, over the %.4g%% allowed", conclusion, 100*v.maxSlowdown)
	}
	answers := "same answers"
	if result.Suspect != nil {
		answers += " on the stored cases, but not on a guessed input"
	}
	v.print(fmt.Sprintf("\n%s  %s; %s\n", badge, answers, conclusion))
}

// suspect shows the difference on a guessed input, or is "" if there is none.
func (v *CompareView) suspect(result compare.Result, saving Saving) string {
	f := result.Suspect
	if f == nil {
		return ""
	}
	return v.finding(f, v.field("suspect", "on this input "+describeBlame(result, f), 1)+v.draftCaution(result.Draft)+v.savingLine(saving))
}

// freshInputs says what was tried beyond the stored cases, and what was too large to compare.
func freshInputs(result compare.Result) string {
	fresh := result.Fresh
	switch {
	case fresh == nil && result.Finding != nil:
		return ""
	case fresh == nil:
		return "none tried: " + string(result.FreshSkipped)
	}
	line := describeTally(*fresh)
	switch {
	case fresh.SubCases > 0:
	case fresh.Elapsed == 0 || fresh.Unjudged > 0: // a warning has said why
		line = "none could be compared"
	default:
		line = "none could be compared in the time given by --for"
	}
	if fresh.TooLarge > 0 && result.Finding == nil && result.Suspect == nil {
		line += "\nnot compared: " + Count(fresh.TooLarge, "input") + ", too large for the old program to answer in time"
	}
	return line
}

// passCounts returns text like "7 of 11 cases passed, 4 TLE".
func passCounts(run verdict.Run) string {
	line := passedOf(run)
	for _, v := range []verdict.Verdict{verdict.WA, verdict.RE, verdict.TLE, verdict.MLE, verdict.OLE} {
		if n := verdict.Count(run.Cases, v); n > 0 {
			line += fmt.Sprintf(", %d %s", n, v)
		}
	}
	return line
}

// finding shows f, with advice below it.
func (v *CompareView) finding(f *compare.Finding, advice string) string {
	shrunk := f.Example != nil && f.Example.Shrinking != verdict.NotShrunk
	var heading, body string
	if c := f.Case; c != nil {
		heading = strings.TrimSpace(c.Name + "   " + describeTrace(*c))
		if f.Concealed {
			body = v.paint(dim, hiddenNote) + "\n"
		}
		if shrunk {
			body += "the smallest input found on which they differ:\n"
		}
	}
	if e := f.Example; e != nil {
		heading = cmp.Or(heading, e.Evidence.Message)
		body += v.counterexample(*e, heading)
		if shrunk && e.Expected != "" {
			body += v.field("outputs", outputOrigins(f), 1)
		}
	}
	return v.findingBlock(f.Verdict, heading, body+advice)
}

// outputOrigins says which program gave each of the two outputs in a finding's example.
func outputOrigins(f *compare.Finding) string {
	got, other := "new", "old"
	if f.FromOld {
		got, other = other, got
	}
	if f.Oracle != "" {
		return fmt.Sprintf("expected is from the oracle %s, got from the %s program", f.Oracle, got)
	}
	return fmt.Sprintf("expected is from the %s program, got from the %s", other, got)
}

func describeBlame(result compare.Result, f *compare.Finding) string {
	fault := "is wrong"
	if v := f.Verdict; v == verdict.TLE || v == verdict.MLE || v == verdict.OLE {
		fault = "breaks a limit"
	}
	switch f.Wrong {
	case compare.OldWrong:
		return fmt.Sprintf("they differ: the old program, %s, %s", result.Old.Submission, fault)
	case compare.NewWrong:
		return fmt.Sprintf("they differ: the new program, %s, %s", result.New.Submission, fault)
	case compare.BothWrong:
		return "both programs fail"
	}
	return "they differ, and no oracle says which is wrong"
}

func (v *CompareView) timings(speed compare.Speed) string {
	if len(speed.Cases) == 0 {
		return ""
	}
	heading := "CPU time, median of " + Count(speed.Rounds, "run")
	width := len(heading)
	for _, c := range speed.Cases {
		width = max(width, utf8.RuneCountInString(text.Escape(c.Name)))
	}
	const row = "%-*s %12s %12s %10s"
	table := "\n" + v.paint(dim, fmt.Sprintf(row, width, heading, "old", "new", "new/old")) + "\n"
	for _, c := range speed.Cases {
		before, ratio := preciseMilliseconds(c.Old), decimal(significant(float64(c.New)/float64(c.Old), 3))
		if c.OldTimedOut {
			before, ratio = "> "+milliseconds(c.Old), "< "+ratio
		}
		table += fmt.Sprintf(row+"\n", width, text.Escape(c.Name), before, preciseMilliseconds(c.New), ratio)
	}
	return table
}

func describeSpeed(speed compare.Speed) string {
	if speed.Rounds == 0 {
		return "speed inconclusive: " + string(speed.Doubt)
	}
	figure := func(x float64) string { return decimal(significant(x, 3)) }
	interval := fmt.Sprintf("(new/old %s, from %s to %s at %.0f%% confidence)", figure(speed.Ratio), figure(speed.Low), figure(speed.High), math.Floor(100*speed.Confidence))
	switch {
	case speed.Verdict == compare.Inconclusive:
		return "speed inconclusive " + interval + ":\n    " + string(speed.Doubt)
	case speed.OldTimedOut:
		return fmt.Sprintf("at least %sx faster, since the old program timed out", decimal(roundedDown(1/speed.High)))
	case speed.Verdict == compare.Faster:
		return fmt.Sprintf("%sx faster %s", figure(1/speed.Ratio), interval)
	case speed.Verdict == compare.Slower && speed.Ratio >= 2:
		return fmt.Sprintf("%sx slower %s", figure(speed.Ratio), interval)
	case speed.Verdict == compare.Slower:
		return fmt.Sprintf("%.0f%% slower %s", 100*(speed.Ratio-1), interval)
	}
	return "same speed " + interval
}
