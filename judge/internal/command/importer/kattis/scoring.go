package kattis

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/rules/verdict"
)

// restGroup holds the cases of data/secret/ that are in no group's folder.
const restGroup = "main"

// addGroups adds the groups and their cases, and returns the stems of those cases.
func (r *reader) addGroups(d data) map[string]bool {
	legacy := r.legacy() || slices.ContainsFunc(d.all(), func(c testCase) bool { return c.AcceptScore != nil || c.GraderFlags != nil })
	if r.is("score") || !legacy && slices.ContainsFunc(r.Files(newOutputValidator), r.mentionsScore) {
		r.Note("a score that the output validator gives is not carried over: a case that it accepts earns its full share")
	}
	groups := groupsOf(d.secret, legacy)
	grouped := map[string]bool{}
	for _, f := range groups {
		group := verdict.Group{Name: path.Base(f.path)}
		if f.path == secretFolder {
			group.Name = pack.Free(restGroup, func(name string) bool { return r.IsFolder(path.Join(secretFolder, name)) })
		}
		if legacy {
			group.Points, group.Each = r.legacyWorth(f)
		} else {
			group.Points, group.Each = r.newWorth(f, len(groups) == 1)
		}
		r.Groups = append(r.Groups, group)
		for _, c := range f.all() {
			r.addCase("hidden/"+group.Name, f.path, c)
			grouped[c.stem] = true
		}
	}
	r.addRequirements(d, groups)
	r.noteTotal(d, legacy, len(groups))
	return grouped
}

func (r *reader) mentionsScore(file string) bool {
	source := string(r.Peek(file))
	return strings.Contains(source, "score.txt") || strings.Contains(source, "score_multiplier.txt")
}

// groupsOf returns the folders of secret that are groups, and one more for whatever else it holds.
func groupsOf(secret *folder, legacy bool) []*folder {
	var groups []*folder
	rest := &folder{config: secret.config, path: secret.path, cases: secret.cases}
	for _, inner := range secret.folders {
		if legacy || inner.configured {
			groups = append(groups, inner)
		} else {
			rest.folders = append(rest.folders, inner)
		}
	}
	if len(rest.cases)+len(rest.folders) > 0 {
		groups = append(groups, rest)
	}
	return groups
}

// mode returns how a legacy group combines its scores.
func (c config) mode() string {
	mode := "sum"
	for _, flag := range c.GraderFlags {
		if slices.Contains([]string{"sum", "avg", "min", "max"}, flag) {
			mode = flag
		}
	}
	return mode
}

// best is the score of a legacy group in which every case is accepted.
func (f *folder) best() float64 {
	var scores []float64
	for range f.cases {
		scores = append(scores, *cmp.Or(f.AcceptScore, new(1.0)))
	}
	for _, inner := range f.folders {
		scores = append(scores, inner.best())
	}
	sum := 0.0
	for _, score := range scores {
		sum += score
	}
	switch mode := f.mode(); {
	case len(scores) == 0 || mode == "sum":
		return sum
	case mode == "avg":
		return sum / float64(len(scores))
	case mode == "min":
		return slices.Min(scores)
	}
	return slices.Max(scores)
}

func (f *folder) allOrNothing() bool {
	return f.mode() == "min" && !slices.ContainsFunc(f.folders, func(inner *folder) bool { return !inner.allOrNothing() })
}

func (r *reader) legacyWorth(f *folder) (points float64, each bool) {
	points, each = f.best(), f.mode() != "min"
	if len(f.Range) == 2 && (r.is("score") || f.Grading == "custom") {
		if top, err := strconv.ParseFloat(f.Range[1], 64); err == nil && !math.IsInf(top, 0) {
			points = top
		}
	}
	switch {
	case f.Grading == "custom":
		r.noteInexact(f, "a custom grader", each)
	case f.RejectScore != nil && *f.RejectScore != 0:
		r.noteInexact(f, "reject_score", each)
	case f.allOrNothing() || len(f.all()) == 1:
	case len(f.folders) > 0:
		r.noteInexact(f, "the groups inside it", each)
	case f.mode() == "max":
		r.noteInexact(f, "its best case", each)
	case f.OnReject != "continue":
		r.noteInexact(f, "the cases before its first failure", each)
	}
	return max(points, 0), each
}

