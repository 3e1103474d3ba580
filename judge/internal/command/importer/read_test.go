package importer

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/command/importer/pack"
)

// files gives the content of each file of a package. Content such as "-> ../a" makes a link instead.
type files map[string]string

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f files) read(t *testing.T) (*pack.Plan, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "package")
	for name, content := range f {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			if err := os.Symlink(target, file); err != nil {
				t.Skip("allow this user to make symbolic links to run this test:", err)
			}
		} else if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	languages, err := language.Load("")
	if err != nil {
		t.Fatal(err)
	}
	return read(dir, languages)
}

// describe shows all of a plan as text: its settings, cases, files and notes.
func describe(plan *pack.Plan) string {
	lines := []string{string(plan.Encode())}
	for _, c := range plan.Cases {
		lines = append(lines, "case "+c.Name)
	}
	for name := range plan.Contents {
		lines = append(lines, "file "+name)
	}
	for _, name := range plan.Unused() {
		lines = append(lines, "left "+name)
	}
	return strings.Join(append(lines, plan.Notes...), "\n") + "\n"
}

// A planTest is a package, and strings that must occur when its plan is described.
// A string that starts with "!" must not occur.
type planTest struct {
	files files
	want  []string
}

func checkPlans(t *testing.T, tests map[string]planTest) {
	for name, r := range tests {
		t.Run(name, func(t *testing.T) {
			plan, err := r.files.read(t)
			if err != nil {
				t.Fatal(err)
			}
			got := describe(plan)
			for _, want := range r.want {
				if text, absent := strings.CutPrefix(want, "!"); strings.Contains(got, text) == absent {
					t.Errorf("want %q in:\n%s", want, got)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	pattern := func(p string) files {
		return polygonPackage("", "").with(files{"problem.xml": strings.Replace(problemXML("", ""), "tests/%02d<", p+"<", 1)})
	}
	custom := func(more files) files {
		return kattisPackage("validation: custom", files{"output_validators/v/v.py": ""}).with(more)
	}
	for want, f := range map[string]files{
		"several output validators":      custom(files{"output_validators/w.c": ""}),
		"arguments for data/secret/2":    custom(files{"data/secret/2.in": "", "data/secret/2.yaml": "output_validator_args: [strict]"}),
		`in "./v.py $@ strict"`:          custom(files{"output_validators/v/run": "./v.py $@ strict"}),
		`in "./v.py --strict $@"`:        custom(files{"output_validators/v/run": "./v.py --strict $@"}),
		`in "./v.py 0.5 $@"`:             custom(files{"output_validators/v/run": "./v.py 0.5 $@"}),
		`in "export STRICT=1"`:           custom(files{"output_validators/v/run": "export STRICT=1\n./v.py $@"}),
		`in "set -- $@ strict"`:          custom(files{"output_validators/v/run": "set -- $@ strict\n./v.py $@"}),
		`in "sort | ./v.py $@"`:          custom(files{"output_validators/v/run": "sort | ./v.py $@"}),
		`in "./w.py $@"`:                 custom(files{"output_validators/v/run": "./v.py $@\n./w.py $@"}),
		"problem.yaml: line 1":           kattisPackage("name: [", nil),
		"a multi-pass problem":           kattisPackage("type: [multi-pass]", nil),
		"asks for an output validator":   kattisPackage("validation: custom", nil),
		`has no flag "loose"`:            kattisPackage("validator_flags: loose", nil),
		"float_tolerance needs a number": kattisPackage("validator_flags: float_tolerance", nil),
		"the memory limit must be":       kattisPackage("limits: {memory: -1}", nil),
		"time multiplier must be":        kattisPackage("limits: {time_multiplier: .nan}", nil),
		`.timelimit: the time limit "2s`: kattisPackage("", files{".timelimit": "2s"}),
		`unknown verdict "OK"`:           kattisPackage("", files{"submissions/submissions.yaml": "x: {required: [OK]}"}),
		"pairs of braces":                kattisPackage("", files{"submissions/submissions.yaml": `"` + strings.Repeat("{a,a}", 40) + `": {}`}),
		"exceeded max depth":             kattisPackage("name: "+strings.Repeat("[", 20_000), nil),
		"problem.yaml is over 8 MiB":     kattisPackage(strings.Repeat("#", 9<<20), nil),
		"there is no case in data":       {"problem.yaml": ""},
		"../../.., which is outside the": kattisPackage("", files{"data/secret/up": "-> ../../.."}),
		"link to gone, which cannot be":  kattisPackage("", files{"data/secret/2.in": "-> gone"}),
		"validation_time must be":        custom(files{"problem.yaml": "validation: custom\nlimits: {validation_time: -1}"}),
		"take over 64 MiB":               kattisPackage("constants: {a: "+strings.Repeat("x", 1<<20)+"}", files{"include/a": strings.Repeat("{{a}}", 100)}),
		"nest more than 24 deep":         kattisPackage("", files{"data/secret/loop": "-> ."}),
		"problem.xml: XML syntax error":  {"problem.xml": "<problem>"},
		"leads out of the package":       pattern("../%d"),
		"must have one number":           pattern("%999999999d"),
		`"/x.c" leads out`:               polygonPackage("", `<checker><source path="/x.c"/></checker>`),
		"which is not in the package":    polygonPackage("", `<checker><source path="none.c"/></checker>`),
		"include testlib.h":              polygonPackage("", `<checker><source path="c.c"/></checker>`).with(files{"c.c": `#include "testlib.h"`}),
		"runs 2 times":                   {"problem.xml": `<problem><judging run-count="2"/></problem>`},
	} {
		t.Run(want, func(t *testing.T) {
			if _, err := f.read(t); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got error %v", err)
			}
		})
	}
}

func TestTheFirstRefusalIsReported(t *testing.T) {
	_, err := files{"problem.yaml": "type: multi-pass\nlimits: {memory: -1}"}.read(t)
	if err == nil || !strings.Contains(err.Error(), "a multi-pass problem") {
		t.Errorf("got error %v", err)
	}
}

// Whatever a descriptor says, the plan reads only the package's files and writes only inside the problem.
func FuzzDescriptors(f *testing.F) {
	seeds := files{
		"problem.yaml":                 "type: scoring\nvalidation: custom\nlimits: {time_limit: 1}\nconstants: {n: 1}",
		"data/secret/testdata.yaml":    "grader_flags: min\nrange: 0 5\nrequire_pass: sample\nmax_score: 3",
		"submissions/submissions.yaml": "'*/a.c': {permitted: [AC, WA], required: [WA], secret: {required: [WA]}}\n'*/b': {entrypoint: y.py, language: python3}",
		"problem.xml":                  problemXML(`<tests><test group="../g" points="1"/></tests>`, `<checker><source path="files/../tests/01"/></checker>`),
	}
	for _, name := range slices.Sorted(maps.Keys(seeds)) {
		f.Add(name, seeds[name])
	}
	base := kattisPackage("type: scoring", files{"output_validators/v.c": "", "submissions/accepted/a.c": "{{n}}", "tests/01": "", "tests/01.a": ""}).
		with(files{"submissions/accepted/b/x.py": "", "submissions/accepted/b/y.py": ""})
	f.Fuzz(func(t *testing.T, name, content string) {
		seed, isDescriptor := seeds[name]
		if !isDescriptor || strings.HasPrefix(content, "-> ") {
			return
		}
		plan, err := base.with(files{name: content}).read(t)
		if err != nil {
			if content == seed {
				t.Fatalf("the seed is refused, so it checks nothing: %v", err)
			}
			return
		}
		for _, c := range plan.Cases {
			plan.Contents[c.Name] = c.Input
		}
		for target, data := range plan.Contents {
			if !filepath.IsLocal(target) || data.Path != "" && !strings.HasPrefix(data.Path, plan.Root) {
				t.Errorf("copies %q to %q", data.Path, target)
			}
		}
	})
}
