package gobundle_test

import (
	"bytes"
	"errors"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/command/bundle/gobundle"
	"cpjudge/judge/internal/proc"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// TestBehaviour checks that each program in testdata, and its bundle, print the archive's first file.
// The bundle must leave out all code that has "gone" in it, and keep each comment that has "stays" in it.
func TestBehaviour(t *testing.T) {
	builder := build.New(build.Options{CacheDir: t.TempDir()})
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("testdata has no programs")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive := must(txtar.ParseFile(path))(t)
			dir := extract(t, archive)
			file := must(makeBundle(t, builder, dir, ""))(t)
			alone := extract(t, &txtar.Archive{Files: []txtar.File{{Name: "main.go", Data: file}}})
			for name, dir := range map[string]string{"source": dir, "bundle": alone} {
				if diff := cmp.Diff(string(archive.Files[0].Data), run(t, builder, dir)); diff != "" {
					t.Errorf("the %s's output (-want +got):\n%s", name, diff)
				}
			}
			checkText(t, archive, file)
			if again := must(makeBundle(t, builder, dir, ""))(t); !bytes.Equal(file, again) {
				t.Errorf("a second bundle differs:\n%s", cmp.Diff(file, again))
			}
			if t.Failed() {
				t.Logf("the bundle:\n%s", file)
			}
		})
	}
}

func checkText(t *testing.T, archive *txtar.Archive, file []byte) {
	if left := regexp.MustCompile(`(?i).*(gone|go:build).*`).FindAll(file, -1); left != nil {
		t.Errorf("still there: %q", left)
	}
	for _, comment := range regexp.MustCompile(`//.*stays.*`).FindAll(txtar.Format(archive), -1) {
		if !bytes.Contains(file, comment) {
			t.Errorf("lost the comment %s", comment)
		}
	}
	if !bytes.Equal(must(format.Source(file))(t), file) {
		t.Error("the bundle is not formatted")
	}
}

