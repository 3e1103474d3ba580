package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/revision"
	"cpjudge/judge/internal/problem/workspace"
)

// RevisionPrefix starts the name of a program that is the reference at a git revision.
const RevisionPrefix = "git:"

// referenceAt finds the reference solution as it was at a revision.
func (p *Problem) referenceAt(ctx context.Context, rev string) (build.Source, error) {
	if p.Dir == "" {
		return build.Source{}, errors.New("a folder of cases has no history; name a problem, or a program by its path")
	}
	current := revision.Workspace{Root: p.Workspace.Root, Cases: filepath.Base(p.Workspace.CasesDir()), CacheDir: p.CacheDir}
	root, err := current.At(ctx, rev)
	if err != nil {
		return build.Source{}, err
	}
	dir := filepath.Join(root, filepath.Base(p.Workspace.ProblemsDir()), p.Name)
	if _, err := os.Stat(dir); err != nil {
		return build.Source{}, fmt.Errorf("that commit has no problem %s; commit it first, or name a later revision", p.Name)
	}

	// Of the settings of that time, only `reference` matters, and only without a solve.go.
	then := &Problem{Problem: &workspace.Problem{Name: p.Name, Dir: dir}, Harness: p.Harness}
	if settings, _ := then.ReadFile(workspace.SettingsFile); settings != nil {
		then.Settings, _ = workspace.ParseSettings(filepath.Join(dir, workspace.SettingsFile), settings)
	}
	source, err := then.reference()
	if errors.Is(err, ErrNoReference) {
		err = fmt.Errorf("in that commit %s has no reference solution; name a later revision", p.Name)
	}
	return source, err
}
