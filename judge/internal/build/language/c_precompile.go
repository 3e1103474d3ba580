package language

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

// Prelude is the header with which a program begins, and which the compiler may therefore load precompiled.
//
// Only the very beginning will do. A #define before the #include may change what the header declares, and so may a
// #pragma: GCC accepts a precompiled header after `#pragma GCC optimize`, but then makes other code than without it.
type Prelude struct {
	// Name is the header's name, as in the #include.
	Name string
	// File and Line are the place of the #include.
	File *snapshot.File
	Line int
	// Flags are those of the compile command that bear on the header.
	Flags []string

	ownHeaders []string // the names by which the program's own files are found in its include folders
}

// Source is the text of the file that is precompiled.
func (p *Prelude) Source() string { return "#include <" + p.Name + ">\n" }

// PrecompileFlags returns the arguments that precompile the file at source into what LoadFlags(header) loads.
// They also write to list the files that this reads, for ReadDependencies.
func (p *Prelude) PrecompileFlags(source, header, list string) []string {
	return slices.Concat(p.Flags, []string{"-c", "-x", "c++-header", source, "-o", header + ".gch", "-MD", "-MT", "header", "-MF", list})
}

// LoadFlags returns what to add to the compile command. The file at header must hold Source, because GCC reads that
// if it finds the precompiled form unusable.
func (p *Prelude) LoadFlags(header string) []string { return []string{"-include", header} }

// IsShadowed reports whether the program has a header of its own in place of one of the system's files at paths.
func (p *Prelude) IsShadowed(paths []string) bool {
	return slices.ContainsFunc(p.ownHeaders, func(name string) bool {
		endsInName := func(path string) bool { return strings.HasSuffix(filepath.ToSlash(path), "/"+name) }
		// The path alone would take the user's debug.h for the system's debug/debug.h.
		return slices.ContainsFunc(paths, endsInName) && slices.ContainsFunc(paths, func(path string) bool { return mayInclude(path, name) })
	})
}

// mayInclude reports whether the file at path spells name as an #include would, or cannot be read.
func mayInclude(path, name string) bool {
	data, err := os.ReadFile(path)
	return err != nil || bytes.Contains(data, []byte("<"+name+">")) || bytes.Contains(data, []byte(`"`+name+`"`))
}

// ReadDependencies returns the paths in the rule for make that PrecompileFlags has the compiler write.
func ReadDependencies(rule string) []string {
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	var paths []string
	for _, word := range regexp.MustCompile(`(?:\\ |\S)+`).FindAllString(strings.TrimPrefix(rule, "header:"), -1) {
		if word != `\` {
			paths = append(paths, unescape.Replace(word))
		}
	}
	return paths
}

// findPrelude returns the Prelude of a program whose only unit is entry, or nil if it has none.
func findPrelude(s *Submission, entry *snapshot.File) *Prelude {
	const name = "bits/stdc++.h"
	flags, ok := flagsForHeader(s.Language.Compile)
	if !ok {
		return nil
	}
	file := entry
	for range maxNesting {
		include, found := firstInclude(file.Data)
		if !found || include.guard != "" && s.Language.Compile.Mentions(include.guard) {
			return nil
		}
		own := s.ownHeader(file, include.name, include.isQuoted)
		if own == nil && include.name == name {
			return &Prelude{Name: name, File: file, Line: include.line, Flags: flags, ownHeaders: s.namesInIncludeFolders()}
		} else if own == nil {
			return nil
		}
		file = own
	}
	return nil
}

// leadingInclude is an #include that nothing of any effect comes before.
type leadingInclude struct {
	name     string
	isQuoted bool
	line     int
	guard    string // the macro of the include guard that it is in, if any
}

// firstInclude finds the #include with which a source begins. Only comments and an include guard may come before it.
func firstInclude(source []byte) (include leadingInclude, found bool) {
	const (
		comments = `(?:[ \t\n]|//[^\n]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*`
		lineEnd  = `[ \t]*(?://[^\n]*)?\n` + comments
		// The system's headers test macros such as NDEBUG and _GLIBCXX_DEBUG, but none that is named like this.
		guardName = `([A-Z][A-Z0-9_]*_H(?:H|PP)?_?)`
		once      = `#[ \t]*pragma[ \t]+once` + lineEnd
		guard     = `#[ \t]*ifndef[ \t]+` + guardName + lineEnd + `#[ \t]*define[ \t]+` + guardName + `(?:[ \t]+1)?` + lineEnd
	)
	pattern := regexp.MustCompile(`^` + comments + `(?:` + once + `)?(?:` + guard + `)?#[ \t]*include[ \t]*(<[^>\n]+>|"[^"\n]+")`)
	match := pattern.FindSubmatch(source)
	// A continued line or a bare carriage return would end a comment elsewhere than the pattern does.
	if match == nil || !bytes.Equal(match[1], match[2]) || regexp.MustCompile(`(\\|\?\?/)[ \t\f\v]*\n|\r`).Match(match[0]) {
		return include, false
	}
	spelled := string(match[3])
	return leadingInclude{spelled[1 : len(spelled)-1], spelled[0] == '"', 1 + bytes.Count(match[0], []byte("\n")), string(match[1])}, true
}

func (s *Submission) namesInIncludeFolders() []string {
	var names []string
	for _, dir := range s.Snap.Include {
		for _, file := range s.Snap.Files {
			if name, err := filepath.Rel(dir, file.Origin); err == nil && fspath.Within(file.Origin, dir) {
				names = append(names, filepath.ToSlash(name))
			}
		}
	}
	return names
}

// flagsForHeader returns a compile command's flags without those for its files and for the linker.
// It fails unless it knows the compiler and each of the flags, since one such as -include would come before the header.
func flagsForHeader(compile Command) (flags []string, ok bool) {
	if !isGNUStyle(compile) {
		return nil, false
	}
	forLinker := regexp.MustCompile(`^-(l.+|L.+|Wl,.+|s|static.*|no-pie|fuse-ld=.+)$`)
	forCompiler := regexp.MustCompile(`^-([DUfm].+|[Og].*|W[^,]*|w|std=.+|stdlib=.+|pipe|pthread|pedantic.*|(I|isystem)/.*)$`)
	for args := compile[1:]; len(args) > 0; args = args[1:] {
		switch arg := args[0]; {
		case arg == "-o" && len(args) > 1:
			args = args[1:]
		case arg == Source || forLinker.MatchString(arg):
		case forCompiler.MatchString(arg) && !args[:1].Mentions(Source) && !args[:1].Mentions(Binary):
			flags = append(flags, arg)
		default:
			return nil, false
		}
	}
	return flags, true
}
