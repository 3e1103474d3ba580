package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/watch"
	"cpjudge/judge/internal/workspace"
)

// inputList gathers what a run of `judge test` reads. Unlike the run, it goes on past errors.
type inputList struct {
	watch.Inputs
	harness *harness.Harness
}

func (t *testCommand) inputs(ctx context.Context, args []string) watch.Inputs {
	l := &inputList{Inputs: watch.Inputs{Files: map[string]watch.Role{}}}
	w, problems, err := t.watchedProblems(args)
	l.note(err)
	if w != nil {
		l.add(watch.Read, w.LanguagesFile())
	}
	if l.harness, err = harness.New(w, harness.Options{}); l.note(err) {
		return l.Inputs
	}
	for _, stored := range problems {
		l.addProblem(stored)
		l.addCases(stored, t.save)
		for _, name := range t.programs {
			l.addProgram(ctx, stored, name)
		}
	}
	l.addCommand(t.command)
	return l.Inputs
}

// note records err, if there is one, and reports whether there is.
func (l *inputList) note(err error) bool {
	if err != nil {
		l.Trouble += fmt.Sprintln(err)
	}
	return err != nil
}

func (l *inputList) add(role watch.Role, paths ...string) {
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
	l.add(watch.Read, files...)
}

func (l *inputList) addProblem(p *workspace.Problem) {
	if p.Dir == "" {
		return
	}
	l.add(watch.Read, filepath.Join(p.Dir, workspace.SettingsFile), filepath.Join(p.Dir, workspace.FormatFile))
	for _, tool := range []string{p.Checker, p.Interactor, p.Validator, p.Generator} {
		if tool == "" {
			continue
		}
		if !filepath.IsAbs(tool) {
			tool = filepath.Join(p.Dir, tool)
		}
		l.addSource(build.Source{Path: tool, Include: []string{filepath.Join(p.Dir, workspace.ToolsFolder)}})
	}
}

func (l *inputList) addCases(p *workspace.Problem, saving bool) {
	l.Folders = append(l.Folders, p.CasesDir)
	set, err := p.Cases()
	l.note(err)
	for _, c := range set.Cases {
		if saving && strings.HasPrefix(strings.TrimPrefix(c.Name, "hidden/"), "regression") {
			l.add(watch.Created, c.Input, c.Answer)
		} else {
			l.add(watch.Read, c.Input, c.Answer)
		}
	}
}

func (l *inputList) addProgram(ctx context.Context, stored *workspace.Problem, name string) {
	if strings.HasPrefix(name, "git:") {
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
			l.add(watch.Read, path)
		default:
			l.add(watch.Rewritten, path)
		}
	}
}

// isOtherSource knows the languages that are not built in, for which people use -c.
func isOtherSource(path string) bool {
	extensions := ".awk .cr .cs .d .dart .ex .exs .fs .hs .jl .kt .kts .lua .ml .nim .pas .php .pl .r .rb .scala .sh .swift .ts .zig"
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(path)))
}
