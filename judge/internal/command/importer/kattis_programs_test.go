package importer

import (
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/command/importer/pack"
)

// submitted is a package in the new format with these rules in submissions.yaml, and these files in submissions/.
func submitted(rules string, submissions files) files {
	all := files{"submissions/submissions.yaml": rules}
	for name, content := range submissions {
		all["submissions/"+name] = content
	}
	return kattisPackage(newFormat, all)
}

func TestKattisLanguages(t *testing.T) {
	checkPlans(t, map[string]planTest{
		".py3": {
			submitted("", files{"accepted/a.py3": ""}).with(files{"input_validators/v.py3": "", "output_validator/c.py3": ""}),
			[]string{"file solutions/a/a.py\n", "file tools/validator/v.py\n", "file tools/checker/c.py\n", `reference = "a"`, "!JE", "!left"},
		},
		".py3 named by a script": {
			kattisPackage(newFormat, files{"output_validator/run": `python3 ./c.py3 "$@"`, "output_validator/c.py3": "", "output_validator/b.py": ""}),
			[]string{`checker = "tools/checker/c.py"`},
		},
		"a stated language": {
			submitted("'*/a.c': {language: cpp}\n'*/b': {language: python3}\n'*/c.py': {language: python2}\n'*/d.py': {language: cython}\n'*/e.c': {language: cgmp}",
				files{"accepted/a.c": "", "accepted/b": "", "accepted/c.py": "", "accepted/d.py": "", "accepted/e.c": ""}),
			[]string{
				"solutions/a/a.cpp", "solutions/b/b.py", "original/submissions/accepted/c.py\n", "!solutions/c",
				"solutions/d.py", "no language cython", "solutions/e.c", "built as plain c",
			},
		},
		"Python 2 in one file of a folder": {
			submitted("", files{"accepted/a/__main__.py": "#!/usr/bin/python2", "accepted/a/lib.py": ""}),
			[]string{"!solutions/a", "original/submissions/accepted/a/lib.py"},
		},
		"other languages in a folder": {
			submitted("", files{
				"accepted/a/a.cc": `#include "table.c"`, "accepted/a/b.cc": "", "accepted/a/table.c": "", "accepted/a/main.py": "", "accepted/a/-old.cc": "",
			}),
			[]string{"solutions/a/table.c", "!solutions/a/main.py", "original/submissions/accepted/a/main.py", "!-old"},
		},
	})
}

func TestKattisEntryPoints(t *testing.T) {
	checkPlans(t, map[string]planTest{
		"one that the judge finds by itself": {
			submitted("'*/a': {entrypoint: main.py}", files{"accepted/a/main.py": "", "accepted/a/b.py": "", "accepted/c/x.c": "", "accepted/c/y.c": ""}),
			[]string{"solutions/a/b.py", "solutions/c/x.c", "!src/", "!entrypoint"},
		},
		"a language with no launcher": {
			submitted("'*/a': {entrypoint: real.rs}", files{"accepted/a/main.rs": "", "accepted/a/real.rs": "", "accepted/a/lib.rs": ""}),
			[]string{"solutions/a/main.rs", "!solutions/a/real.rs", "original/submissions/accepted/a/main.rs"},
		},
		"a Kotlin class": {
			submitted("'*/a': {entrypoint: My_solKt}\n'*/b': {entrypoint: p.SolKt}\n'*/c': {entrypoint: Start}\n'*/d': {entrypoint: y.kt}\n'*/e': {entrypoint: MainKt}", files{
				"accepted/a/Main.kt": "", "accepted/a/my-sol.kt": "", "accepted/b/o/sol.kt": "package o", "accepted/b/p/sol.kt": "package p",
				"accepted/c/x.kt": "object Starter {}", "accepted/c/y.kt": "object Start {}", "accepted/d/x.kt": "", "accepted/d/y.kt": "",
				"accepted/e/Main.kt": "", "accepted/e/x.kt": "",
			}),
			[]string{
				"solutions/a/main.kt", "solutions/a/Main-unstarted.kt", "solutions/b/o/sol.kt", "solutions/b/p/main.kt",
				"solutions/c/main.kt", "solutions/c/x.kt", "solutions/d/main.kt", "solutions/d/x.kt", "solutions/e/Main.kt", "!entrypoint",
			},
		},
		"one that Kotlin or C# cannot follow": {
			submitted("'*/*': {entrypoint: B}", files{
				"accepted/a/x.kt": "", "accepted/a/y.kt": "", "accepted/one.cs": "class B { static void Main() {} }",
				"accepted/two.cs": "class A { static void Main() {} } class B { public static int Main(string[] a) {} }",
			}),
			[]string{`accepted/a has no class "B"`, "two.cs has more than one Main", "!one.cs has"},
		},
		"one that is missing": {
			submitted("'*/*': {entrypoint: Gone}", files{"accepted/a/main.py": "", "accepted/a/b.py": "", "accepted/J.java": "class J {}"}),
			[]string{`no source "Gone"`, "it starts in main.py", `no class "Gone"`, "solutions/J.java"},
		},
		"none": {
			submitted("", files{"accepted/a/x.py": "", "accepted/a/y.py": "import b", "accepted/a/b.py": "", "accepted/a/__init__.py": "", "accepted/a/a/a.py": ""}),
			[]string{"taken to start in x.py", "solutions/a/main.py", "solutions/a/src/x.py"},
		},
		"a driver among the included files": {
			submitted("", files{"accepted/a.py": "", "accepted/b.c": ""}).with(files{"include/python3/__main__.py": "", "include/default/d.h": ""}),
			[]string{"solutions/a/__main__.py", "solutions/a/a.py", "solutions/b/d.h", "!solutions/b/__main__.py", "!src/"},
		},
	})
}

