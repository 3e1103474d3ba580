package watch

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// Subject is what a run of `judge test` judges.
type Subject struct {
	Problems  workspace.Query
	Programs  []string
	Command   string
	Overrides harness.Overrides
	Saving    bool // the run may store new cases
}

// Inputs lists what the run would read. Unlike the run, it goes on past errors.
func (s Subject) Inputs(ctx context.Context) Inputs {
	shared := newInputList(nil)
	selection, err := s.Problems.Find()
	shared.recordError(err)
	if selection.Workspace != nil {
		shared.add(NoOwnChanges, selection.Workspace.LanguagesFile())
	}
	shared.harness, err = harness.New(selection.Workspace, harness.Options{Overrides: s.Overrides})
	shared.recordError(err)
	if err == nil {
		shared.addCommand(s.Command)
	}
	all := shared.Inputs
	all.Files = maps.Clone(shared.Files)
	for _, stored := range selection.Problems {
		own, problem := newInputList(shared.harness), Problem{Name: stored.Name, Files: map[string]bool{}}
		if err == nil {
			problem.Dir = stored.Dir
			problem.Unstarted = own.addAll(ctx, s, stored)
		}
		problem.Errors = shared.Errors + own.Errors
		for _, files := range []map[string]OwnChanges{shared.Files, own.Files} {
			for path := range files {
				problem.Files[path] = true
			}
		}
		maps.Copy(all.Files, own.Files)
		all.Folders, all.Problems = append(all.Folders, own.Folders...), append(all.Problems, problem)
		all.Errors += own.Errors
	}
	return all
}

type inputList struct {
	Inputs
	harness *harness.Harness
}

func newInputList(h *harness.Harness) *inputList {
	return &inputList{Inputs{Files: map[string]OwnChanges{}}, h}
}

// addAll adds what the run reads of one problem, and reports whether all that it would judge there is an untouched stub.
func (l *inputList) addAll(ctx context.Context, s Subject, p *workspace.Problem) (unstarted bool) {
	own := l.harness.OwnPrograms(p)
	l.addProblem(p, own)
	l.addCases(p, s.Saving)
	unstarted = own.Stub != nil && s.Command == "" && len(l.harness.IgnoredWarnings(p)) == 0
	for _, name := range s.Programs {
		if name == harness.Ref {
			l.addCandidates(p, own)
		} else {
			unstarted = false
		}
		l.addProgram(ctx, p, name)
	}
	return unstarted
}

// addCandidates adds each solve.EXT, since writing one may make it the reference. While there is no reference, it
// adds the other sources too, so that a user who saves a.cpp is told that it is ignored.
func (l *inputList) addCandidates(p *workspace.Problem, own harness.OwnPrograms) {
	for _, path := range l.harness.SourcesIn(p) {
		if workspace.IsSolveFile(path) || own.Reference == nil {
			l.add(NoOwnChanges, path)
		}
	}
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
	files, err := l.harness.Builder.Files(source) // a broken source is watched as far as it could be read
	if err != nil {
		l.Errors += source.Path + " is broken\n" // something other than a file may mend it, such as a new include folder
	}
	if len(files) == 0 && !fspath.IsDir(source.Path) {
		files = []string{source.Path} // it may be created later
	}
	l.add(NoOwnChanges, files...)
}

func (l *inputList) addProblem(p *workspace.Problem, own harness.OwnPrograms) {
	l.add(NoOwnChanges, p.Path(workspace.FormatFile))
	if p.Dir != "" {
		l.add(NoOwnChanges, p.Path(workspace.SettingsFile))
	}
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
		case l.harness.Languages.LooksLikeSource(path) || word == command:
			l.add(NoOwnChanges, path)
		default:
			l.add(MayRewrite, path)
		}
	}
}
