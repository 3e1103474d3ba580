package request

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/verdict"
)

// validRequest has only empty files.
func validRequest() Request {
	return Request{
		Submission: Program{ShownAs: "a.c", Language: "c", Path: "a.c", Files: []File{{"a.c", digestOf("")}}},
		Cases:      []Case{{Name: "hidden/g/\xff", Group: "g", Input: digestOf("")}},
		Groups:     []verdict.Group{{Name: "g", Points: 1}},
		Terms:      runner.Terms{TimeLimit: time.Millisecond, MemoryLimit: 1 << 40, OutputLimit: 1048, Check: check.Rules{Mode: check.Tokens}},
	}
}

func encode(r Request) []byte {
	data, _ := json.Marshal(r) // plain data, which always encodes
	return data
}

func TestDecodeRefuses(t *testing.T) {
	valid := string(encode(validRequest()))
	if got, err := Decode([]byte(valid)); err != nil || !cmp.Equal(got, validRequest()) {
		t.Fatalf("got %+v, %v", got, err)
	}
	refused := map[string]string{
		"unknown field": `{"Newer":1,` + valid[1:], "more follows": valid + "{}", "larger than": valid + strings.Repeat(" ", maxEncodedBytes),
	}
	for says, spoil := range map[string]func(*Request){
		"not a digest":        func(r *Request) { r.Cases[0].Answer = "../" + digestOf("")[3:] },
		"not a path":          func(r *Request) { r.Submission.Include = []Include{{"/etc", "etc"}} },
		"none of its files":   func(r *Request) { r.Submission.Path = "../a.c" },
		"there twice":         func(r *Request) { r.Submission.Folders = []Name{"a.c/b"} },
		"files and folders":   func(r *Request) { r.Submission.Files = slices.Repeat(r.Submission.Files, maxPaths+1) },
		"lacks its language":  func(r *Request) { r.Explain, r.Oracle = true, &Program{} },
		"listed once":         func(r *Request) { r.Cases = slices.Repeat(r.Cases, 2) },
		"needs a protocol":    func(r *Request) { r.Checker = &r.Submission },
		"unknown protocol":    func(r *Request) { r.Terms.Protocol = "other" },
		"with no folder":      func(r *Request) { r.Terms.Files.Output = "../out" },
		"time_limit must":     func(r *Request) { r.Terms.TimeLimit = 0 },
		"checker_time_limit":  func(r *Request) { r.Terms.CheckerTimeLimit = -1 },
		"memory_limit must":   func(r *Request) { r.Terms.MemoryLimit++ },
		"output_limit must":   func(r *Request) { r.Terms.OutputLimit = 0 },
		"a tolerance must":    func(r *Request) { r.Terms.Check.RelTolerance = new(-1.0) },
		"round in a circle":   func(r *Request) { r.Groups[0].Requires = []string{"g"} },
		"from 0 to 1e9 point": func(r *Request) { r.Groups[0].Points = -1 },
	} {
		r := validRequest()
		spoil(&r)
		refused[says] = string(encode(r))
	}
	for says, data := range refused {
		if _, err := Decode([]byte(data)); !strings.Contains(fmt.Sprint(err), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

// wantConfined demands that a request can be laid out in the cache, and that its program lies within its own folder.
func wantConfined(t rapid.TB, c *Cache, r Request) {
	held, err := c.Hold(context.Background(), r, func(context.Context, Digest) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("")), nil })
	if err != nil {
		t.Fatal(err)
	}
	defer held.Release()
	source, _ := held.Source(context.Background(), r.Submission)
	for _, path := range append(source.Include, source.Path) {
		if target, err := filepath.EvalSymlinks(path); err != nil || !fspath.Within(target, source.Received.Root) {
			t.Errorf("%s is missing, or outside %s", path, source.Received.Root)
		}
	}
}

func TestWhatIsDecodedCanBeLaidOutInItsOwnFolder(t *testing.T) {
	c := openCache(t, t.TempDir(), 1<<30)
	names := rapid.Custom(func(t *rapid.T) Name {
		parts := rapid.SampledFrom([]string{"a", "b", "a.c", "\xff", `\`, "c", "d", "e", "..", ".", "", "\x00"})
		return Name(strings.Join(rapid.SliceOfN(parts, 1, 3).Draw(t, "parts"), "/"))
	})
	rapid.Check(t, func(t *rapid.T) {
		r := validRequest()
		r.Submission.Files = append(r.Submission.Files, File{names.Draw(t, "file"), digestOf("")})
		r.Submission.Include = []Include{{names.Draw(t, "include"), "lib"}}
		r.Submission.Path = rapid.OneOf(rapid.Just(r.Submission.Files[1].Path), names).Draw(t, "path")
		if r, err := Decode(encode(r)); err == nil {
			wantConfined(t, c, r)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(validRequest()))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Decode(data)
		if err != nil {
			return
		}
		if _, err := Decode(encode(r)); err != nil {
			t.Errorf("it is refused once it is encoded again: %v", err)
		}
		verdict.Score(r.Groups, nil)
		for _, program := range r.programs() {
			paths := append(program.folders(), program.Path)
			for _, file := range program.Files {
				paths = append(paths, file.Path)
			}
			if slices.ContainsFunc(paths, func(path Name) bool { return !fspath.Within(path.under("root"), "root") }) {
				t.Errorf("one of %q leads out", paths)
			}
		}
	})
}
