// Package importer makes a problem from another tool's package, whole or not at all.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/command/importer/kattis"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/command/importer/polygon"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Request says what to import.
type Request struct {
	Source   string // a folder or a zip
	Name     string // "" names the problem after Source
	Progress func(activity string)
}

// Result describes an imported problem.
type Result struct {
	Problem       *workspace.Problem
	Format        string // with its article: "a Polygon package"
	Cases, Hidden int
	Notes         []string // what was assumed, or could not be carried over
	Unused        []string // the package's files that were not used
}

// Import adds a problem to h's workspace. It runs the package's programs only
// to decide settings that the package does not state; see trial.
func Import(ctx context.Context, h *harness.Harness, request Request) (Result, error) {
	folder, err := archive.Open(request.Source)
	if err != nil {
		return Result{}, err
	}
	defer folder.Close()
	plan, err := read(folder.Dir, h.Languages)
	if err != nil {
		return Result{}, fmt.Errorf("cannot import %s: %w", request.Source, err)
	}
	name := cmp.Or(request.Name, nameOf(request.Source))
	result, err := create(ctx, h, name, plan, request.Progress)
	if errors.Is(err, workspace.ErrExists) {
		err = fmt.Errorf("%w (--name)", err)
	}
	return result, err
}

func nameOf(source string) string {
	if absolute, err := filepath.Abs(source); err == nil {
		source = absolute
	}
	name := filepath.Base(source)
	if archive.IsZip(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	if workspace.CheckName(name) == nil {
		return name
	}
	return cmp.Or(title.Slug(name), "problem")
}

func read(dir string, languages *build.Languages) (*pack.Plan, error) {
	tree, err := pack.List(dir)
	if err != nil {
		return nil, err
	}
	plan := pack.NewPlan(tree, languages)
	switch {
	case polygon.IsPackage(tree, "."):
		err = polygon.Read(plan)
	case kattis.IsPackage(tree, "."):
		err = kattis.Read(plan)
	default:
		err = readPlain(plan)
	}
	plan.Title = title.Line(plan.Title)
	return plan, err
}

func create(ctx context.Context, h *harness.Harness, name string, plan *pack.Plan, progress func(string)) (Result, error) {
	draft, err := h.Workspace.NewDraft(name)
	if err != nil {
		return Result{}, err
	}
	defer draft.Close()
	progress("copying")
	if err := copyFiles(ctx, plan, draft); err != nil {
		return Result{}, err
	}
	t := trial{plan: plan, harness: h, progress: progress, draft: workspace.Problem{Name: name, Dir: draft.Dir, CasesDir: draft.CasesDir}}
	if err := t.run(ctx); err != nil {
		return Result{}, err
	}

	result := Result{Format: plan.Format, Cases: len(plan.Cases), Notes: plan.Notes, Unused: plan.Unused()}
	for _, c := range plan.Cases {
		if hidden, _ := casefile.HiddenGroup(c.Name); hidden {
			result.Hidden++
		}
	}
	err = cmp.Or(draft.Write(workspace.SettingsFile, plan.Encode()), draft.Write("README.md", readme(name, plan, result)), ctx.Err())
	if err == nil {
		result.Problem, err = draft.Publish()
	}
	return result, err
}
