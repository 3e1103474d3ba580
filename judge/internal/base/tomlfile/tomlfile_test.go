package tomlfile

import (
	"bytes"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/base/text"
)

type sample struct {
	TimeLimit *float64       `toml:"time_limit"`
	Title     string         `toml:"title"`
	Free      map[string]any `toml:"free"`
	Rows      map[string]struct {
		Run []string `toml:"run"`
	} `toml:"rows"`
}

func TestDecodeErrors(t *testing.T) {
	for source, want := range map[string]string{
		"title = 'a'\ntimelimit = 1": `f.toml:2: unknown key "timelimit"; did you mean "time_limit"?`,
		"[rows.go]\nrunn = []":       `f.toml:2: unknown key "runn"; did you mean "run"?`,
		"[row]\na = 1":               `f.toml:1: unknown key "row"; did you mean "rows"?`,
		"\ntime_limit = '1s'":        "f.toml:2: time_limit must be a number",
		"[rows.go]\nrun = 'go'":      "f.toml:2: rows.go.run must be a list",
		"rows = 1":                   "f.toml:1: rows must be a table",
		"title = Maze":               "in `title = Maze`; write each key once",
		"title = 'a'\ntitle = 'b'":   "f.toml:2:",
		"title = “a”":                "f.toml:1: the curly quote U+201C '“' in `title = “a”`; write a straight one",
		"\ntitle = \"a”":             "f.toml:2: the curly quote U+201D",
		"time_limit = 1e−6":          "unexpected character U+2212 '−'",
		"time_limit ＝ 1":             "unexpected character U+FF1D",
		"título = 1":                 "unexpected character U+00ED 'í'",
		"title = \"\\é\"":            "unexpected character U+00E9",
		"time_limit =\xa01":          "a byte that is not UTF-8 in `time_limit =\\xa01`; save the file as UTF-8",
		"free" + strings.Repeat(".a", maxSize/3) + " = 1": "tables nest more than 32 deep",
		strings.Repeat("#", maxSize+1):                    "larger than 1 MiB",
	} {
		err := Decode("f.toml", []byte(source), new(sample))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func TestDecodeReadsWhatNotepadSaves(t *testing.T) {
	var got sample
	if err := Decode("f.toml", []byte("\ufefftitle = 'a'\r\ntime_limit = 3"), &got); err != nil {
		t.Fatal(err)
	}
	if got.Title != "a" || *got.TimeLimit != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestLine(t *testing.T) {
	data := []byte("a = 1\n\n[t]\n# note\nb = 2\nc = { d = 3 }\n")
	for key, want := range map[string]int{"a": 1, "t": 3, "t.b": 5, "t.c.d": 6, "t.none": 3, "none": 1} {
		if got := LinesOf(data).Of(strings.Split(key, ".")...); got != want {
			t.Errorf("Line(%s) = %d, want %d", key, got, want)
		}
	}
}

func TestDecodeReadsOddSpaces(t *testing.T) {
	var got sample
	source := "\u3000title\u00a0=\u202f'a\u00a0b' # it's\n\ufefftime_limit =\u00a03\u200b\n[rows.go]\nrun = [\"\\\"\u00a0\",\u2009\"\"\"\n\u00a0\"\"\"\"]\u00a0"
	if err := Decode("f.toml", []byte(source), &got); err != nil {
		t.Fatal(err)
	}
	if got.Title != "a\u00a0b" || *got.TimeLimit != 3 || !slices.Equal(got.Rows["go"].Run, []string{"\"\u00a0", "\u00a0\""}) {
		t.Errorf("got %+v", got)
	}
}

// checkAgainstLibrary requires that a file opens exactly if the library's own decoder opens it, with the same values.
func checkAgainstLibrary[T any](t rapid.TB, data []byte) {
	var got, want T
	err := Decode("f.toml", data, &got)
	if err != nil && !strings.HasPrefix(err.Error(), "f.toml:") {
		t.Errorf("the error does not name the file: %v", err)
	}
	cleaned := text.CleanBytes(data)
	wantErr := toml.NewDecoder(bytes.NewReader(cleaned)).DisallowUnknownFields().Decode(&want)
	switch {
	case wantErr != nil && err == nil && bytes.Equal(cleaned, clean(data)):
		t.Errorf("%q opens, but the library says: %v", data, wantErr)
	case err != nil && strings.Contains(err.Error(), "tables nest"): // deeper than any settings
	case wantErr == nil && err != nil:
		t.Errorf("%q does not open: %v", data, err)
	case wantErr == nil && !cmp.Equal(want, got, cmpopts.EquateEmpty(), cmpopts.EquateNaNs()):
		t.Errorf("%q: got %+v, want %+v", data, got, want)
	}
}

func TestTablesAreMadeAsByTheLibrary(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	key := rapid.StringMatching(`(title|Title|time_limit|rows|run|free|a)(\.(a|b|run)){0,2}`)
	value := rapid.SampledFrom([]string{"1", "0x1f", "1.5", "true", "'x'", "[]", "['x']", "[{a=1}]", "{}", "{a.b=1,a.run=[]}", "{a=1,a=2}", "{run=['y']}", "2020-01-01"})
	line := rapid.Custom(func(t *rapid.T) string {
		shape := rapid.SampledFrom([]string{"K = V", "K = V", "[K]", "[[K]]"}).Draw(t, "shape")
		return strings.NewReplacer("K", key.Draw(t, "key"), "V", value.Draw(t, "value")).Replace(shape)
	})
	rapid.Check(t, func(t *rapid.T) {
		data := []byte(strings.Join(rapid.SliceOfN(line, 1, 5).Draw(t, "lines"), "\n"))
		checkAgainstLibrary[sample](t, data)
		checkAgainstLibrary[map[string]any](t, data)
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("title = 'a\u00a0'\ntime_limit = 1e3\n[rows.go]\nrun = [\"x\", '''\n''' ] # \u00a0\n[free]\nother = { a = 1 }"))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkAgainstLibrary[sample](t, data)
		checkAgainstLibrary[map[string]any](t, data)
		if line := LinesOf(data).Of("rows", "go"); line < 1 {
			t.Errorf("the line is %d", line)
		}
	})
}
