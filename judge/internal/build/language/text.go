package language

import (
	"bytes"
	"context"
	"slices"

	"cpjudge/judge/internal/build/snapshot"
)

// Text is a program's sources as its build reads them, for a caller that does not compile them.
type Text struct {
	Language *Language
	// Entry is the file in which the program starts. Others are the rest of the user's files that the build has.
	Entry  *snapshot.File
	Others []*snapshot.File
	// Units are the user's files that the compiler is given by name.
	Units []*snapshot.File
	// Written is Entry with its own line ends, which the build changes. A file that has a
	// byte-order mark or is in UTF-16 is as the build has it, since many compilers refuse those.
	Written []byte

	submission *Submission
}

// Text reads the submission's files. It must be called in place of Plan, and not for a language that has packages.
func (s *Submission) Text(ctx context.Context) (*Text, error) {
	// Plan finds the file already read. Its Name is then from before the include folders were added, so Text has no use for it.
	first, err := s.Snap.ReadAndAdd(s.paths[0])
	if err != nil {
		return nil, err
	}
	written := first.Data
	plan, err := s.Plan(ctx)
	if err != nil {
		return nil, err
	}
	t := &Text{Language: s.Language, Entry: plan.Entry, Written: written, submission: s}
	if t.Entry.Origin == "" { // the judge wrote the code that starts the program
		t.Entry = first
	}
	if t.Entry != first || !isPlainText(written) {
		t.Written = t.Entry.Data
	}
	t.Units = filter(slices.Concat(plan.Batches...), func(file *snapshot.File) bool { return file.Origin != "" })
	t.Others = filter(s.Snap.Files, func(file *snapshot.File) bool { return file != t.Entry && file.Origin != "" })
	return t, nil
}

// CodePaths returns, once Plan has been called, the paths of the user's files that hold code and not data.
// It returns none for a language that has packages.
func (s *Submission) CodePaths() []string {
	var paths []string
	for _, file := range s.code {
		paths = append(paths, file.Origin)
	}
	return paths
}

func isPlainText(data []byte) bool {
	startsWith := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	return !slices.ContainsFunc([]string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}, startsWith) && bytes.IndexByte(data, 0) < 0
}

// HasHeaders reports whether the language is C or C++, whose files are joined by #include.
func (t *Text) HasHeaders() bool {
	name := t.Language.Base.Name
	return name == builtin{}.C().Name || name == builtin{}.CPP().Name
}

// Header returns the user's file that an #include in from names, or nil if that is the system's or is missing.
func (t *Text) Header(from *snapshot.File, name string, isQuoted bool) *snapshot.File {
	return t.submission.ownHeader(from, name, isQuoted)
}

// Path returns a file's path for a message.
func (t *Text) Path(file *snapshot.File) string { return t.submission.Snap.DisplayPath(file.Origin) }
