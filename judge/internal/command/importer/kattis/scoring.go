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

// addGroups adds the groups of a scoring problem, and the secret cases in them.
func (r *reader) addGroups() {
	// Some packages claim the new format, but score with the keys of the legacy one.
	hasLegacyKeys := func(c testCase) bool { return c.AcceptScore != nil || c.GraderFlags != nil }
	legacy := r.isLegacy() || slices.ContainsFunc(r.allCases(), hasLegacyKeys)
	if r.validatorGivesScores() {
		r.Note("a score that the output validator gives is not carried over: a case that it accepts earns its full share")
	}
	groups := groupsOf(r.secret, legacy)
	for _, f := range groups {
		group := verdict.Group{Name: path.Base(f.path)}
		if f.path == secretFolder {
			group.Name = r.unusedGroupName("main") // for the cases that are in no group's folder
		}
		if legacy {
			group.Points, group.Each = r.legacyPoints(f)
		} else {
			group.Points, group.Each = r.newPoints(f, len(groups) == 1)
		}
		r.Groups = append(r.Groups, group)
		r.addCasesOf(f, "hidden/"+group.Name)
	}
	r.addRequirements(groups)
	r.noteTotal(legacy, len(groups))
}

func (r *reader) unusedGroupName(name string) string {
	return pack.UnusedName(name, func(name string) bool { return r.IsFolder(path.Join(secretFolder, name)) })
}

// validatorGivesScores reports whether the output validator scores the outputs that it accepts. The legacy format
// says so. In the new one, the only sign is that the validator's source names a file to which a score is written.
func (r *reader) validatorGivesScores() bool {
	mentionsScore := func(file string) bool {
		source := r.Peek(file)
		return strings.Contains(source, "score.txt") || strings.Contains(source, "score_multiplier.txt")
	}
	return r.hasType("score") || !r.isLegacy() && r.hasType("scoring") && slices.ContainsFunc(r.Files(newOutputValidator), mentionsScore)
}

// groupsOf returns the subfolders of secret that are groups: all of them in the legacy format, and otherwise those
// with a settings file. If any cases remain, they form a last group, which has the path of secret itself.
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

// scoreMode returns how a legacy group combines the scores of its cases and inner groups.
func (c config) scoreMode() string {
	mode := "sum"
	for _, flag := range c.GraderFlags {
		if slices.Contains([]string{"sum", "avg", "min", "max"}, flag) {
			mode = flag
		}
	}
	return mode
}

// fullScore is the score of a legacy group in which every case is accepted.
func (f *folder) fullScore() float64 {
	scores := slices.Repeat([]float64{float64(*cmp.Or(f.AcceptScore, new(number(1))))}, len(f.cases))
	for _, inner := range f.folders {
		scores = append(scores, inner.fullScore())
	}
	sum := 0.0
	for _, score := range scores {
		sum += score
	}
	switch mode := f.scoreMode(); {
	case len(scores) == 0 || mode == "sum":
		return sum
	case mode == "avg":
		return sum / float64(len(scores))
	case mode == "min":
		return slices.Min(scores)
	}
	return slices.Max(scores)
}

// allOrNothing reports whether a legacy group scores nothing once any case in it fails.
func (f *folder) allOrNothing() bool {
	return f.scoreMode() == "min" && !slices.ContainsFunc(f.folders, func(inner *folder) bool { return !inner.allOrNothing() })
}

// legacyPoints returns a legacy group's points, and whether each case earns a share of them.
// It adds a note if the package's scoring is not exactly one of those two kinds.
func (r *reader) legacyPoints(f *folder) (points float64, each bool) {
	points, each = f.fullScore(), f.scoreMode() != "min"
	if len(f.Range) == 2 && (r.hasType("score") || f.Grading == "custom") {
		if top, err := strconv.ParseFloat(f.Range[1], 64); err == nil && !math.IsInf(top, 0) {
			points = top
		}
	}
	here := "it is all or nothing"
	if each {
		here = "each case earns an equal share"
	}
	noteInexact := func(rule string) { r.Note("the package scores %s by %s; here %s", f.path, rule, here) }
	switch {
	case f.Grading == "custom":
		noteInexact("a custom grader")
	case f.RejectScore != nil && *f.RejectScore != 0:
		noteInexact("reject_score")
	case f.allOrNothing() || len(f.allCases()) == 1: // the judge scores these exactly
	case len(f.folders) > 0:
		noteInexact("the groups inside it")
	case f.scoreMode() == "max":
		noteInexact("its best case")
	case f.OnReject != "continue":
		noteInexact("the cases before its first failure")
	}
	return max(points, 0), each
}

// newPoints is legacyPoints for the new format.
func (r *reader) newPoints(f *folder, isOnlyGroup bool) (points float64, each bool) {
	maxScore, aggregation := f.MaxScore, f.Aggregation
	if f.path == secretFolder {
		if !isOnlyGroup {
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

// addRequirements turns require_pass into each group's Requires. r.Groups[i] is the group made from folders[i].
func (r *reader) addRequirements(folders []*folder) {
	for i, f := range folders {
		for _, required := range slices.Concat(r.secret.RequirePass, f.RequirePass) {
			name := r.requiredGroup(folders, required)
			if name == "" {
				r.Note("%s requires %s, which is no group with cases; that is not carried over", f.path, required)
			} else if !slices.Contains(r.Groups[i].Requires, name) {
				r.Groups[i].Requires = append(r.Groups[i].Requires, name)
			}
		}
	}
}

// requiredGroup returns the judge's name for a group that require_pass names, or "" if there is no such group.
// The first time that the samples are required, it adds a group with a copy of them.
func (r *reader) requiredGroup(folders []*folder, required string) string {
	wanted := path.Join(dataFolder, required)
	if i := slices.IndexFunc(folders, func(f *folder) bool { return f.path == wanted }); i >= 0 {
		return r.Groups[i].Name
	}
	if wanted != sampleFolder || len(r.sample.allCases()) == 0 {
		return ""
	}
	if len(r.Groups) == len(folders) {
		name := r.unusedGroupName("samples")
		r.Groups = append(r.Groups, verdict.Group{Name: name})
		r.addCasesOf(r.sample, "hidden/"+name)
		r.Note("groups require the samples, so these are also in hidden/%s/; `judge verify` calls them duplicates", name)
	}
	return r.Groups[len(folders)].Name
}

// noteTotal tells the user if the package's total score is not simply the sum of its groups, as it is here.
func (r *reader) noteTotal(legacy bool, groups int) {
	mode := cmp.Or(r.secret.Aggregation, "sum")
	if legacy {
		mode = r.secret.scoreMode()
	}
	if legacy && r.secret.Grading == "custom" {
		mode = "a custom grader"
	}
	if mode != "sum" && groups > 1 {
		r.Note("the package combines its groups' scores by %s; here they are added up", strings.ReplaceAll(mode, "pass-fail", "all or nothing"))
	}
	if legacy && groups > 1 && r.secret.OnReject != "continue" {
		r.Note("the package stops at the first group that fails; here the later groups still earn their points")
	}
	if legacy && r.sample.fullScore() > 0 && !slices.Contains(r.top.GraderFlags, "ignore_sample") {
		r.Note("the package gives points for the samples (%g); here they earn none", r.sample.fullScore())
	}
}

// noteVerdictRules tells the user if the package's verdict is not that of the first failing case, as it is here.
func (r *reader) noteVerdictRules() {
	configs := []config{r.top, r.secret.config}
	for _, c := range r.allCases() {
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