func TestLaunchersKeepAFileNameAsText(t *testing.T) {
	const name, quoted = "it's %s $(a) \U000e0001", "\"src/it's %s $(a) \U000e0001"
	for _, extension := range []string{".py", ".js"} {
		plan, err := submitted("", files{"accepted/a/" + name + extension: "", "accepted/a/z" + extension: ""}).read(t)
		if err != nil {
			t.Fatal(err)
		}
		if launcher := plan.Contents["solutions/a/main"+extension].Bytes; !strings.Contains(string(launcher), quoted+extension+`")`) {
			t.Errorf("the launcher is:\n%s", launcher)
		}
	}
}

func TestKattisFillsInConstants(t *testing.T) {
	const written = `{{n}} {{k}} {{k.tex}} \constant{n.value} {{other}} {{n.tex}} {{1, 2}}`
	plan, err := kattisPackage(newFormat+"constants: {n: 1e9, k: {value: 1000, tex: '1\\,000'}}", files{
		"output_validator/v.c": written, "submissions/accepted/a.c": written, "statement/problem.en.md": written,
		"attachments/a.c": written, "data/secret/1.in": written, "data/secret/test_group.yaml": "output_validator_args: [{{n}}]",
	}).read(t)
	if err != nil {
		t.Fatal(err)
	}
	const filled = `1e9 1000 1\,000 1e9 {{other}} {{n.tex}} {{1, 2}}`
	plan.Contents["case"] = plan.Cases[0].Input
	for file, want := range map[string]string{
		"tools/checker/v.c": filled, "solutions/a.c": filled, "statement/problem.en.md": filled, "attachments/a.c": written, "case": written,
	} {
		if got, _ := plan.Contents[file].Read(true); strings.TrimSpace(string(got)) != want {
			t.Errorf("%s holds %q, want %q", file, got, want)
		}
	}
	if !slices.Equal(plan.CheckerArgs, []string{"1e9"}) {
		t.Errorf("the checker's arguments are %q", plan.CheckerArgs)
	}
}

func TestKattisTimeBounds(t *testing.T) {
	const all, secret = "sample/1 hidden/1 hidden/big/1", "hidden/1 hidden/big/1"
	for _, test := range []struct{ format, folder, rules, finish, timeOut string }{
		{newFormat, "accepted", "", all, ""},
		{newFormat, "wrong_answer", "", all, ""},
		{newFormat, "run_time_error", "", all, ""},
		{newFormat, "time_limit_exceeded", "", "", all},
		{newFormat, "rejected", "", "", ""},
		{newFormat, "brute_force", "", "", ""},
		{"", "accepted", "", all, ""},
		{"", "wrong_answer", "", "", ""},
		{"", "time_limit_exceeded", "", "", all},
		{newFormat, "wrong_answer", "wrong_answer: {permitted: [AC, WA, TLE]}", "", ""},
		{newFormat, "wrong_answer", "wrong_answer: {use_for_time_limit: false}", "", ""},
		{newFormat, "accepted", "'*/a.c': {use_for_time_limit: False}", "", ""},
		{newFormat, "accepted", "'*/a.c': {use_for_time_limit: false}\n'*/*': {permitted: [AC]}", all, ""},
		{newFormat, "accepted", "'*/a.c': {sample: {use_for_time_limit: false}}", secret, ""},
		{newFormat, "rejected", "'*/a.c': {permitted: [AC, RTE]}", all, ""},
		{newFormat, "rejected", "rejected: {use_for_time_limit: lower}", all, ""},
		{newFormat, "brute_force", "'*/a.c': {use_for_time_limit: upper}", "", all},
		{newFormat, "rejected", "'*/a.c': {'{sample,secret/1}': {permitted: [AC]}, secret/b*: {required: [TLE]}}", "sample/1 hidden/1", "hidden/big/1"},
	} {
		plan, err := kattisPackage(test.format, files{
			"submissions/submissions.yaml": test.rules, "submissions/" + test.folder + "/a.c": "", "data/sample/1.in": "", "data/secret/big/1.in": "",
		}).read(t)
		if err != nil {
			t.Fatal(err)
		}
		casesIn := func(sets []pack.CaseSet) string {
			var names []string
			for _, c := range plan.Cases {
				if slices.ContainsFunc(sets, func(has pack.CaseSet) bool { return has(c.Name) }) {
					names = append(names, c.Name)
				}
			}
			return strings.Join(names, " ")
		}
		s := plan.Solutions[0]
		if finish, timeOut := casesIn(s.MustFinish), casesIn(s.MustTimeOut); finish != test.finish || timeOut != test.timeOut {
			t.Errorf("%+v: it must finish %q and time out on %q", test, finish, timeOut)
		}
	}
}
