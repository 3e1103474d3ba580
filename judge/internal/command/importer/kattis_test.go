package importer

import "testing"

const newFormat = "problem_format_version: 2023-07-draft\n"

func kattisPackage(metadata string, more files) files {
	return files{"problem.yaml": metadata, "data/secret/1.in": "", "data/secret/1.ans": ""}.with(more)
}

func TestKattisLimitsAndChecking(t *testing.T) {
	checkPlans(t, map[string]planTest{
		"flags of the problem and of its cases": {
			kattisPackage("validator_flags: case_sensitive", files{
				"data/secret/testdata.yaml": "output_validator_flags: space_change_sensitive float_absolute_tolerance 0.5", "data/sample/1.in": "",
			}),
			[]string{`check = "exact"`, "abs_tolerance = 0.5", "!rel_tolerance", "!ignore_case", "other validator arguments for data/sample/1"},
		},
		"the strictest of differing flags": {
			kattisPackage("", files{
				"data/testdata.yaml": "output_validator_flags: float_tolerance 0.5", "data/secret/2.in": "", "data/secret/odd/3.in": "",
				"data/secret/odd/testdata.yaml": "output_validator_flags: case_sensitive float_relative_tolerance 0.25",
			}),
			[]string{"rel_tolerance = 0.25", "!abs_tolerance", "!ignore_case", "other validator flags for data/secret/odd/3"},
		},
		"DOMjudge": {
			kattisPackage("", files{"domjudge-problem.ini": "; timelimit = 9\nname = 'A; B'\r\ntimelimit = \"2.5\" ; s\nspecial_run = x"}),
			[]string{`title = "A; B"`, "time_limit = 2.5", "domjudge-problem.ini: special_run"},
		},
		"a title in the statement": {
			kattisPackage("", files{"problem_statement/problem.tex": `\problemname{Two Words}`}),
			[]string{`title = "Two Words"`},
		},
		"two time limits": {
			kattisPackage("limits: {time_limit: 3}", files{".timelimit": "4\n"}),
			[]string{"time_limit = 3", ".timelimit says 4 s"},
		},
		"a validator that is not asked for": {
			kattisPackage("", files{"output_validators/v.c": ""}),
			[]string{"!checker", "left output_validators/v.c"},
		},
		"the old folder in the new format": {
			kattisPackage(newFormat, files{"output_validators/a/v.c": "", "output_validators/README": ""}),
			[]string{`checker = "tools/checker"`, "file tools/checker/v.c", "left output_validators/README"},
		},
		"both folders in the legacy format": {
			kattisPackage("validation: custom", files{"output_validators/old.c": "", "output_validator/new.c": ""}),
			[]string{`checker = "tools/checker/old.c"`, "left output_validator/new.c"},
		},
		"scripts": {
			kattisPackage("validation: custom interactive", files{
				"output_validators/v/run":     "#!/bin/sh\nset -e\nDIR=$(dirname \"$0\")\n\nexec python3 -B \"$DIR/talk.py\" \"$@\"\n",
				"output_validators/v/talk.py": "", "output_validators/v/lib.py": "",
			}),
			[]string{`interactor = "tools/interactor/talk.py"`, "scripts of output_validators/v are not run"},
		},
		"scripts one folder down": {
			kattisPackage(newFormat, files{"output_validator/v/run": `./a.py "$@"`, "output_validator/v/a.py": "", "output_validator/v/b.py": ""}),
			[]string{`checker = "tools/checker/a.py"`},
		},
		"the validator's time": {
			kattisPackage(newFormat+"limits: {validation_time: 90}", files{"output_validator/v.c": ""}),
			[]string{"checker_time_limit = 90", "!validation_time"},
		},
		"flags as a map": {
			kattisPackage("validation: custom", files{"output_validators/v.c": "", "data/testdata.yaml": "output_validator_flags: {name: v, flags: a 1}"}),
			[]string{`checker_args = ["a", "1"]`},
		},
		"a static validator": {
			kattisPackage(newFormat, files{"static_validator/v.py": ""}),
			[]string{"the static validator is not run"},
		},
		"a plain title in the statement": {
			kattisPackage("", files{"problem_statement/problem.tex": "\\problemname{$x^2$}\n%% plainproblemname: x squared\n"}),
			[]string{`title = "x squared"`},
		},
		"a checker in an unknown language": {
			kattisPackage("validation: custom", files{"output_validators/v.hs": ""}),
			[]string{`checker = "tools/checker/v.hs"`, "judging gives JE"},
		},
		"rules for the verdict": {
			kattisPackage("", files{"data/testdata.yaml": "grading: custom", "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted"}),
			[]string{"a custom grader's verdict", "flag accept_if_any_accepted", "!first_error"},
		},
		"two statements of one name": {
			kattisPackage("", files{"problem_statement/p.tex": "", "statement/p.tex": ""}),
			[]string{"file statement/p.tex", "file original/statement/p.tex"},
		},
		"what is not judged": {
			kattisPackage(newFormat+"languages: [c]", files{
				"data/secret/1.yaml": "args: [x]", "data/secret/1.files/a.in": "", "data/secret/-old.in": "", "data/invalid_input/1.in": "", "include/c/x.c": "",
			}),
			[]string{"problem.yaml: languages", "data/: args", ".files/", "include/", "left data/secret/-old.in", "left data/invalid_input", "!case hidden/1.files"},
		},
	})
}

