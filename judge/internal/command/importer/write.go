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

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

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
		plan.Note("no answer came with %s; `judge add --solve` writes answers with the reference", pack.ListFew(unanswered))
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
	fmt.Fprintf(&page, "# %s\n\nImported from %s.", title.Markdown(cmp.Or(plan.Title, name)), plan.Format)
	inStatement := func(file string) bool { return strings.HasPrefix(file, pack.StatementFolder+"/") }
	if slices.ContainsFunc(slices.Collect(maps.Keys(plan.Contents)), inStatement) {
		fmt.Fprintf(&page, " The statement is in [%s/](%[1]s/).", pack.StatementFolder)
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
