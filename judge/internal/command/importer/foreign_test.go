package importer

import (
	"strings"
	"testing"
)

func TestForeignFoldersAreRefused(t *testing.T) {
	cases := files{"in/1.in": "", "out/1.out": ""}
	for _, test := range []struct {
		folder files
		want   string
	}{
		{files{"info.toml": "", "gen/example_00.in": "", "sol/correct.cpp": ""}, "info.toml marks it as a Library Checker problem"},
		{cases.with(files{"info.toml": ""}), "a Library Checker problem"},
		{files{"graph/a/info.toml": "", "graph/a/gen/1.in": ""}, "graph/a/info.toml marks it"},
		{cases.with(files{"task.yaml": "", "check/checker.cpp": ""}), "a CMS task"},
		{files{"init.yml": "", "cases.zip": ""}, "a DMOJ problem"},
		{files{"Makefile.in": "", "main.c": ""}, "no input has an answer, and main.c belongs to no case"},
		{files{"1.in": "", "1.expected": ""}, "1.expected belongs to no case"},
	} {
		if _, err := test.folder.read(t); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: got %v, want %q", test.folder, err, test.want)
		}
	}
}

func TestFoldersWhoseCasesAreOfUse(t *testing.T) {
	checkPlans(t, map[string]planTest{
		"only inputs":       {files{"1.in": "", "README.md": ""}, []string{"case 1"}},
		"a foreign package": {files{"task.yaml": "", "1.in": "", "1.out": ""}, []string{"a CMS task, but is not read"}},
		"a checker":         {files{"check.cpp": "", "1.in": "", "1.out": ""}, []string{"check.cpp is not used"}},
		"links into hidden/": {
			files{"hidden/a.in": "", "hidden/a.out": "", "a.in": "-> hidden/a.in", "b.in": "", "b.out": "-> hidden/a.out", "c.in": "", "hidden/c.in": "-> ../c.in"},
			[]string{"case hidden/a\n", "case hidden/a-2\n", "case hidden/b\n", "case c\n", "!case a", "!case b"},
		},
		"a Kattis package with no problem.yaml": {
			files{"data/secret/1.in": "", "data/secret/1.ans": "", "submissions/accepted/a.c": ""}, []string{`reference = "a"`},
		},
	})
}
