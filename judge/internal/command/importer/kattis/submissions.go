package kattis

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
)

const submissionsFolder = "submissions"

func (r *reader) addSubmissions() {
	rules := r.readRules()
	var sources []string
	for _, dir := range r.entries(submissionsFolder) {
		sources = append(sources, r.programsIn(dir)...)
	}
	r.CheckSolutionCount(len(sources))
	if r.Refusal != nil {
		return // matching refused patterns, or too many submissions, may take very long
	}
	r.noteIdleRules(rules, sources)
	if r.IsFolder(includeFolder) {
		r.Note("the files of include/ are built into the authors' solutions, but not into other programs, "+
			"and none can open them as it runs; kept in %s", r.KeepAsOriginal(includeFolder))
	}
	var solutions []pack.Solution
	for _, source := range sources {
		if r.meantNotToCompile(source) {
			r.Note("%s is meant not to compile, which [expect] cannot ask; kept in %s", path.Base(source), r.KeepAsOriginal(source))
		} else {
			solutions = append(solutions, r.solution(source, rulesFor(source, rules)))
		}
	}
	r.AddSolutions(solutions)
}

func (r *reader) meantNotToCompile(source string) bool {
	if listed := r.expectedResults(source); listed != nil {
		return slices.Equal(listed, words{"CE"})
	}
	return slices.Contains([]string{"compile_error", "compiler_error"}, folderOf(source))
}

// folderOf returns "accepted" for submissions/accepted/a.cpp.
func folderOf(source string) string { return path.Base(path.Dir(source)) }

// solution describes one submission, given the rules that match it.
func (r *reader) solution(source string, rules []rule) pack.Solution {
	labels := map[string]string{
		"accepted": "ac", "wrong_answer": "wa", "time_limit_exceeded": "tle", "run_time_error": "re", "partially_accepted": "partial",
	}
	s := pack.Solution{Source: source, Label: cmp.Or(labels[folderOf(source)], folderOf(source))}
	demands := r.demandsOn(source, rules)
	r.setVerdicts(&s, demands)
	r.setTimeBounds(&s, demands)

	var stated buildKeys
	for _, rule := range rules {
		s.Main = s.Main || rule.Model
		stated = buildKeys{cmp.Or(rule.Language, stated.Language), cmp.Or(rule.Entrypoint, stated.Entrypoint)}
	}
	r.adaptSubmission(source, stated)
	s.Python2 = stated.Language == python2 && !r.Languages.Knows(".py2")
	return s
}

// demandsOn lists all that the package asks of a submission. The first demand is its folder's default. The rule for
// that folder replaces the default, an @EXPECTED_RESULTS@ comment replaces both, and each other rule adds to it.
func (r *reader) demandsOn(source string, rules []rule) []demand {
	ofFolder := demand{expectation: r.folderExpectation(folderOf(source))}
	var others []demand
	for _, rule := range rules {
		if rule.pattern == folderOf(source) {
			ofFolder.Permitted = firstGiven(rule.Permitted, ofFolder.Permitted)
			ofFolder.Required = firstGiven(rule.Required, ofFolder.Required)
			ofFolder.Timing = rule.Timing
		} else {
			others = append(others, rule.demand)
		}
		others = append(others, rule.onSomeCases...)
	}
	if listed := r.expectedResults(source); listed != nil {
		ofFolder.expectation = failsOnlyWith(listed...)
	}
	return append([]demand{ofFolder}, others...)
}

// setVerdicts gives a solution the verdicts that meet all the demands.
func (r *reader) setVerdicts(s *pack.Solution, demands []demand) {
	var expected expectation
	for _, d := range demands {
		asked := d.asked()
		if d.cases != "" {
			asked.Permitted = nil // the other cases may still get any verdict
		}
		expected = expected.and(asked)
	}
	if expected.Permitted == nil && expected.Required == nil {
		r.Note("the package declares no verdict for %s/, so [expect] allows any", path.Dir(s.Source))
	}
	s.Declared, s.Tolerated = expected.verdicts()
	if len(s.Declared) == 0 {
		r.Note("no verdict meets all that the package asks of %s, so [expect] allows any", strings.TrimPrefix(s.Source, submissionsFolder+"/"))
		s.Declared, s.Tolerated = pack.AnyVerdict(), nil
	}
}

// setTimeBounds says how a solution bounds a derived time limit. A demand that permits no TLE bounds it from below,
// though in the legacy format only for an accepted solution. One that requires TLE bounds it from above.
// A demand that opts out bounds nothing, and takes its cases out of the first demand too, which is the folder's.
func (r *reader) setTimeBounds(s *pack.Solution, demands []demand) {
	optedOut := slices.DeleteFunc(slices.Clone(demands), func(d demand) bool { return !d.optsOut() })
	for i, d := range demands {
		cases := func(name string) bool {
			covers := func(d demand) bool { return d.covers(r.formatNames[name]) }
			return covers(d) && (i > 0 || !slices.ContainsFunc(optedOut, covers))
		}
		switch asked := d.asked(); {
		case d.optsOut():
		case slices.Equal(asked.Required, words{"TLE"}):
			s.MustTimeOut = append(s.MustTimeOut, cases)
		case asked.Permitted != nil && !slices.Contains(asked.Permitted, "TLE") && (!r.isLegacy() || s.MustPass()):
			s.MustFinish = append(s.MustFinish, cases)
		}
	}
}
