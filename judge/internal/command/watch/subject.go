package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// Subject is what a run of `judge test` judges.
type Subject struct {
	Problems workspace.Query
	Programs []string
	Command  string
	Saving   bool // the run may store new cases
}

// Inputs lists what the run would read. Unlike the run, it goes on past errors.
func (s Subject) Inputs(ctx context.Context) Inputs {
	l := &inputList{Inputs: Inputs{Files: map[string]OwnChanges{}}}
	selection, err := s.Problems.Find()
	l.recordError(err)
	if selection.Workspace != nil {
		l.add(NoOwnChanges, selection.Workspace.LanguagesFile())
	}
	l.harness, err = harness.New(selection.Workspace, harness.Options{})
	if err != nil {
		l.recordError(err)
		return l.Inputs
	}
	for _, stored := range selection.Problems {
		l.addProblem(stored)
		l.addCases(stored, s.Saving)
		for _, name := range s.Programs {
			l.addProgram(ctx, stored, name)
		}
	}
	l.addCommand(s.Command)
	return l.Inputs
}

type inputList struct {
	Inputs
	harness *harness.Harness
}

func (l *inputList) recordError(err error) {
	if err != nil {
		l.Errors += fmt.Sprintln(err)
	}
}

func (l *inputList) add(kind OwnChanges, paths ...string) {
	for _, path := range paths {
		if _, known := l.Files[path]; !known && path != "" {
			l.Files[path] = kind
		}
	}
}

func (l *inputList) addSource(source build.Source) {
	files, _ := l.harness.Builder.Files(source) // a broken source is watched as far as it could be read
	if len(files) == 0 && !fspath.IsDir(source.Path) {
		files = []string{source.Path} // it may be created later
	}
	l.add(NoOwnChanges, files...)
}

func (l *inputList) addProblem(p *workspace.Problem) {
	l.add(NoOwnChanges, p.Path(workspace.FormatFile))
	if p.Dir == "" {
		return
	}
	l.add(NoOwnChanges, p.Path(workspace.SettingsFile))
	own := l.harness.OwnPrograms(p)
	for _, tool := range []*harness.OwnProgram{own.Checker, own.Interactor, own.Validator, own.Generator} {
		if tool != nil {
			l.addSource(tool.Source)
		}
	}
}

func (l *inputList) addCases(p *workspace.Problem, saving bool) {
	l.Folders = append(l.Folders, p.CasesDir)
	set, err := p.Cases()
	l.recordError(err)
	for _, c := range set.Cases {
		if saving && workspace.IsRegression(c.Name) {
			l.add(MayCreate, c.Input, c.Answer)
		} else {
			l.add(NoOwnChanges, c.Input, c.Answer)
		}
	}
}

func (l *inputList) addProgram(ctx context.Context, stored *workspace.Problem, name string) {
	if strings.HasPrefix(name, harness.RevisionPrefix) {
		return // no save changes a revision
	}
	if name == harness.Ref && stored.Dir != "" {
		l.add(NoOwnChanges, stored.Path(workspace.SolveFile)) // once it is written, it takes the place of any other reference
	}
	source, err := l.harness.LocateOrStub(ctx, stored, name)
	l.recordError(err)
	if err == nil {
		l.addSource(source)
	}
}

// addCommand adds the files that a shell command names. The command may also write such a file, as
// `cc a.c -o a && ./a` writes a. That is ruled out only for a source, and for a command that is just one file.
func (l *inputList) addCommand(command string) {
	words := strings.FieldsFunc(command, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;&|<>()"'`, r) })
	for _, quote := range []string{`"`, "'"} {
		words = append(words, strings.Split(command, quote)...) // a quoted name may have spaces
	}
	for _, word := range words {
		path, err := filepath.Abs(word)
		if info, statErr := os.Stat(path); err != nil || statErr != nil || !info.Mode().IsRegular() {
			continue
		}
		redirected := strings.Contains(command, ">"+word) || strings.Contains(command, "> "+word)
		switch {
		case redirected:
		case l.harness.Languages.Knows(path):
			l.addSource(build.Source{Path: path})
		case isOtherSource(path) || word == command:
			l.add(NoOwnChanges, path)
		default:
			l.add(MayRewrite, path)
		}
	}
}

// isOtherSource reports whether path is a source in a language that is not built in, for which people use -c.
func isOtherSource(path string) bool {
	extensions := ".awk .cr .cs .d .dart .ex .exs .fs .hs .jl .kt .kts .lua .ml .nim .pas .php .pl .r .rb .scala .sh .swift .ts .zig"
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(path)))
}
