package language

import (
	"bytes"
	"iter"
	"path/filepath"
	"regexp"
	"unicode/utf8"

	"cpjudge/judge/internal/build/snapshot"
)

const (
	// maxReferenceBytes limits the total length of the paths that are looked up, and so the time that follow takes.
	maxReferenceBytes = 4 << 20
	// maxNesting is how many open braces a scanner should keep track of.
	maxNesting = 256
)

// reference is a local file that a source may need. The file need not exist.
type reference struct {
	path   string
	isData bool                      // the file is used byte for byte, so it is neither cleaned nor scanned
	accept func(*snapshot.File) bool // if set, it is shown the code and decides whether that joins the build
}

// scanner calls yield with each reference in a file, until yield returns false.
// Each language writes its own, usually with mask and matches.
type scanner func(s *Submission, file *snapshot.File, yield func(reference) bool)

// follow adds to the snapshot the files that s.code refers to, the files that those refer to, and so on.
func (s *Submission) follow() error {
	s.referred = map[*snapshot.File]bool{}
	pathBytes := 0
	for i := 0; i < len(s.code); i++ {
		from := s.code[i]
		for ref := range func(yield func(reference) bool) { s.Language.Base.Scanner(s, from, yield) } {
			pathBytes += len(ref.path)
			if pathBytes > maxReferenceBytes {
				return snapshot.Faultf("%s: refers to too many files; the limit is %d MiB of their paths", s.Snap.DisplayPath(from.Origin), maxReferenceBytes>>20)
			}
			if ref.path == from.Origin {
				s.refersToItself = true
			} else if err := s.addReferred(ref); err != nil {
				return err
			}
		}
	}
	return nil
}

// addReferred adds the file that ref names, unless it is missing, forbidden or not accepted.
func (s *Submission) addReferred(ref reference) error {
	file, err := s.Snap.ReadOptional(ref.path)
	if file == nil {
		return err
	}
	if !s.Snap.Has(ref.path) && !ref.isData {
		file.Clean()
		if ref.accept != nil && !ref.accept(file) {
			return nil
		}
		s.code = append(s.code, file)
	}
	s.referred[file] = true
	return s.Snap.Add(file)
}

// pathIn returns the path that name means when a source in dir mentions it.
func pathIn(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// quote is the syntax of one kind of comment or literal.
type quote struct {
	open, close string
	comment     bool
	escapes     bool // a backslash protects the next byte
	oneLine     bool // it ends at the end of its line, even without close
	oneRune     bool // it holds one character or escape; otherwise open is ordinary code
	nests       bool // it may hold others of its kind
	delimited   bool // what comes before its first ( is also part of its end, as in R"x(text)x"
}

// slashComments returns the comments that start with // and /*.
func slashComments() []quote {
	return []quote{{open: "//", close: "\n", comment: true, oneLine: true}, {open: "/*", close: "*/", comment: true}}
}

// longString is a literal between two marks, which may have escapes and span lines.
func longString(mark string) quote { return quote{open: mark, close: mark, escapes: true} }

// lineString is a literal between two marks on one line, which may have escapes.
func lineString(mark string) quote {
	return quote{open: mark, close: mark, escapes: true, oneLine: true}
}

// mask returns a copy of source in which comments and the insides of literals are spaces, so that a pattern matches
// only real code. For example, `f("ab") // c` becomes `f("  ")     `. Every byte and line break keeps its offset.
func mask(source []byte, quotes []quote) []byte {
	masked := bytes.Clone(source)
	for at := 0; at < len(source); at++ {
		for _, q := range quotes {
			if source[at] != q.open[0] || !q.startsAt(source[at:]) {
				continue
			}
			start := at + len(q.open)
			end, next := q.findEnd(source, start)
			if q.comment {
				start, end = at, next
			}
			for i := start; i < end; i++ {
				if masked[i] != '\n' {
					masked[i] = ' '
				}
			}
			at = next - 1
			break
		}
	}
	return masked
}

func (q quote) startsAt(rest []byte) bool {
	rest, ok := bytes.CutPrefix(rest, []byte(q.open))
	if !ok || !q.oneRune {
		return ok
	}
	r, size := utf8.DecodeRune(rest)
	return r == '\\' || bytes.HasPrefix(rest[size:], []byte(q.close))
}

// findEnd returns the offset at which the text that begins at start ends, and the offset at which code resumes.
func (q quote) findEnd(source []byte, start int) (end, next int) {
	if q.delimited {
		const maxDelimiter = 16
		delimiter, _, _ := bytes.Cut(source[start:min(len(source), start+maxDelimiter)], []byte("("))
		q.close = ")" + string(delimiter) + q.close
	}
	inner := 0
	for at := start; at < len(source); at++ {
		switch {
		case q.nests && bytes.HasPrefix(source[at:], []byte(q.open)):
			inner, at = inner+1, at+len(q.open)-1
		case inner > 0 && bytes.HasPrefix(source[at:], []byte(q.close)):
			inner, at = inner-1, at+len(q.close)-1
		case q.escapes && source[at] == '\\':
			at++
		case q.oneLine && source[at] == '\n':
			return at, at
		case bytes.HasPrefix(source[at:], []byte(q.close)):
			return at, at + len(q.close)
		}
	}
	return len(source), len(source)
}

// matches finds pattern in masked, and yields the groups of each match as they are written in source. It finds one
// match at a time, so memory does not grow with their number. The pattern must not match the empty string.
func matches(pattern *regexp.Regexp, source, masked []byte) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for {
			bounds := pattern.FindSubmatchIndex(masked)
			groups := make([]string, len(bounds)/2)
			for i := range groups {
				if start, end := bounds[2*i], bounds[2*i+1]; start >= 0 {
					groups[i] = string(source[start:end])
				}
			}
			if bounds == nil || !yield(groups) {
				return
			}
			source, masked = source[bounds[1]:], masked[bounds[1]:]
		}
	}
}
