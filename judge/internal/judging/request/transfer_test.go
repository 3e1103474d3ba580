package request

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// worker is another machine, with a cache of its own and no workspace.
type worker struct {
	t       *testing.T
	harness *harness.Harness
	cache   *Cache
}

func newWorker(t *testing.T, languagesFile string) worker {
	t.Setenv("JUDGE_CACHE", t.TempDir())
	h, err := harness.New(nil, harness.Options{LanguagesFile: languagesFile})
	must(t, err)
	cache, err := OpenCache(filepath.Join(h.CacheDir, "requests"), 1<<30)
	must(t, err)
	return worker{t, h, cache}
}

func (w worker) receive(r Request, from *Local) (Host, Request) {
	encoded, err := json.Marshal(r)
	must(w.t, err)
	r, err = Decode(encoded)
	must(w.t, err)
	held, err := w.cache.Hold(w.t.Context(), r, func(_ context.Context, d Digest) (io.ReadCloser, error) { return from.Open(d) })
	must(w.t, err)
	w.t.Cleanup(held.Release)
	return Host{Harness: w.harness, Store: held}, r
}

func (w worker) judge(r Request, from *Local) verdict.Run {
	host, r := w.receive(r, from)
	return host.Judge(w.t.Context(), r)
}

// judgeEverywhere judges a source directly, by a request and on the worker, and demands the same result.
func (w worker) judgeEverywhere(t *testing.T, p *harness.Problem, source build.Source) (Request, verdict.Run) {
	r, local, err := For(t.Context(), p, true)
	must(t, err)
	r.Submission = local.AddProgram("mine", source)
	direct := p.Judge(t.Context(), harness.Submission{Name: "mine", Source: source}, harness.Plan{Explain: true}, harness.Hooks{})
	trimEvidence(direct.Cases)
	for where, run := range map[string]verdict.Run{"here": Host{Harness: p.Harness, Store: local}.Judge(t.Context(), r), "elsewhere": w.judge(r, local)} {
		if diff := diffRuns(direct, run); diff != "" {
			t.Errorf("%s judged %s (-direct +request):\n%s", source.Path, where, diff)
		}
	}
	return r, direct
}

