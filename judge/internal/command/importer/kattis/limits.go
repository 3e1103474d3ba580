package kattis

import (
	"cmp"
	"strconv"
	"strings"

	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/timelimit"
)

const (
	timeLimitFile    = ".timelimit"
	defaultMemoryMiB = 2048
	defaultOutputMiB = 8
	maxMultiplier    = 1000
)

// The defaults of timelimit.Rule in each format.
const (
	legacyMultiplier, legacyMargin = 5, 2
	newMultiplier, newMargin       = timelimit.UsualMultiplier, timelimit.UsualMargin
)

// limits is the section of that name in problem.yaml.
type limits struct {
	Memory, Output number
	Time           string `yaml:"time_limit"`
	ValidationTime number `yaml:"validation_time"`
	Resolution     number `yaml:"time_resolution"`

	// The legacy format's names for the two Multipliers.
	Multiplier number `yaml:"time_multiplier"`
	Margin     number `yaml:"time_safety_margin"`

	Multipliers struct {
		Accepted number      `yaml:"ac_to_time_limit"`
		TooSlow  number      `yaml:"time_limit_to_tle"`
		Unknown  unknownKeys `yaml:",inline"`
	} `yaml:"time_multipliers"`
	Unknown unknownKeys `yaml:",inline"`
}

func (r *reader) readLimits() {
	l := r.meta.Limits
	r.noteUnknown("the limits in "+metadataFile, l.Unknown)
	r.noteUnknown("the limits in "+metadataFile, l.Multipliers.Unknown)
	var err error
	r.MemoryLimit, err = workspace.MiB(cmp.Or(float64(l.Memory), defaultMemoryMiB))
	if err != nil {
		r.Refuse("%s: the memory limit %w", metadataFile, err)
	}
	r.OutputLimit, err = workspace.MiB(cmp.Or(float64(l.Output), defaultOutputMiB))
	if err != nil {
		r.Refuse("%s: the output limit %w", metadataFile, err)
	}
	r.readTimeLimit()
}

// readTimeLimit takes the limit from the first of three files that states one, and notes any that disagrees.
func (r *reader) readTimeLimit() {
	candidates := []struct{ file, seconds string }{
		{metadataFile, r.meta.Limits.Time}, {timeLimitFile, strings.TrimSpace(r.UseText(timeLimitFile))}, {domjudgeFile, r.readDomjudge()},
	}
	chosen := ""
	for _, stated := range candidates {
		if stated.seconds == "" {
			continue
		}
		seconds, err := strconv.ParseFloat(stated.seconds, 64)
		if err != nil {
			r.Refuse("%s: the time limit %.40q is not a number; write it in seconds, as in 2.5", stated.file, stated.seconds)
		}
		switch limit, err := workspace.Seconds(seconds); {
		case err != nil:
			r.Refuse("%s: the time limit %w", stated.file, err)
		case chosen == "":
			r.TimeLimit, chosen = limit, stated.file
		case limit != r.TimeLimit:
			r.Note("the time limit is that of %s; %s says %g s", chosen, stated.file, seconds)
		}
	}
	if chosen == "" {
		r.readTiming()
	}
}

// readTiming reads the rule for deriving a time limit, for a package that states none.
func (r *reader) readTiming() {
	l := r.meta.Limits
	var multiplier, margin number = newMultiplier, newMargin
	if r.isLegacy() {
		multiplier, margin = legacyMultiplier, legacyMargin
	}
	resolution, err := workspace.Seconds(float64(cmp.Or(l.Resolution, 1)))
	if err != nil {
		r.Refuse("%s: time_resolution %w", metadataFile, err)
	}
	r.Timing = &timelimit.Rule{
		Multiplier: float64(cmp.Or(l.Multipliers.Accepted, l.Multiplier, multiplier)),
		Margin:     float64(cmp.Or(l.Multipliers.TooSlow, l.Margin, margin)),
		Resolution: resolution,
	}
	for _, factor := range []float64{r.Timing.Multiplier, r.Timing.Margin} {
		if !(factor > 0 && factor <= maxMultiplier) { // written so that NaN is refused too
			r.Refuse("%s: a time multiplier must be above 0 and at most %d, not %v", metadataFile, maxMultiplier, factor)
		}
	}
}

// readValidationTime gives a custom output validator the time that the package asks for.
// If it asks for none, the default of the kattis protocol is that of the format.
func (r *reader) readValidationTime() {
	if r.meta.Limits.ValidationTime == 0 {
		return
	}
	var err error
	r.CheckerTimeLimit, err = workspace.Seconds(float64(r.meta.Limits.ValidationTime))
	if err != nil {
		r.Refuse("%s: validation_time %w", metadataFile, err)
	}
}
