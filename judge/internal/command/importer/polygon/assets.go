package polygon

import (
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// resource is a file that programs are built with, such as a header. Assets says which kinds of program use it.
type resource struct {
	Path   string `xml:"path,attr"`
	Assets []struct {
		Name string `xml:"name,attr"`
	} `xml:"assets>asset"`
}

// program is a checker, an interactor, a validator or a solution. The Tag of a solution gives its verdict.
type program struct {
	Name   string `xml:"name,attr"`
	Tag    string `xml:"tag,attr"`
	Source struct {
		Path string `xml:"path,attr"`
		Type string `xml:"type,attr"`
	} `xml:"source"`
	ExtraTags []struct{} `xml:"extra-tags>extra-tag"`
}

// standardRules returns the built-in check that can replace one of testlib's standard checkers, if there is one.
func standardRules(checker string) (check.Rules, bool) {
	within := func(e float64) check.Rules {
		return check.Rules{Mode: check.Tokens, AbsTolerance: &e, RelTolerance: &e}
	}
	rules, ok := map[string]check.Rules{
		"std::wcmp.cpp":   {Mode: check.Tokens},
		"std::ncmp.cpp":   {Mode: check.Tokens},
		"std::hcmp.cpp":   {Mode: check.Tokens},
		"std::lcmp.cpp":   {Mode: check.Lines},
		"std::yesno.cpp":  {Mode: check.Tokens, IgnoreCase: true},
		"std::nyesno.cpp": {Mode: check.Tokens, IgnoreCase: true},
		"std::rcmp4.cpp":  within(1e-4),
		"std::rcmp6.cpp":  within(1e-6),
		"std::rcmp9.cpp":  within(1e-9),
	}[checker]
	return rules, ok
}

// addChecking sets the problem's interactor, and its checker or built-in check.
func (r *reader) addChecking() {
	checker, interactor := r.descriptor.Checker, r.descriptor.Interactor
	if interactor != nil {
		// Even a standard checker must stay a program, since a built-in check does not see the interactor's output.
		r.Interactor = r.addTool(*interactor)
	} else if checker == nil {
		r.Note("the package has no checker, so outputs are compared token by token")
	} else if rules, standard := standardRules(checker.Name); standard {
		r.Check = rules
		r.Use(checker.Source.Path)
		return
	}
	if checker != nil {
		r.Checker = r.addTool(*checker)
	}
}

func (r *reader) addValidator() {
	for _, validator := range r.descriptor.Validators {
		if r.ChooseValidator(r.sourceOf(validator), "validator") {
			r.Validator = r.addTool(validator)
		}
	}
}

func (r *reader) addTool(tool program) string {
	r.Protocol = protocol.Testlib
	return r.AddTool(r.sourceOf(tool), workspace.ToolsFolder)
}

func (r *reader) addSolutions() {
	var solutions []pack.Solution
	for _, p := range r.descriptor.Solutions {
		source := r.sourceOf(p)
		r.Use(source + ".desc") // this file only repeats the tag, so it is not reported as left behind
		if p.Tag == "do-not-run" {
			r.Note("%s is tagged do-not-run; kept in %s", path.Base(source), r.KeepAsOriginal(source))
			continue
		}
		python2 := strings.HasPrefix(p.Source.Type, "python.2") || strings.HasPrefix(p.Source.Type, "python.pypy2")
		s := pack.Solution{Source: source, Label: p.Tag, Declared: verdictsOfTag(p.Tag), Main: p.Tag == "main", Python2: python2}
		if s.Declared == nil {
			r.Note("%s has the unknown tag %q, so [expect] allows any verdict", path.Base(source), p.Tag)
			s.Declared = pack.AnyVerdict()
		}
		if len(p.ExtraTags) > 0 {
			r.Note("the tags that %s has for single groups or testsets are not checked", path.Base(source))
			s.Tolerated = slices.DeleteFunc(pack.AnyFailure(), func(v verdict.Verdict) bool { return slices.Contains(s.Declared, v) })
		}
		solutions = append(solutions, s)
	}
	r.AddSolutions(solutions)
}

// verdictsOfTag returns the verdicts that a solution's tag allows, or nil for an unknown tag.
func verdictsOfTag(tag string) []verdict.Verdict {
	return map[string][]verdict.Verdict{
		"main":                            {verdict.AC},
		"accepted":                        {verdict.AC},
		"wrong-answer":                    {verdict.WA},
		"presentation-error":              {verdict.WA},
		"time-limit-exceeded":             {verdict.TLE},
		"memory-limit-exceeded":           {verdict.MLE},
		"time-limit-exceeded-or-accepted": {verdict.AC, verdict.TLE},
		"rejected":                        pack.AnyFailure(),
		"failed":                          pack.AnyFailure(),

		"time-limit-exceeded-or-memory-limit-exceeded": {verdict.TLE, verdict.MLE},
	}[tag]
}

// addResources copies the headers and Python modules that the tools and solutions may need.
func (r *reader) addResources() {
	for _, res := range r.descriptor.Resources {
		source := r.cleanPath(res.Path)
		for _, asset := range res.Assets {
			if asset.Name == "solution" && !pack.IsHeader(source) {
				r.Note("%s is not built into solutions; those that need it will not compile (kept in %s)", path.Base(source), r.KeepAsOriginal(source))
			}
		}
		if pack.IsHeader(source) || path.Ext(source) == ".py" {
			r.addResource(source)
		}
	}
	r.addResource("files/testlib.h")
	r.checkTestlib()
}

// addResource copies a file to tools/, if there is any tool, and to solutions/, if a solution includes it.
func (r *reader) addResource(source string) {
	name := path.Base(source)
	if r.Protocol != "" {
		r.Copy(source, path.Join(workspace.ToolsFolder, name))
	}
	includes := func(s pack.Solution) bool { return strings.Contains(r.Peek(s.Source), `"`+name+`"`) }
	if pack.IsHeader(source) && slices.ContainsFunc(r.Solutions, includes) {
		r.Copy(source, path.Join(workspace.SolutionsFolder, name))
	}
}

// checkTestlib refuses a package that lacks testlib.h, if a tool needs it.
func (r *reader) checkTestlib() {
	if _, present := r.Contents[workspace.ToolsFolder+"/testlib.h"]; present {
		return
	}
	for _, tool := range []string{r.Checker, r.Interactor, r.Validator} {
		if source, _ := r.Contents[tool].Read(true); strings.Contains(string(source), "testlib.h") {
			r.Refuse("its programs include testlib.h, which is not in the package; put a copy in files/")
		}
	}
}
