package language

import (
	"bytes"
	"regexp"

	"cpjudge/judge/internal/base/text"
)

// LinksFiles reports whether a program in l may have sources that none of its files names. Such a program must be built
// as a folder, in which only one file declares main.
func (l *Language) LinksFiles() bool { return l.Base.FindsMain || l.hasPackages() }

// AllowsSeveralMains reports whether a folder's other sources may declare main too, if the entry point is called Main.
func (l *Language) AllowsSeveralMains() bool { return l.Base.FindsMain && !l.Base.Native }

// BuildsOneFolder reports whether the folder to build is that of the entry point, wherever the other sources are.
func (l *Language) BuildsOneFolder() bool { return l.hasPackages() }

// FollowsImports reports whether the build of one file finds the files that it imports.
func (l *Language) FollowsImports() bool { return l.Base.Scanner != nil }

// Skimmer reads sources roughly, but well enough in every built-in language to tell programs from their parts.
type Skimmer struct{ main, reference *regexp.Regexp }

// NewSkimmer returns a Skimmer, which is worth keeping for many sources.
func NewSkimmer() Skimmer {
	return Skimmer{
		// A Go program may have Solve in place of main, and one in C# may have statements outside any class.
		main: regexp.MustCompile(`(?m)\b[mM]ain\s*\(|\b(?:func|var)\s+Solve\b|^(?:\S.*)?\bConsole\.`),
		reference: regexp.MustCompile(`(?m)^[ \t]*(?:import|from[ \t]+\S+[ \t]+import)\b[^#\n]*|` +
			`(?:^[ \t]*(?:#[ \t]*(?:include|embed)|//go:embed|(?:pub )?mod)\b|\b(?:require|include\w*!)\s*\().*`),
	}
}

// DeclaresMain reports whether a program can start in source, which is in a language that LinksFiles.
func (s Skimmer) DeclaresMain(source []byte) bool {
	return s.main.Match(mask(text.CleanBytes(source), javaQuotes()))
}

// References returns the lines of source that bring in other files.
func (s Skimmer) References(source []byte) []byte {
	return bytes.Join(s.reference.FindAll(text.CleanBytes(source), -1), []byte("\n"))
}

// IsProjectFile reports whether a build reads a file of this name although no source names it.
func IsProjectFile(name string) bool { return name == "go.mod" }

// IsGenerated reports whether a file or folder of this name is hidden or was made by a tool, and so holds nobody's work.
func (t *Table) IsGenerated(name string) bool { return t.isIgnored(name) || name == "site-packages" }
