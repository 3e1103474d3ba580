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
		{files{"task.yaml": "", "input/input0.txt": "", "gen/GEN": ""}, "a CMS task"},
		{files{"init.yml": "", "cases.zip": ""}, "a DMOJ problem"},
	} {
		if _, err := test.folder.read(t); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: got %v, want %q", test.folder, err, test.want)
		}
	}
}

func TestFoldersWhoseCasesAreOfUse(t *testing.T) {
	checkPlans(t, map[string]planTest{
		"inputs and the programs for them": {files{"1.in": "", "gen.py": "", "config.yaml": ""}, []string{"case 1", "left gen.py", "!marks it"}},
		"a foreign package": {
			files{"task.yaml": "", "check/checker.cpp": "", "1.in": "", "1.out": "", "2.in": ""},
			[]string{"case 1", "a CMS task, but is not read", "check/checker.cpp is not used"},
		},
		"a cache": {files{"1.in": "", "__pycache__/2.in": ""}, []string{"case 1", "!__pycache__"}},
		"links into hidden/": {
			files{"hidden/a.in": "", "hidden/a.out": "", "a.in": "-> hidden/a.in", "b.in": "", "b.out": "-> hidden/a.out", "c.in": "", "hidden/c.in": "-> ../c.in"},
			[]string{"case hidden/a\n", "case hidden/a-2\n", "case hidden/b\n", "case c\n", "!case a", "!case b"},
		},
		"folders named as in a Kattis package": {
			files{"data/secret/1.in": "", "data/secret/1.out": "", "submissions/alice.c": ""}, []string{"case secret/1", "left submissions/alice.c"},
		},
		"a Kattis package with no answers yet": {files{"problem.yaml": "", "data/secret/1.in": ""}, []string{"case hidden/1"}},
	})
}
