// Package importer makes a problem from another tool's package, whole or not at all.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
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
// to decide settings that the package does not state, and to try the reference; see trial.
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

// nameOf returns the default name of the problem: "hello" for contest/hello.zip.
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

// create writes the plan into a draft, completes its settings by a trial, and publishes it.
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
	t := trial{
		plan: plan, harness: h, progress: progress, accepted: map[string]verdict.Run{},
		draft: workspace.Problem{Name: name, Dir: draft.Dir, CasesDir: draft.CasesDir},
	}
	if err := t.run(ctx); err != nil {
		return Result{}, err
	}

	result := Result{Format: plan.Format, Cases: len(plan.Cases), Notes: plan.Notes, Unused: plan.Unused()}
	for _, c := range plan.Cases {
		if hidden, _ := casefile.HiddenGroup(c.Name); hidden {
			result.Hidden++
		}
	}
	err = cmp.Or(draft.Write(workspace.SettingsFile, plan.Encode()), draft.Write(workspace.ReadmeFile, readme(name, plan, result)), ctx.Err())
	if err == nil {
		result.Problem, err = draft.Publish()
	}
	return result, err
}

// copyFiles writes the planned files and cases into the draft.
func copyFiles(ctx context.Context, plan *pack.Plan, draft *workspace.Draft) error {
	files := map[string]casefile.Data{}
	for name, data := range plan.Contents {
		files[filepath.Join(draft.Dir, filepath.FromSlash(name))] = data
	}
	var unanswered []string
	for _, c := range plan.Cases {
		if err := casefile.CheckName(c.Name); err != nil {
			return err
		}
		stem := filepath.Join(draft.CasesDir, filepath.FromSlash(c.Name))
		files[stem+".in"] = c.Input
		if !c.Answer.Missing() {
			files[stem+".out"] = c.Answer
		} else if plan.Interactor == "" {
			unanswered = append(unanswered, c.Name)
		}
	}
	if len(unanswered) > 0 {
		plan.Note("no answer came with %s; `judge add --solve` writes answers with the reference", text.ListFew(unanswered, pack.MaxListed))
	}
	for path, data := range files {
		if err := cmp.Or(ctx.Err(), data.Save(path, true)); err != nil {
			return err
		}
	}
	return checkNoCaseLost(plan, draft)
}

// checkNoCaseLost fails if one case has overwritten another, as "A" does "a" on some file systems.
func checkNoCaseLost(plan *pack.Plan, draft *workspace.Draft) error {
	written, err := casefile.Find(draft.CasesDir)
	if err != nil {
		// Leave the draft's folder out of the message, since it is removed before the user reads it.
		return errors.New(strings.ReplaceAll(err.Error(), draft.CasesDir+string(filepath.Separator), ""))
	}
	if len(written.Cases) != len(plan.Cases) {
		return fmt.Errorf("only %d of the package's %d cases have names of their own here; rename those that are alike", len(written.Cases), len(plan.Cases))
	}
	return nil
}

// readme returns the problem's README.md. It repeats the notes that the command prints, for later readers.
func readme(name string, plan *pack.Plan, result Result) []byte {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s%s.", title.Markdown(cmp.Or(plan.Title, name)), workspace.ImportedLine, plan.Format)
	inStatement := func(file string) bool { return strings.HasPrefix(file, workspace.StatementFolder+"/") }
	if slices.ContainsFunc(slices.Collect(maps.Keys(plan.Contents)), inStatement) {
		fmt.Fprintf(&page, " The statement is in [%s/](%[1]s/).", workspace.StatementFolder)
	}
	page.WriteString("\n")
	section := func(heading string, items []string) {
		if len(items) > 0 {
			lines := text.EscapeLines(strings.Join(items, "\n"))
			fmt.Fprintf(&page, "\n## %s\n\n    %s\n", heading, strings.ReplaceAll(lines, "\n", "\n    "))
		}
	}
	section("Notes", result.Notes)
	section("Files not carried over", result.Unused)
	return []byte(page.String())
}