func diffRuns(a, b verdict.Run) string {
	return gocmp.Diff(a, b, cmpopts.IgnoreFields(verdict.Case{}, "CPU", "Wall", "Memory"))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func save(t *testing.T, path, content string) {
	must(t, casefile.Bytes([]byte(content)).Save(path, true))
}

// openEcho opens a problem whose one case wants the output 1, with more files in its workspace.
func openEcho(t *testing.T, more map[string]string) *harness.Problem {
	files := map[string]string{"problems/p/problem.toml": "", "cases/p/sample/1.in": "1\n", "cases/p/sample/1.out": "1\n"}
	maps.Copy(files, more)
	return harnesstest.Open(t, files, harness.Options{})
}

const (
	shell   = "[shell]\nextensions = ['.sh']\nrun = ['sh', '{source}']\n"
	panicky = "package main\nfunc main() { panic(1) }\n"
)

// said returns what a run says of its submission.
func said(run verdict.Run) string { return cmp.Or(run.Message, run.Cases[0].Evidence.Stderr) }

func TestMessagesAreTheSameEverywhere(t *testing.T) {
	p := openEcho(t, map[string]string{
		"problems/languages.toml": shell,
		"class/notes.txt":         "", "class/empty/.keep": "", "class/two/a.sh": "", "class/two/b.sh": "",
		"class/large.sh": strings.Repeat("#", snapshot.MaxFileSize+1),
		"class/typo.go":  "package main\nfunc main() { x }\n", "class/panic.go": panicky, "class/lost.sh": "no-such-command",
		"class/nested/go.mod": "module m", "class/nested/main.go": "package main\nimport _ \"m/lib\"\nfunc main() {}",
		"class/nested/lib/go.mod": "module lib", "class/nested/lib/lib.go": "package lib",
	})
	must(t, os.Symlink("typo.go", "class/link.go"))
	w := newWorker(t, "problems/languages.toml")
	for _, test := range []struct {
		file, shownAs, language string
		verdict                 verdict.Verdict
		says                    string
	}{
		{"notes.txt", "", "", verdict.CE, "class/notes.txt: no language"},
		{"empty", "", "", verdict.CE, "class/empty: no source file"},
		{"two", "", "", verdict.CE, "class/two/a.sh or class/two/b.sh"},
		{"large.sh", "", "", verdict.CE, "class/large.sh: larger than"},
		{"link.go", "shown.go", "", verdict.CE, "shown.go: is a symbolic link"},
		{"gone.go", "", "", verdict.JE, "cannot read class/gone.go"},
		{"typo.go", "", "go", verdict.CE, "class/typo.go:2"},
		{"nested", "", "go", verdict.CE, "class/nested/lib has its own go.mod"},
		{"panic.go", "", "go", verdict.RE, "\tclass/panic.go:2"},
		{"panic.go", "shown.go", "go", verdict.RE, "\tshown.go:2"},
		{"lost.sh", "shown.sh", "shell", verdict.RE, "shown.sh: "},
	} {
		r, run := w.judgeEverywhere(t, p, build.Source{Path: filepath.Join("class", test.file), ShownAs: test.shownAs, Alone: true})
		if run.Verdict != test.verdict || !strings.Contains(said(run), test.says) || !slices.Equal(r.Languages(), strings.Fields(test.language)) {
			t.Errorf("%+v: it needs %q, and got %s: %s", test, r.Languages(), run.Verdict, said(run))
		}
	}
}

func TestAWorkerWithOtherLanguagesBlamesNoSubmission(t *testing.T) {
	r, local, err := For(t.Context(), openEcho(t, map[string]string{"problems/languages.toml": shell, "a.sh": "echo 1"}), false)
	must(t, err)
	r.Submission = local.AddProgram("a", build.Source{Path: "a.sh", Alone: true})
	if run := newWorker(t, "").judge(r, local); run.Verdict != verdict.JE || !strings.Contains(run.Message, "language shell") {
		t.Errorf("got %s: %s", run.Verdict, run.Message)
	}
}

func TestAWorkerOutlivesItsCache(t *testing.T) {
	p := openEcho(t, map[string]string{
		"problems/languages.toml": shell, "a.sh": "echo 1",
		"problems/p/problem.toml": "protocol = 'testlib'\nchecker = 'check.sh'", "problems/p/check.sh": "exit 0",
	})
	r, local, err := For(t.Context(), p, false)
	must(t, err)
	r.Submission = local.AddProgram("a", build.Source{Path: "a.sh", Alone: true})
	w := newWorker(t, "problems/languages.toml")
	for range 2 {
		if run := w.judge(r, local); run.Verdict != verdict.AC {
			t.Errorf("got %+v", run)
		}
		must(t, os.RemoveAll(w.harness.CacheDir))
	}
}

func TestHeadersTravelAndTheWorkersOwnAreOutOfReach(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil {
		t.Skip("install gcc to run this test")
	}
	p := openEcho(t, map[string]string{
		"problems/languages.toml": "[c]\ninclude = ['../lib']", "lib/lib.h": "int x = oops;",
		"class/uses.c": "#include <lib.h>\n", "class/copies.c": "#include \"uses.c\"\n",
	})
	absolute := `#include "` + filepath.Join(p.Harness.Workspace.Root, "lib", "lib.h") + `"`
	save(t, "class/absolute.c", absolute)
	w := newWorker(t, "")
	for file, says := range map[string]string{"uses.c": "\nlib/lib.h:1", "copies.c": "class/uses.c: outside the submission", "absolute.c": absolute} {
		if _, run := w.judgeEverywhere(t, p, build.Source{Path: filepath.Join("class", file), Alone: true}); !strings.Contains(run.Message, says) {
			t.Errorf("%s: got %s", file, run.Message)
		}
	}

	// Two temporary copies of one source give the same request, or grading by student could not resume.
	var copies [2]Program
	for i := range copies {
		path := filepath.Join(t.TempDir(), "uses.c")
		save(t, path, "#include <lib.h>\n")
		r, run := w.judgeEverywhere(t, p, build.Source{Path: path, ShownAs: "uses.c", Alone: true})
		if !strings.Contains(run.Message, "oops") {
			t.Errorf("a copy got %s", run.Message)
		}
		copies[i] = r.Submission
		copies[i].Name = ""
	}
	if diff := gocmp.Diff(copies[0], copies[1]); diff != "" {
		t.Errorf("the copies differ:\n%s", diff)
	}

	// A program that is not alone may read its whole project, and the worker's cache may well lie in one.
	const secret = "a_hidden_case"
	save(t, filepath.Join(w.harness.CacheDir, "go.mod"), "module around")
	save(t, "cases/p/sample/1.in", secret)
	r, local, err := For(t.Context(), p, false)
	must(t, err)
	for _, path := range []string{filepath.Join("..", "..", r.Cases[0].Input.entry()), filepath.Join(w.cache.dir, r.Cases[0].Input.entry())} {
		save(t, "peek.c", `#include "`+path+`"`)
		r.Submission = local.AddProgram("peek", build.Source{Path: "peek.c"})
		if run := w.judge(r, local); run.Verdict != verdict.CE || strings.Contains(run.Message, secret) {
			t.Errorf("got %s: %s", run.Verdict, run.Message)
		}
	}
}

func TestOtherGoModulesComeOnlyFromTheRequest(t *testing.T) {
	const goMod = "module m\ngo 1.22\nrequire other v0.0.0\nreplace other => "
	p := openEcho(t, map[string]string{
		"mine/cmd/main.go": "package main\nimport \"other\"\nfunc main() { other.Fail() }\n",
		"mine/lib/lib.go":  "package lib\nconst So = \"so \"",
		"other/go.mod":     "module other\ngo 1.22", "other/why": "because",
		"other/other.go": "package other\nimport (_ \"embed\"; \"m/lib\")\n//go:embed why\nvar why string\nfunc Fail() { panic(lib.So + why) }\n",
	})
	w := newWorker(t, "")
	r, local, err := For(t.Context(), p, false)
	must(t, err)
	judge := func(replacement string, want verdict.Verdict, says string) {
		t.Helper()
		save(t, "mine/go.mod", goMod+replacement)
		r.Submission = local.AddProgram("mine", build.Source{Path: "mine/cmd"})
		if run := w.judge(r, local); run.Verdict != want || !regexp.MustCompile(says).MatchString(said(run)) {
			t.Errorf("with %s, got %s: %s", replacement, run.Verdict, said(run))
		}
	}
	judge("../other", verdict.RE, `(?s)so because.*\tother/other.go:5`)
	judge(filepath.Join(p.Harness.Workspace.Root, "other"), verdict.JE, `"other" was not sent`)
	judge("example.org/other v1.0.0", verdict.JE, "go mod vendor")

	// The vendored copy wins, and has its own version of the language.
	save(t, "mine/vendor/modules.txt", "# other v0.0.0 => ../other\n## explicit; go 1.21\nother\n# other => ../other\n")
	save(t, "mine/vendor/other/other.go", "package other\nfunc Fail() { for range 1 {} }")
	judge("../other", verdict.CE, "mine/vendor/other/other.go:2.* requires go1.22")
	save(t, "mine/vendor/other/other.s", "")
	judge("../other", verdict.CE, "assembly")
}

func TestTheToolchainThatBuildsPicksTheGoFiles(t *testing.T) {
	p := openEcho(t, map[string]string{
		"mine/go.mod": "module m", "mine/main.go": "//go:build go1.999\n\npackage main\nimport _ \"m/lib\"\nfunc main() {}",
		"mine/lib/lib_plan9.go": "package lib\n//go:embed data\nvar data string", "mine/lib/data": "", "mine/lib/notes": "",
	})
	r, run := newWorker(t, "").judgeEverywhere(t, p, build.Source{Path: "mine", Alone: true})
	var sent []Name
	for _, file := range r.Submission.Files {
		sent = append(sent, file.Path)
	}
	if run.Verdict != verdict.CE || !slices.Equal(sent, []Name{"go.mod", "lib/data", "lib/lib_plan9.go", "main.go"}) {
		t.Errorf("it sent %q, and got %s: %s", sent, run.Verdict, run.Message)
	}
}

func TestOnlyAnotherMachineTrustsAnErrorFromReading(t *testing.T) {
	p := openEcho(t, map[string]string{"problems/languages.toml": shell})
	r, local, err := For(t.Context(), p, false)
	must(t, err)
	r.Submission = local.AddProgram("a", build.Source{Path: "a.sh", Alone: true})
	save(t, "a.sh", "echo 1")
	if run := (Host{Harness: p.Harness, Store: local}).Judge(t.Context(), r); r.Submission.Failure == nil || run.Verdict != verdict.AC {
		t.Errorf("after %+v, got %s: %s", r.Submission.Failure, run.Verdict, run.Message)
	}
}

func TestAnEditedFileIsNotSent(t *testing.T) {
	r, local, err := For(t.Context(), openEcho(t, map[string]string{"cases/p/sample/1.in": "2\n"}), false)
	must(t, err)
	save(t, "cases/p/sample/1.in", "3\n")
	content, err := local.Open(r.Cases[0].Input)
	must(t, err)
	defer content.Close()
	if _, err := io.ReadAll(content); err == nil || !strings.Contains(err.Error(), "1.in was changed") {
		t.Errorf("got %v", err)
	}
}
