package bundle

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/command/bundle/cbundle"
	"cpjudge/judge/internal/command/bundle/gobundle"
	"cpjudge/judge/internal/judging/harness"
)

const maxListedFiles = 3

// A candidate is a bundle that has not been tried yet.
type candidate struct {
	name   string // under which it is compiled
	file   []byte
	module []byte // its go.mod, if it is in Go

	notes, warnings []string
	suspicion       string // what would make it behave unlike the program
}

// makeCandidates returns one bundle or more, the best first. Each is for the case that those before do not compile.
func makeCandidates(ctx context.Context, p *harness.Problem, program harness.Submission, goVersion string) ([]candidate, error) {
	h := p.Harness
	var code *language.Text
	goSource, err := h.Builder.GoSource(ctx, program.Source)
	if errors.Is(err, build.ErrNotGo) {
		if goVersion != "" {
			return nil, fmt.Errorf("%w, and %s is %w", ErrNeedsGo, program.Name, err)
		}
		code, err = h.Builder.Text(ctx, program.Source)
	}
	// The build comes first in saying what is wrong, since it tells the program's faults from the judge's.
	_, buildErr := h.Build(ctx, program.Source)
	err = cmp.Or(buildErr, err)
	switch _, isBroken := errors.AsType[*build.CompileError](err); {
	case isBroken:
		return nil, fmt.Errorf("%s does not compile:\n%w", program.Name, err)
	case err != nil:
		return nil, err
	case code == nil:
		goSource.UseFiles(p.Terms.Files.Input, p.Terms.Files.Output)
		return joinPackages(goSource, goVersion)
	case code.HasHeaders():
		return pasteHeaders(code)
	}
	return takeAsItIs(code)
}

func joinPackages(source *golang.Source, version string) ([]candidate, error) {
	file, err := gobundle.Make(source, version)
	if _, refused := errors.AsType[*gobundle.Refusal](err); refused {
		return nil, Refusal{err}
	} else if err != nil {
		return nil, err
	}
	c := candidate{name: "main.go", file: file, module: gobundle.Module(source, version), suspicion: "does it print or compare the names of types, or read files?"}
	if version == "" && gobundle.HasGodebug(file) {
		c.warnings = []string{"the bundle starts with //go:debug, which an older Go may refuse; give the online judge's version with --go"}
	}
	return []candidate{c}, nil
}

// pasteHeaders returns the bundle without the headers that seem to be for the user's own machine, and then the one with them.
func pasteHeaders(code *language.Text) ([]candidate, error) {
	if len(code.Units) > 1 {
		return nil, Refusal{fmt.Errorf("%s are compiled apart, and joining them could change what their names mean; #include the others in the one that has main",
			listFiles(code, code.Units))}
	}
	var candidates []candidate
	for _, whole := range []bool{false, true} {
		made, err := cbundle.Make(code, whole)
		if err != nil && !whole {
			return nil, Refusal{err}
		} else if err != nil || whole && bytes.Equal(made.File, candidates[0].file) {
			break
		}
		c := candidate{
			name: filepath.Base(code.Entry.Origin), file: made.File, warnings: warnOfHeaderFlags(code.Language),
			suspicion: "does it use __LINE__ or __FILE__, or differ from run to run?",
		}
		if len(made.LeftOut) > 0 {
			c.notes = []string{"left out, under an #if that should be false at the online judge: " + text.ListFew(made.LeftOut, maxListedFiles)}
		}
		if len(made.Probed) > 0 {
			c.notes = append(c.notes, "pasted, so __has_include finds it at the online judge too: "+text.ListFew(made.Probed, maxListedFiles)+
				"; keep a header for debugging under #ifdef LOCAL")
		}
		candidates = append(candidates, c)
	}
	return candidates, nil
}

// warnOfHeaderFlags is for a compile command that finds headers by itself, so that a bundle compiles here without them.
func warnOfHeaderFlags(lang *language.Language) []string {
	for _, arg := range lang.Compile {
		if slices.ContainsFunc([]string{"-I", "-isystem", "-iquote", "-idirafter", "-include"}, func(flag string) bool { return strings.HasPrefix(arg, flag) }) {
			return []string{"headers that are found through " + arg + " are not in the bundle; in problems/languages.toml, move their folder from compile to include"}
		}
	}
	return nil
}

func takeAsItIs(code *language.Text) ([]candidate, error) {
	if len(code.Others) > 0 {
		return nil, Refusal{fmt.Errorf("%s needs %s, and only Go, C and C++ can be joined into one file; move that code into it",
			code.Path(code.Entry), listFiles(code, code.Others))}
	}
	return []candidate{{name: filepath.Base(code.Entry.Origin), file: code.Written, suspicion: "does it need another file, or differ from run to run?"}}, nil
}

func listFiles(code *language.Text, files []*snapshot.File) string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = code.Path(file)
	}
	return text.ListFew(paths, maxListedFiles)
}
