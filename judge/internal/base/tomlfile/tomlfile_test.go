package tomlfile

import (
	"strings"
	"testing"
)

type sample struct {
	TimeLimit *float64 `toml:"time_limit"`
	Title     string   `toml:"title"`
	Rows      map[string]struct {
		Run []string `toml:"run"`
	} `toml:"rows"`
}

func TestDecodeErrors(t *testing.T) {
	for source, want := range map[string]string{
		"title = 'a'\ntimelimit = 1":   `f.toml:2: unknown key "timelimit"; did you mean "time_limit"?`,
		"[rows.go]\nrunn = []":         `f.toml:2: unknown key "runn"; did you mean "run"?`,
		"[row]\na = 1":                 `f.toml:1: unknown key "row"; did you mean "rows"?`,
		"\ntime_limit = '1s'":          "f.toml:2: time_limit must be a number",
		"[rows.go]\nrun = 'go'":        "f.toml:2: rows.go.run must be a list",
		"rows = 1":                     "f.toml:1: rows must be a table",
		"title = Maze":                 "in `title = Maze`; write each key once",
		"title = 'a'\ntitle = 'b'":     "f.toml:2:",
		strings.Repeat("#", maxSize+1): "larger than 1 MiB",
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
		if got := Line(data, strings.Split(key, ".")...); got != want {
			t.Errorf("Line(%s) = %d, want %d", key, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("title = 'a'\n[rows.go]\nrun = ['x']\nother = { a = 1 }"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := Decode("f.toml", data, new(sample)); err != nil && !strings.HasPrefix(err.Error(), "f.toml:") {
			t.Errorf("error does not name the file: %v", err)
		}
		if line := Line(data, "rows", "go"); line < 1 {
			t.Errorf("Line = %d", line)
		}
	})
}
