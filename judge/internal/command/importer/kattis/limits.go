package kattis

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
)

const (
	timeLimitFile    = ".timelimit"
	defaultMemoryMiB = 2048
	defaultOutputMiB = 8
	legacyMultiplier = 5
	newMultiplier    = 2
	maxMultiplier    = 1000
)

type limits struct {
	Memory, Output float64
	Time           string  `yaml:"time_limit"`
	Resolution     float64 `yaml:"time_resolution"`
	Multiplier     float64 `yaml:"time_multiplier"`
	Multipliers    struct {
		Accepted float64 `yaml:"ac_to_time_limit"`
		Other    others  `yaml:",inline"`
	} `yaml:"time_multipliers"`
	Other others `yaml:",inline"`
}

func (r *reader) readLimits() (err error) {
	l := r.meta.Limits
	r.noteOthers("the limits in "+metadataFile, l.Other)
	r.noteOthers("the limits in "+metadataFile, l.Multipliers.Other)
	if r.MemoryLimit, err = workspace.MiB(cmp.Or(l.Memory, defaultMemoryMiB)); err != nil {
		return fmt.Errorf("%s: the memory limit %w", metadataFile, err)
	}
	if r.OutputLimit, err = workspace.MiB(cmp.Or(l.Output, defaultOutputMiB)); err != nil {
		return fmt.Errorf("%s: the output limit %w", metadataFile, err)
	}
	bare, err := r.Text(timeLimitFile)
	if err != nil {
		return err
	}
	domjudge, err := r.readDomjudge()
	if err != nil {
		return err
	}
	return r.chooseTimeLimit([]statedLimit{{metadataFile, l.Time}, {timeLimitFile, strings.TrimSpace(string(bare))}, {domjudgeFile, domjudge}})
}

type statedLimit struct{ file, seconds string }

// chooseTimeLimit takes the first limit that is stated.
func (r *reader) chooseTimeLimit(candidates []statedLimit) error {
	chosen := ""
	for _, stated := range candidates {
		if stated.seconds == "" {
			continue
		}
		seconds, err := strconv.ParseFloat(stated.seconds, 64)
		if err != nil {
			return fmt.Errorf("%s: the time limit %.40q is not a number; write it in seconds, as in 2.5", stated.file, stated.seconds)
		}
		switch limit, err := workspace.Seconds(seconds); {
		case err != nil:
			return fmt.Errorf("%s: the time limit %w", stated.file, err)
		case chosen == "":
			r.TimeLimit, chosen = limit, stated.file
		case limit != r.TimeLimit:
			r.Note("the time limit is that of %s; %s says %g s", chosen, stated.file, seconds)
		}
	}
	if chosen != "" {
		return nil
	}
	return r.readTiming()
}

func (r *reader) readTiming() error {
	l := r.meta.Limits
	usual := float64(newMultiplier)
	if r.legacy() {
		usual = legacyMultiplier
	}
	multiplier := cmp.Or(l.Multipliers.Accepted, l.Multiplier, usual)
	if !(multiplier > 0 && multiplier <= maxMultiplier) {
		return fmt.Errorf("%s: the time multiplier must be above 0 and at most %d, not %v", metadataFile, maxMultiplier, multiplier)
	}
	resolution, err := workspace.Seconds(cmp.Or(l.Resolution, 1))
	if err != nil {
		return fmt.Errorf("%s: time_resolution %w", metadataFile, err)
	}
	r.Timing = &pack.Timing{Multiplier: multiplier, Resolution: resolution}
	return nil
}

// readDomjudge takes the title from DOMjudge's own file, and returns its time limit.
func (r *reader) readDomjudge() (timeLimit string, err error) {
	content, err := r.Text(domjudgeFile)
	for line := range strings.Lines(string(content)) {
		key, value, ok := strings.Cut(line, "=")
		if key = strings.TrimSpace(key); !ok || strings.HasPrefix(key, ";") || strings.HasPrefix(key, "#") {
			continue
		}
		switch key {
		case "timelimit":
			timeLimit = iniValue(value)
		case "name":
			r.Title = cmp.Or(r.Title, iniValue(value))
		case "probid", "short-name", "externalid", "color", "allow_submit", "allow_judge": // about its place in a contest
		default:
			r.Note("not carried over from %s: %s", domjudgeFile, key)
		}
	}
	return timeLimit, err
}

func iniValue(value string) string {
	value, end := strings.TrimSpace(value), ";"
	if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		value, end = value[1:], value[:1]
	}
	value, _, _ = strings.Cut(value, end)
	return strings.TrimSpace(value)
}