// TestRefusals bundles a main that has the given body, on line 2, and imports the package lib.
// In want, % stands for any text. An empty want means that the program must not be refused.
func TestRefusals(t *testing.T) {
	builder := build.New(build.Options{CacheDir: t.TempDir()})
	const lib = `//go:build go1.22
package lib; import ("bytes"; _ "embed"; "os/exec"; "slices")
func Sort(a []int) { slices.Sort(a) }
func Count(n int) { for range n {} }
func Free(b struct{ *bytes.Buffer }) int { return b.Available() }
var Command = exec.Cmd{WaitDelay: 1}
//go:embed lib.go

var Text string
var Kept []func()
var last *int
func Keep(p *int) { last = p }
func Pass(p *int) { q := p; Keep(q) }
func Bump(p *int) { if *p++; p != nil { Bump(p) } }
func Each[T any](list []T, visit func(T)) { for _, x := range list { visit(x) } }
type Counter struct{ n int }
func (c *Counter) Add() { c.n++ }
func (c *Counter) Share() { Keep(&c.n) }`
	const loopVariable = "main.go:2:%: the loop variable i may outlive"
	for _, test := range []struct{ name, module, target, body, want string }{
		{"new code that is unused", "1.24", "1.13", `lib.Keep(nil)`, ""},
		{"a builtin", "1.24", "1.20", `_ = min(1, 2)`, "main.go:2:%min requires go1.21 or later, and --go is 1.20"},
		{"range over a number", "1.24", "1.21", `lib.Count(1)`, "lib.go:4:%requires go1.22"},
		{"range over a function", "1.24", "1.22", `for range func(func() bool) {} {}`, "main.go:2:%requires go1.23"},
		{"a function", "1.24", "1.20", `lib.Sort(nil)`, "lib.go:3:29: slices.Sort requires go1.21 or later, and --go is 1.20"},
		{"a function that is just old enough", "1.24", "1.21", `lib.Sort(nil)`, ""},
		{"a promoted method", "1.24", "1.20", `_ = lib.Free`, "lib.go:5:%bytes.Buffer.Available requires go1.21"},
		{"a field", "1.24", "1.19", `_ = lib.Command`, "lib.go:6:%os/exec.Cmd.WaitDelay requires go1.20"},
		{"a target newer than the toolchain", "1.24", "1.99", `lib.Count(1)`, ""},
		{"go:embed", "1.24", "", `_ = lib.Text`, "lib.go:7:1: go:embed needs a second file"},

		{"a setting that the target cannot take", "1.24\ngodebug randautoseed=0", "1.20", ``, "go.mod:3: setting randautoseed requires go1.21"},
		{"a nil panic", "1.24", "1.20", `defer func() { recover() }(); panic(nil)`, "main.go:2:%recover returns nil for panic(nil)"},
		{"a nil panic on both sides of the change", "1.20", "1.20", `defer func() { recover() }(); panic(nil)`, ""},

		{"a kept closure", "1.22", "1.21", `for i := 0; i < 2; i++ { lib.Kept = append(lib.Kept, func() { _ = i }) }`, loopVariable},
		{"a kept closure, the other way", "1.21", "", `for i := range "ab" { defer func() { _ = i }() }`, loopVariable + "%raise its go line"},
		{"a kept closure on both sides of the change", "1.21", "1.20", `for i := range "ab" { defer func() { _ = i }() }`, ""},
		{"a kept closure by way of another", "1.22", "1.21", `for i := range "ab" { f := func() { _ = i }; go func() { f() }() }`, loopVariable},
		{"a closure in an outer variable", "1.22", "1.21", `var f func(); for i := range "ab" { f = func() { _ = i } }; f()`, loopVariable},
		{"an address", "1.22", "1.21", `for _, i := range [][1]int{} { lib.Keep(&i[0]) }`, loopVariable},
		{"a pointer method", "1.22", "1.21", `for _, i := range []lib.Counter{} { i.Share() }`, loopVariable},
		{"a method value", "1.22", "1.21", `for _, i := range []lib.Counter{} { lib.Kept[0] = i.Add }`, loopVariable},
		{"an address that is passed on", "1.22", "1.21", `for i := range "ab" { lib.Pass(&i) }`, loopVariable},
		{"functions that keep nothing", "1.22", "1.21", `for i, c := range []lib.Counter{} { lib.Bump(&i); c.Add(); lib.Each(nil, func(int) { _ = i }) }`, ""},
		{"a copy", "1.22", "1.21", `for i := range "ab" { i := i; lib.Keep(&i) }`, ""},
		{"a recursive closure", "1.22", "1.21", `for i := range "ab" { var f func(); f = func() { _ = i; f() }; f() }`, ""},
		{"a sort's closure", "1.22", "1.21", `for i := range "ab" { sort.Search(1, func(j int) bool { return i < j }); fmt.Scan(&i) }`, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := extract(t, &txtar.Archive{Files: []txtar.File{
				{Name: "go.mod", Data: []byte("module m\ngo " + test.module)},
				{Name: "lib/lib.go", Data: []byte(lib)},
				{Name: "main.go", Data: []byte(`package p; import ("fmt"; "io"; "sort"; "m/lib"); var _, _, _ = fmt.Scan, sort.Ints, lib.Keep` +
					"\nfunc Solve(io.Reader, io.Writer) { " + test.body + " }")},
			}})
			_, err := makeBundle(t, builder, dir, test.target)
			refusal, refused := errors.AsType[*gobundle.Refusal](err)
			want := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(test.want), "%", ".*"))
			asWanted := err == nil
			if test.want != "" {
				asWanted = refused && len(refusal.Faults) == 1 && want.MatchString(err.Error())
			}
			if !asWanted {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

// Go 1.20 and 1.21 set a, b and c to 1 if the bundle names B directly.
func TestInitialisersReadOtherPackagesThroughAPointer(t *testing.T) {
	builder := build.New(build.Options{CacheDir: t.TempDir()})
	dir := extract(t, txtar.Parse([]byte(`-- go.mod --
module m
-- lib/lib.go --
package lib
var B, C = 1, Same
var Same = 3
var Unset int
func init() { B = 2 }
func Get() int { return B }
-- main.go --
package main
import "m/lib"
var a, b, c, d = lib.B, lib.Get(), []int{lib.B}, lib.Unset
func main() { println(a, b, c, d, lib.B) }`)))
	for target, want := range map[string]int{"": 3, "1.21": 3, "1.22": 0} {
		file := string(must(makeBundle(t, builder, dir, target))(t))
		if strings.Count(file, "(*&B)") != want || strings.Count(file, "*&") != want {
			t.Errorf("for Go %q, want %d reads of B through a pointer and no others:\n%s", target, want, file)
		}
	}
}

func TestOnlySettingsThatMatterAreNamed(t *testing.T) {
	builder := build.New(build.Options{CacheDir: t.TempDir()})
	for _, test := range []struct{ module, target, body, want string }{
		{"1.20", "", `rand.Int()`, ""},
		{"1.21", "", `rand.Seed(7)`, "//go:debug randseednop=0\n\n"},
		{"1.21", "1.24", `rand.Seed(7)`, "//go:debug randseednop=0\n\n"},
		{"1.21", "1.23", `rand.Seed(7)`, ""},
		{"1.24", "", `rand.Seed(7)`, ""},
		{"1.24\ngodebug randautoseed=0", "1.21", `rand.Int()`, "//go:debug randautoseed=0\n\n"},
	} {
		dir := extract(t, &txtar.Archive{Files: []txtar.File{
			{Name: "go.mod", Data: []byte("module m\ngo " + test.module)},
			{Name: "main.go", Data: []byte(`package main; import "math/rand"; func main() { ` + test.body + " }")},
		}})
		file := must(makeBundle(t, builder, dir, test.target))(t)
		if header, _, _ := strings.Cut(string(file), "package main"); header != test.want {
			t.Errorf("%+v: the bundle starts with %q", test, header)
		}
	}
}

// A module with no go line shares its loop variables, even if the program's own module does not.
func TestLoopsOfAnotherModuleAreChecked(t *testing.T) {
	dir := extract(t, txtar.Parse([]byte(`-- go.mod --
module m
go 1.22
require old v0.0.0
replace old => ./old
-- old/go.mod --
module old
-- old/old.go --
package old
func Print() { for i := range "ab" { defer func() { println(i) }() } }
-- main.go --
package main
import "old"
func main() { old.Print() }`)))
	_, err := makeBundle(t, build.New(build.Options{CacheDir: t.TempDir()}), dir, "")
	if _, refused := errors.AsType[*gobundle.Refusal](err); !refused || !strings.Contains(err.Error(), "old.go:2:") {
		t.Errorf("got %v, want a refusal of the loop in old.go", err)
	}
}

func TestAnOldToolchainIsNamed(t *testing.T) {
	if _, err := gobundle.Make(&golang.Source{Lang: "go1.19"}, ""); err == nil || !strings.Contains(err.Error(), "needs go1.20 or later") {
		t.Errorf("got %v", err)
	}
}

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]string{
		"1.22": "go1.22", "go1.22": "go1.22", "1.22.3": "go1.22", "1.13": "go1.13",
		"1.12": "", "1": "", "2.0": "", "22": "", "": "", "latest": "", "1.22.": "",
	} {
		if got, err := gobundle.ParseVersion(text); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseVersion(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func makeBundle(t *testing.T, builder *build.Builder, dir, target string) ([]byte, error) {
	if target != "" {
		target = must(gobundle.ParseVersion(target))(t)
	}
	return gobundle.Make(must(builder.GoSource(t.Context(), build.Source{Path: dir}))(t), target)
}

func run(t *testing.T, builder *build.Builder, dir string) string {
	program, err := builder.Build(t.Context(), build.Source{Path: dir})
	if err != nil {
		return err.Error()
	}
	return string(must(exec.Command(program.Command(0).Args[0]).Output())(t))
}

func extract(t *testing.T, archive *txtar.Archive) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, must(txtar.FS(archive))(t)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
