// Package scaffold writes the files that a new problem starts with.
package scaffold

import (
	"embed"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/problem/workspace"
)

// module is where judgetest is imported from.
const module = "cpjudge"

// formatAdvice heads the format.txt of a new problem.
const formatAdvice = `## Until this file says something, the judge drafts a format from the samples and
## README.md. To store that draft here: judge format --write {{name}}

`

//go:embed templates
var templates embed.FS

// Create makes a problem with a source to start from, settings, a format and a statement.
// If amend is not nil, it may add to the draft, or replace its files, before the problem appears.
func Create(w *workspace.Workspace, name string, start Start, amend func(*workspace.Draft) error) (*workspace.Problem, error) {
	draft, err := w.NewDraft(name)
	if err != nil {
		return nil, err
	}
	defer draft.Close()
	files := start.files(name, canImportJudgetest(w.Root))
	for _, file := range []string{workspace.SettingsFile, workspace.ReadmeFile} {
		files[file] = []byte(fillIn(file, name))
	}
	for file, content := range files {
		if err := draft.Write(file, content); err != nil {
			return nil, err
		}
	}
	err = draft.Write(workspace.FormatFile, []byte(strings.ReplaceAll(formatAdvice, "{{name}}", name)+format.Template))
	if err == nil && amend != nil {
		err = amend(draft)
	}
	if err != nil {
		return nil, err
	}
	return draft.Publish()
}

// fillIn returns the first content of a file, for the problem of this name.
func fillIn(file, name string) string {
	template, _ := templates.ReadFile("templates/" + file + ".txt") // it is part of the binary
	return strings.NewReplacer("{{package}}", packageName(name), "{{name}}", name).Replace(string(template))
}

// packageName turns a problem's name into the name of an importable Go package: "1700c" becomes "p1700c".
func packageName(problem string) string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(problem))
	if !token.IsIdentifier(name) || name == "main" || name == "init" || name == "documentation" {
		return "p" + name
	}
	return name
}

// canImportJudgetest reports whether dir is in the judge's own module, or in one that requires and replaces it.
func canImportJudgetest(dir string) bool {
	path := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(path)
	if err != nil {
		return dir != filepath.Dir(dir) && canImportJudgetest(filepath.Dir(dir))
	}
	mod, err := modfile.Parse(path, data, nil)
	if err != nil || mod.Module == nil {
		return false
	}
	if mod.Module.Mod.Path == module {
		return hasJudgetest(dir)
	}
	required := slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool { return r.Mod.Path == module })
	return required && slices.ContainsFunc(mod.Replace, func(r *modfile.Replace) bool {
		target := r.New.Path
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		return r.Old.Path == module && hasJudgetest(target)
	})
}

func hasJudgetest(root string) bool { return fspath.IsDir(filepath.Join(root, "judge", "judgetest")) }
