package cbundle

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
)

// A source is a file of the program, and what its directives say of it.
type source struct {
	*snapshot.File
	directives []directive
	// guard is the macro of an include guard around the whole file, or "".
	guard string
	// once is the macro that stands in for the file's #pragma once, or "" if it has none.
	once string
}

// sources are all the files of a program.
type sources struct {
	byFile map[*snapshot.File]*source
	// definitions counts the #define lines of each macro. Those in fleeting may be undefined again.
	definitions map[string]int
	fleeting    map[string]bool
}

func readSources(files []*snapshot.File) sources {
	all := sources{byFile: map[*snapshot.File]*source{}, definitions: map[string]int{}, fleeting: map[string]bool{}}
	// A header may be in the build under two paths. The compiler then knows it by its content, and so does this.
	byContent, onceMacros := map[string]*source{}, map[string]bool{}
	for _, file := range files {
		if twin := byContent[string(file.Data)]; twin != nil {
			all.byFile[file] = &source{file, twin.directives, twin.guard, twin.once}
			continue
		}
		directives, startsWithCode := findDirectives(file.Data)
		s := &source{File: file, directives: directives}
		if !startsWithCode {
			s.guard = guardOf(directives)
		}
		if slices.ContainsFunc(directives, isPragmaOnce) {
			s.once = newOnceMacro(file, files, onceMacros)
			onceMacros[s.once] = true
		}
		all.byFile[file], byContent[string(file.Data)] = s, s
		all.countMacros(directives)
	}
	return all
}

func (all sources) countMacros(directives []directive) {
	for _, d := range directives {
		switch {
		case d.name == "define":
			all.definitions[d.arg(0)]++
		case d.name == "undef":
			all.fleeting[d.arg(0)] = true
		case d.name == "pragma" && d.arg(0) == "pop_macro":
			all.fleeting[strings.Trim(d.arg(2), `"`)] = true
		}
	}
}

func isPragmaOnce(d directive) bool { return d.name == "pragma" && d.arg(0) == "once" }

// guardOf returns X if all of a file is between `#ifndef X`, `#define X` and the #endif of that. Otherwise it returns "".
func guardOf(directives []directive) string {
	if len(directives) > 0 && isPragmaOnce(directives[0]) && !directives[0].beforeCode {
		directives = directives[1:]
	}
	if len(directives) < 3 || !opensBlock(directives[0]) || directives[0].beforeCode {
		return ""
	}
	macro, depth := missingMacro(directives[0]), 0
	if directives[1].name != "define" || directives[1].arg(0) != macro {
		return ""
	}
	for i, d := range directives[1:] {
		switch {
		case opensBlock(d):
			depth++
		case depth == 0 && d.name == "endif" && i == len(directives)-2 && !d.beforeCode:
			return macro
		case depth == 0 && (d.name == "endif" || startsNextBranch(d)):
			return ""
		case d.name == "endif":
			depth--
		}
	}
	return ""
}

func opensBlock(d directive) bool { return d.name == "if" || d.name == "ifdef" || d.name == "ifndef" }

func startsNextBranch(d directive) bool {
	return slices.Contains([]string{"else", "elif", "elifdef", "elifndef"}, d.name)
}

// newOnceMacro makes up a macro for file that is neither taken nor anywhere in files, one of which may be an earlier bundle.
func newOnceMacro(file *snapshot.File, files []*snapshot.File, taken map[string]bool) string {
	stem := "BUNDLED_" + strings.ToUpper(regexp.MustCompile(`[\W_]+`).ReplaceAllString(filepath.Base(file.Origin), "_"))
	for n, macro := 2, stem; ; n, macro = n+1, fmt.Sprint(stem, "_", n) {
		mentions := func(other *snapshot.File) bool { return bytes.Contains(other.Data, []byte(macro)) }
		if !taken[macro] && !slices.ContainsFunc(files, mentions) {
			return macro
		}
	}
}

// line returns the number of the line on which d starts.
func (s *source) line(d directive) int { return 1 + bytes.Count(s.Data[:d.start], []byte("\n")) }