func TestKattisKeepsTheMacrosOfABuildScript(t *testing.T) {
	plan, err := kattisPackage("validation: custom", files{
		"output_validators/v/build": "# cc -DOLD\ncc -DSTRICT -D EPS=1e-9 v.c -o run", "output_validators/v/v.c": "int x;",
	}).read(t)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := plan.Contents[plan.Checker].Read(true); string(got) != "#define STRICT 1\n#define EPS 1e-9\nint x;\n" {
		t.Errorf("the checker is %q", got)
	}
}

func TestKattisRefusesABuildScriptThatAddsAnArgument(t *testing.T) {
	for launch, refused := range map[string]bool{
		`echo './v "$@"' > run`:                   false,
		`echo "python3 -B ./v.py \"\$@\"" >> run`: false,
		`echo './v "$@" strict' > run`:            true,
		`echo './v --strict "$@"' > run`:          true,
		`echo "./v \$1 \$2 \$3 1e-9" > run`:       true,
	} {
		_, err := kattisPackage("validation: custom", files{"output_validators/v/build": launch, "output_validators/v/v.c": ""}).read(t)
		if (err != nil) != refused {
			t.Errorf("%s: got %v, want refused to be %v", launch, err, refused)
		}
	}
}

func TestKattisScoring(t *testing.T) {
	checkPlans(t, map[string]planTest{
		"legacy": {
			kattisPackage("type: scoring", files{
				"data/testdata.yaml":          "on_reject: continue",
				"data/sample/1.in":            "",
				"data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min", "data/secret/a/1.in": "", "data/secret/a/2.in": "",
				"data/secret/b/testdata.yaml": "accept_score: 5", "data/secret/b/1.in": "", "data/secret/b/2.in": "",
				"data/secret/c/testdata.yaml": "accept_score: 9\ngrader_flags: min", "data/secret/c/a": "-> ../a", "data/secret/c/1.in": "",
				"data/secret/d/testdata.yaml": "grader_flags: max", "data/secret/d/1.in": "", "data/secret/d/2.in": "",
			}),
			[]string{
				"a = 30\nb = { points = 10, scoring = \"each\" }\nc = 9\n", "case hidden/c/a/2", "case hidden/main/1", "!case hidden/1",
				"data/secret/d by its best case", "!data/secret/b by", "points for the samples (1)", "!stops at the first group",
			},
		},
		"scores from the validator": {
			kattisPackage("type: scoring\nvalidation: custom score", files{"output_validators/v.c": "", "data/secret/testdata.yaml": "range: 0 50"}),
			[]string{"main = { points = 50", "a score that the output validator gives"},
		},
		"a number in quotes, and groups that stop the run": {
			kattisPackage("type: scoring", files{"data/secret/a/testdata.yaml": `accept_score: "7"`, "data/secret/a/1.in": ""}),
			[]string{"a = { points = 7", "stops at the first group that fails"},
		},
		"a draft's scoring section": {
			kattisPackage(newFormat+"type: scoring", files{
				"data/secret/a/testdata.yaml": "scoring: {score: 30, aggregation: min}", "data/secret/a/1.in": "",
				"data/secret/b/testdata.yaml": "scoring: {score: 70, aggregation: sum, require_pass: secret/a, odd: 1}", "data/secret/b/1.in": "",
			}),
			[]string{"a = 30", `b = { points = 70, scoring = "each", requires = ["a"] }`, "data/: odd"},
		},
		"new, without groups": {
			kattisPackage(newFormat+"type: scoring", files{"data/secret/folder/2.in": ""}),
			[]string{`main = { points = 100, scoring = "each" }`, "case hidden/main/folder/2"},
		},
		"folders of a pass-fail problem": {
			kattisPackage("", files{"data/secret/a/1.in": ""}),
			[]string{"![groups]", "case hidden/1", "case hidden/a/1"},
		},
	})
}

