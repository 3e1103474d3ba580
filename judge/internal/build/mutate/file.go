package mutate

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// span is the bytes of a file from start to end.
type span struct{ start, end int }

// edit replaces a span by text.
type edit struct {
	span
	text string
}

func insert(at int, text string) edit { return edit{span{at, at}, text} }

// surround puts text before and after a span.
func surround(s span, before, after string) []edit {
	return []edit{insert(s.start, before), insert(s.end, after)}
}

// mistake is a mutant that has not been written out yet.
type mistake struct {
	kind   Kind
	at     int // the offset that is reported
	change string
	edits  []edit // which do not overlap
}

// valueAt is a whole number that the code has at an offset.
type valueAt struct {
	at    int
	value int64
}

// file is one file of a program, and what a reader has found in it.
type file struct {
	path  string
	data  []byte
	isOwn bool // false for a library, which is read only for the names that it mentions
	// spelling has the operators and words that are not written as in Go.
	spelling map[string]string
	// mayCompile, if set, is a quick check of an edited copy.
	mayCompile func(data []byte) bool

	mistakes    []mistake
	constants   []valueAt
	definitions []definition
	mentions    []mention
	// For each byte, whether no mistake is made there, and whether only none in a number or an operator is.
	harmless, settled []bool
}

func newFile(path string, data []byte) *file {
	return &file{path: path, data: data, harmless: make([]bool, len(data)+1), settled: make([]bool, len(data)+1)}
}

func mark(bytes []bool, s span) {
	for i := s.start; i < s.end; i++ {
		bytes[i] = true
	}
}

func (f *file) add(kind Kind, at int, change string, edits ...edit) {
	f.mistakes = append(f.mistakes, mistake{kind, at, change, edits})
}

// replace notes the mistake of writing text in place of s.
func (f *file) replace(kind Kind, s span, text string) {
	f.add(kind, s.start, f.brief(s)+" to "+text, edit{s, text})
}

func (f *file) text(s span) string { return string(f.data[s.start:s.end]) }

// brief returns code on one short line, for the description of a change.
func (f *file) brief(s span) string {
	const maxRunes = 36
	s.end = min(s.end, s.start+maxRunes*16)
	runes := []rune(strings.Join(strings.Fields(f.text(s)), " "))
	if len(runes) > maxRunes {
		return strings.TrimSpace(string(runes[:maxRunes-3])) + "..."
	}
	return string(runes)
}

// spell returns the file's way of writing what Go writes as word.
func (f *file) spell(word string) string { return cmp.Or(f.spelling[word], word) }

// lineAt returns the line that has an offset, without its line end.
func (f *file) lineAt(at int) span {
	rest, _, _ := bytes.Cut(f.data[at:], []byte("\n"))
	return span{bytes.LastIndexByte(f.data[:at], '\n') + 1, at + len(rest)}
}

// constantsIn returns the different numbers in s, smallest first.
func (f *file) constantsIn(s span) []int64 {
	var values []int64
	for _, c := range f.constants {
		if s.start <= c.at && c.at < s.end {
			values = append(values, c.value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// edited returns a copy of the file with edits made.
func (f *file) edited(edits []edit) []byte {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var pieces [][]byte
	done := 0
	for _, e := range edits {
		pieces, done = append(pieces, f.data[done:e.start], []byte(e.text)), e.end
	}
	return slices.Concat(append(pieces, f.data[done:])...)
}
