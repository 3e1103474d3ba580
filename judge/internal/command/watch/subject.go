package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// Subject is what a run of `judge test` judges.
type Subject struct {
	Workspace *workspace.Workspace // nil outside any
	Problems  []*workspace.Problem
	Programs  []string
	Command   string
	Saving    bool  // the run may keep new cases
	Trouble   error // why the problems could not be listed
}

// Inputs lists what the run would read. Unlike the run, it goes on past errors.
func (s Subject) Inputs(ctx context.Context) Inputs {
	l := &inputList{Inputs: Inputs{Files: map[string]Role{}}}
	l.note(s.Trouble)
	if s.Workspace != nil {
		l.add(Read, s.Workspace.LanguagesFile())
	}
	var err error
	if l.harness, err = harness.New(s.Workspace, harness.Options{}); l.note(err) {
		return l.Inputs
	}
	for _, stored := range s.Problems {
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

// note records err, if there is one, and reports whether there is.
func (l *inputList) note(err error) bool {
	if err != nil {
		l.Trouble += fmt.Sprintln(err)
	}
	return err != nil
}

func (l *inputList) add(role Role, paths ...string) {
	for _, path := range paths {
		if _, known := l.Files[path]; !known && path != "" {
			l.Files[path] = role
		}
	}
}

func (l *inputList) addSource(source build.Source) {
	files, err := l.harness.Builder(nil).Files(source)
	if err != nil {
		files = []string{source.Path}
	}
	l.add(Read, files...)
}

func (l *inputList) addProblem(p *workspace.Problem) {
	if p.Dir == "" {
		return
	}
	l.add(Read, filepath.Join(p.Dir, workspace.SettingsFile), filepath.Join(p.Dir, workspace.FormatFile))
	for _, tool := range []string{p.Checker, p.Interactor, p.Validator, p.Generator} {
		if tool != "" {
			l.addSource(harness.ToolSource(p, tool))
		}
	}
}

func (l *inputList) addCases(p *workspace.Problem, saving bool) {
	l.Folders = append(l.Folders, p.CasesDir)
	set, err := p.Cases()
	l.note(err)
	for _, c := range set.Cases {
		if saving && workspace.IsKept(c.Name) {
			l.add(Created, c.Input, c.Answer)
		} else {
			l.add(Read, c.Input, c.Answer)
		}
	}
}

func (l *inputList) addProgram(ctx context.Context, stored *workspace.Problem, name string) {
	if strings.HasPrefix(name, harness.RevisionPrefix) {
		return // no save changes a revision
	}
	unopened := &harness.Problem{Problem: stored, Harness: l.harness} // so a broken format.txt does not matter
	if source, err := unopened.Source(ctx, name); !l.note(err) {
		l.addSource(source)
	}
}

// addCommand adds the files that a shell command names. It may write them too,
// as `cc a.c -o a && ./a` does, unless they are sources or all that it names.
func (l *inputList) addCommand(command string) {
	words := strings.FieldsFunc(command, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;&|<>()"'`, r) })
	for _, quote := range []string{`"`, "'"} {
		words = append(words, strings.Split(command, quote)...) // a quoted name may have spaces
	}
	for _, word := range words {
		path, err := filepath.Abs(word)
		if info, missing := os.Stat(path); err != nil || missing != nil || !info.Mode().IsRegular() {
			continue
		}
		redirected := strings.Contains(command, ">"+word) || strings.Contains(command, "> "+word)
		switch {
		case redirected:
		case l.harness.Languages.Knows(path):
			l.addSource(build.Source{Path: path})
		case isOtherSource(path) || word == command:
			l.add(Read, path)
		default:
			l.add(Rewritten, path)
		}
	}
}

// isOtherSource knows the languages that are not built in, for which people use -c.
func isOtherSource(path string) bool {
	extensions := ".awk .cr .cs .d .dart .ex .exs .fs .hs .jl .kt .kts .lua .ml .nim .pas .php .pl .r .rb .scala .sh .swift .ts .zig"
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(path)))
}