func (r *reader) noteInexact(f *folder, rule string, each bool) {
	here := "it is all or nothing"
	if each {
		here = "each case earns an equal share"
	}
	r.Note("the package scores %s by %s; here %s", f.path, rule, here)
}

func (r *reader) newWorth(f *folder, alone bool) (points float64, each bool) {
	maxScore, aggregation := f.MaxScore, f.Aggregation
	if f.path == secretFolder {
		if !alone {
			r.Note("the cases of %s that are in no group earn no points", f.path)
			return 0, false
		}
		maxScore, aggregation = cmp.Or(maxScore, "100"), cmp.Or(aggregation, "sum")
	}
	points, err := strconv.ParseFloat(maxScore, 64)
	if err != nil {
		r.Note("%s has no bounded max_score, so it earns no points; give it some in [groups]", f.path)
		points = 0
	}
	return points, aggregation == "sum"
}

// addRequirements follows r.Groups, which has an entry for each of folders.
func (r *reader) addRequirements(d data, folders []*folder) {
	for i, f := range folders {
		for _, required := range slices.Concat(d.secret.RequirePass, f.RequirePass) {
			name := r.requiredGroup(d, folders, required)
			if name == "" {
				r.Note("%s requires %s, which is no group with cases; that is not carried over", f.path, required)
			} else if !slices.Contains(r.Groups[i].Requires, name) {
				r.Groups[i].Requires = append(r.Groups[i].Requires, name)
			}
		}
	}
}

// requiredGroup returns our name of a group. The samples become one when they are first required.
func (r *reader) requiredGroup(d data, folders []*folder, required string) string {
	wanted := path.Join(dataFolder, required)
	if i := slices.IndexFunc(folders, func(f *folder) bool { return f.path == wanted }); i >= 0 {
		return r.Groups[i].Name
	}
	if wanted != sampleFolder || len(d.sample.all()) == 0 {
		return ""
	}
	if len(r.Groups) == len(folders) {
		name := pack.Free("samples", func(name string) bool { return r.IsFolder(path.Join(secretFolder, name)) })
		r.Groups = append(r.Groups, verdict.Group{Name: name})
		for _, c := range d.sample.all() {
			r.addCase("hidden/"+name, sampleFolder, c)
		}
		r.Note("groups require the samples, so these are also in hidden/%s/; `judge verify` calls them duplicates", name)
	}
	return r.Groups[len(folders)].Name
}

// noteTotal names the ways in which the package's total is not the sum of its groups.
func (r *reader) noteTotal(d data, legacy bool, groups int) {
	mode := cmp.Or(d.secret.Aggregation, "sum")
	if legacy {
		mode = d.secret.mode()
	}
	if legacy && d.secret.Grading == "custom" {
		mode = "a custom grader"
	}
	if mode != "sum" && groups > 1 {
		r.Note("the package combines its groups' scores by %s; here they are added up", strings.ReplaceAll(mode, "pass-fail", "all or nothing"))
	}
	if legacy && d.sample.best() > 0 && !slices.Contains(d.top.GraderFlags, "ignore_sample") {
		r.Note("the package gives points for the samples (%g); here they earn none", d.sample.best())
	}
}

// noteVerdictRules names the ways in which the package's verdict is not that of the first failing case.
func (r *reader) noteVerdictRules(d data) {
	configs := []config{d.top, d.secret.config}
	for _, c := range d.all() {
		configs = append(configs, c.config)
	}
	for _, c := range configs {
		if c.Grading == "custom" {
			r.Note("a custom grader's verdict is not carried over; here the first failing case decides")
		}
		for _, flag := range c.GraderFlags {
			if slices.Contains([]string{"always_accept", "accept_if_any_accepted", "ignore_sample"}, flag) {
				r.Note("the grader flag %s has no say in the verdict; here any failing case fails the run", flag)
			}
		}
	}
}
