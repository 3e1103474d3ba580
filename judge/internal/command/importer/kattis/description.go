package kattis

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
)

// This file reads what describes the problem: problem.yaml, the files that may stand in for it, and the statement.

const (
	metadataFile     = "problem.yaml"
	domjudgeFile     = "domjudge-problem.ini"
	timeLimitFile    = ".timelimit"
	defaultMemoryMiB = 2048
	defaultOutputMiB = 8
	legacyMultiplier = 5 // the default for pack.Timing in the legacy format
	newMultiplier    = 2 // and in the new one
	maxMultiplier    = 1000
)

// metadata is problem.yaml.
type metadata struct {
	Version        string `yaml:"problem_format_version"`
	Name           problemName
	Type           words
	Validation     words
	ValidatorFlags words `yaml:"validator_flags"`
	Limits         limits
	Unknown        unknownKeys `yaml:",inline"`
}

// problemName is a title. Where YAML gives one for each language, it is the English one, or else the first.
type problemName string

func (n *problemName) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = problemName(node.Value)
		return nil
	}
	var byLanguage map[string]string
	err := node.Decode(&byLanguage)
	*n = problemName(byLanguage["en"])
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		*n = cmp.Or(*n, problemName(byLanguage[language]))
	}
	return err
}

// limits is the section of that name in problem.yaml.
type limits struct {
	Memory, Output float64
	Time           string  `yaml:"time_limit"`
	Resolution     float64 `yaml:"time_resolution"`
	Multiplier     float64 `yaml:"time_multiplier"`
	Multipliers    struct {
		Accepted float64     `yaml:"ac_to_time_limit"`
		Unknown  unknownKeys `yaml:",inline"`
	} `yaml:"time_multipliers"`
	Unknown unknownKeys `yaml:",inline"`
}

func (r *reader) readMetadata() {
	r.decode(metadataFile, &r.meta)
	r.Title, r.Format = string(r.meta.Name), "a Kattis package (legacy format)"
	if !r.isLegacy() {
		r.Format = "a Kattis package (new format)"
		if !slices.Contains([]string{"2023-07-draft", "2023-07", "2025-09"}, r.meta.Version) {
			r.Note("problem_format_version %q is unknown, and was read as 2025-09", r.meta.Version)
		}
	}
	for _, kind := range slices.Concat(r.meta.Type, r.meta.Validation) {
		switch kind {
		case "pass-fail", "scoring", "interactive", "default", "custom", "score":
		case "multi-pass", "submit-answer":
			r.Refuse("%s: it is a %s problem, and the judge runs one program once on each case; use the package's own tools", metadataFile, kind)
		default:
			r.Refuse("%s: unknown type or validation %q; check its spelling", metadataFile, kind)
		}
	}
	// These keys do not affect judging, so they get no note. They remain in the copy of problem.yaml.
	r.noteUnknown(metadataFile, r.meta.Unknown,
		"uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner", "keywords", "embargo_until")
	r.KeepAsOriginal(metadataFile)
}

func (r *reader) isLegacy() bool {
	return r.meta.Version == "" || strings.HasPrefix(r.meta.Version, "legacy")
}

// hasType reports whether problem.yaml has a word such as "interactive" under its key type or its key validation.
func (r *reader) hasType(kind string) bool {
	return slices.Contains(r.meta.Type, kind) || slices.Contains(r.meta.Validation, kind)
}

func (r *reader) readLimits() {
	l := r.meta.Limits
	r.noteUnknown("the limits in "+metadataFile, l.Unknown)
	r.noteUnknown("the limits in "+metadataFile, l.Multipliers.Unknown)
	var err error
	r.MemoryLimit, err = workspace.MiB(cmp.Or(l.Memory, defaultMemoryMiB))
	if err != nil {
		r.Refuse("%s: the memory limit %w", metadataFile, err)
	}
	r.OutputLimit, err = workspace.MiB(cmp.Or(l.Output, defaultOutputMiB))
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
	usual := float64(newMultiplier)
	if r.isLegacy() {
		usual = legacyMultiplier
	}
	multiplier := cmp.Or(l.Multipliers.Accepted, l.Multiplier, usual)
	if !(multiplier > 0 && multiplier <= maxMultiplier) { // written so that NaN is refused too
		r.Refuse("%s: the time multiplier must be above 0 and at most %d, not %v", metadataFile, maxMultiplier, multiplier)
	}
	resolution, err := workspace.Seconds(cmp.Or(l.Resolution, 1))
	if err != nil {
		r.Refuse("%s: time_resolution %w", metadataFile, err)
	}
	r.Timing = &pack.Timing{Multiplier: multiplier, Resolution: resolution}
}

// readDomjudge takes the title from DOMjudge's own file, and returns its time limit.
func (r *reader) readDomjudge() (timeLimit string) {
	for line := range strings.Lines(r.UseText(domjudgeFile)) {
		key, value, ok := strings.Cut(line, "=")
		key = strings.TrimSpace(key)
		if !ok || strings.HasPrefix(key, ";") || strings.HasPrefix(key, "#") {
			continue
		}
		switch key {
		case "timelimit":
			timeLimit = iniValue(value)
		case "name":
			r.Title = cmp.Or(r.Title, iniValue(value))
		case "probid", "short-name", "externalid", "color", "allow_submit", "allow_judge": // these matter only in a contest
		default:
			r.Note("not carried over from %s: %s", domjudgeFile, key)
		}
	}
	return timeLimit
}

// iniValue returns a value of an INI file without its quotes, or without the comment after a semicolon.
func iniValue(value string) string {
	value, end := strings.TrimSpace(value), ";"
	if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		value, end = value[1:], value[:1]
	}
	value, _, _ = strings.Cut(value, end)
	return strings.TrimSpace(value)
}

// addDocuments copies the statement, the attachments and the other files that are not judged.
func (r *reader) addDocuments() {
	r.Copy("problem_statement", workspace.StatementFolder)
	r.Copy("statement", workspace.StatementFolder)
	r.Title = cmp.Or(r.Title, r.titleInStatement())
	for _, file := range []string{"problem.pdf", "problem.html", "problem.txt"} {
		r.Copy(file, path.Join(workspace.StatementFolder, file))
	}
	for _, file := range r.Files(sampleFolder) {
		if path.Ext(file) == ".interaction" {
			r.Copy(file, path.Join(workspace.StatementFolder, path.Base(file)))
		}
	}
	r.Copy("attachments", "attachments")
	r.KeepAsOriginal("solution")
	if r.IsFolder("include") {
		r.Note("the files in include/ are not added to solutions; those that need them will not compile (kept in %s)", r.KeepAsOriginal("include"))
	}
}

// titleInStatement returns the title from the LaTeX statement, where most legacy packages keep it, or "".
func (r *reader) titleInStatement() string {
	statement := r.Peek("problem_statement/problem.en.tex") + r.Peek("problem_statement/problem.tex")
	_, rest, _ := strings.Cut(statement, `\problemname{`)
	if title, _, closed := strings.Cut(rest, "}"); closed && !strings.ContainsAny(title, `{\`) {
		return title
	}
	return ""
}