func TestKattisSubmissions(t *testing.T) {
	checkPlans(t, map[string]planTest{
		"folders": {
			kattisPackage(newFormat, files{
				"submissions/brute_force/b.c": "", "submissions/rejected/r.c": "", "submissions/odd/o.c": "",
				"submissions/wrong_answer/either.c": "/* @EXPECTED_RESULTS@: CORRECT, TIMELIMIT */",
			}),
			[]string{`b = ["TLE", "RE", "MLE", "OLE"]`, `r = ["WA", "TLE"`, `o = ["AC", "WA"`, `either = ["AC", "TLE"]`, "no verdict for submissions/odd/", "!reference"},
		},
		"a folder's rule replaces the default, and a pattern adds to it": {
			kattisPackage(newFormat, files{
				"submissions/submissions.yaml": "accepted: {permitted: [AC, TLE]}\n'*/b.*': {permitted: [AC], model_solution: true}\n'*/c.c': {required: [WA]}",
				"submissions/accepted/a.c":     "", "submissions/accepted/b.py": "", "submissions/accepted/c.c": "",
			}),
			[]string{`a = ["AC", "TLE"]`, `b = "AC"`, `reference = "b"`, "no verdict meets all that the package asks of accepted/c.c"},
		},
		"rules for some cases, and for no submission": {
			kattisPackage(newFormat, files{
				"submissions/submissions.yaml": "slow/a.c: {authors: {name: A}, sample: {permitted: [AC]}, secret: {required: [TLE], score: 0}}\nslo: {}",
				"submissions/slow/a.c":         "",
			}),
			[]string{`a = "TLE"`, "on which cases slow/a.c", "submissions.yaml: score\n", "!name", "slo in submissions/submissions.yaml matches no submission"},
		},
		"DOMjudge's own verdicts": {
			kattisPackage("", files{
				"submissions/compiler_error/a.c": "", "submissions/rejected/b.c": "// @EXPECTED_RESULTS@: COMPILER-ERROR", "submissions/no_output/c.c": "",
			}),
			[]string{"a.c is meant not to compile", "file original/submissions/rejected/b.c", "!solutions/a.c", "!solutions/b.c", `c = "WA"`},
		},
		"names": {
			kattisPackage("", files{
				"submissions/accepted/ref.c": "", "submissions/accepted/a b.go": "", "submissions/accepted/a-b.c": "",
				"submissions/accepted/heapq.py": "", "submissions/accepted/two/__main__.py": "", "submissions/accepted/x.py": "import sys, heapq",
			}),
			[]string{"solutions/ref-2.c", "solutions/a-b/main.go", "solutions/a-b-2.c", "solutions/heapq/main.py", "solutions/two/__main__.py", "solutions/x.py"},
		},
	})
}

func TestKattisToleratesOtherFailuresWhereTheOrderChanges(t *testing.T) {
	for second, want := range map[string]bool{"3": false, "10": true} {
		plan, err := kattisPackage("", files{"data/secret/2.in": "", "data/secret/" + second + ".in": "", "submissions/wrong_answer/a.c": ""}).read(t)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(plan.Solutions[0].Tolerated) > 0; got != want {
			t.Errorf("with a case %s, tolerating other failures is %v", second, got)
		}
	}
}
