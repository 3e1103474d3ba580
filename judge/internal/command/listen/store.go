package listen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/scaffold"
	"cpjudge/judge/internal/problem/workspace"
)

// maxSameName is how many problems may be called NAME, NAME-2 and so on.
const maxSameName = 1000

// Stored says what Store did with a Task.
type Stored struct {
	Problem *workspace.Problem
	Existed bool     // the problem was there already, and Store changed none of its files
	Added   []string // the new cases
	Notes   []string
}

// Store makes the task's problem in w. If that problem is there already, Store only adds the samples that it lacks.
// If another problem has the name, the new one is called NAME-2, NAME-3 and so on.
func Store(w *workspace.Workspace, task Task, start scaffold.Start) (Stored, error) {
	wanted := task.folderName()
	for n := 1; n <= maxSameName; n++ {
		name := wanted
		if n > 1 {
			name = fmt.Sprintf("%s-%d", wanted, n)
		}
		stored, err := create(w, name, task, start)
		if !errors.Is(err, workspace.ErrExists) {
			if n > 1 {
				stored.Notes = append(stored.Notes, fmt.Sprintf("the name %s belongs to another problem", wanted))
			}
			return stored, err
		}
		if w.Has(name) && task.isStoredAs(w, name) {
			return addMissingSamples(w, name, task)
		}
	}
	return Stored{}, fmt.Errorf("%s and its %d numbered names are taken; remove some from %s", wanted, maxSameName, w.ProblemsDir())
}

func create(w *workspace.Workspace, name string, task Task, start scaffold.Start) (stored Stored, err error) {
	settings, notes := task.settings()
	stored.Notes = slices.Concat(notes, toleranceNotes(settings.Check), task.caveats())
	var samples []casefile.Entry
	for i, sample := range task.Tests {
		entry := casefile.Entry{Name: fmt.Sprintf("sample/%02d", i+1), Input: sample.input(), Answer: sample.answer()}
		samples, stored.Added = append(samples, entry), append(stored.Added, entry.Name)
	}
	stored.Problem, err = scaffold.Create(w, name, start, func(draft *workspace.Draft) error {
		return cmp.Or(
			draft.Write(workspace.SettingsFile, settings.Encode()),
			draft.Write(workspace.ReadmeFile, task.readme(name)),
			casefile.Store(draft.CasesDir, samples, false))
	})
	return stored, err
}

func addMissingSamples(w *workspace.Workspace, name string, task Task) (Stored, error) {
	problem, err := w.Problem(name)
	if err != nil {
		return Stored{}, err
	}
	before, err := problem.Cases()
	if err != nil {
		return Stored{}, err
	}
	stored := Stored{Problem: problem, Existed: true}
	for _, sample := range task.Tests {
		// Only inputs are compared: if the stored answer differs, the user has corrected it.
		if sample.isAmong(before.Cases) {
			continue
		}
		added, err := casefile.StoreNumbered(problem.CasesDir, "sample/", sample.input(), sample.answer())
		if err != nil {
			return Stored{}, err
		}
		stored.Added = append(stored.Added, added)
	}
	sent, assumed := task.settings()
	if assumed == nil && (sent.TimeLimit != problem.TimeLimit || sent.MemoryLimit != problem.MemoryLimit) {
		stored.Notes = append(stored.Notes, fmt.Sprintf("the page says %g s and %d MiB; problem.toml keeps its own limits", sent.TimeLimit.Seconds(), sent.MemoryLimit>>20))
	}
	return stored, nil
}

// isStoredAs reports whether the problem called name was made from this task. It compares the link in the README,
// or where a link is missing, the title and the first sample.
func (t Task) isStoredAs(w *workspace.Workspace, name string) bool {
	readme, _ := casefile.File(filepath.Join(w.ProblemsDir(), name, workspace.ReadmeFile)).Read(false)
	if bytes.Contains(readme, []byte(workspace.LinkLine)) && t.link() != "" {
		return bytes.Contains(readme, []byte(workspace.LinkLine+t.link()+">"))
	}
	problem, err := w.Problem(name)
	if err != nil || problem.Title != title.Line(t.Name) {
		return false
	}
	set, _ := problem.Cases()
	return len(t.Tests) == 0 || t.Tests[0].isAmong(set.Cases)
}

func (t Task) readme(name string) []byte {
	paragraphs := []string{"# " + cmp.Or(title.Markdown(t.Name), name)}
	if group := title.Markdown(t.Group); group != "" {
		paragraphs = append(paragraphs, workspace.ContestLine+group)
	}
	if link := t.link(); link != "" {
		paragraphs = append(paragraphs, workspace.LinkLine+link+">")
	}
	for _, caveat := range t.caveats() {
		paragraphs = append(paragraphs, workspace.NoteLine+title.Markdown(caveat)+".")
	}
	return []byte(strings.Join(paragraphs, "\n\n") + "\n")
}

func (s Sample) input() casefile.Data  { return casefile.Bytes([]byte(s.Input)) }
func (s Sample) answer() casefile.Data { return casefile.Bytes([]byte(s.Output)) }

// isAmong reports whether a visible case has the sample's input.
func (s Sample) isAmong(cases []casefile.Case) bool {
	want, _ := s.input().Read(false) // bytes in memory always read
	return slices.ContainsFunc(cases, func(c casefile.Case) bool {
		if c.Hidden {
			return false
		}
		got, err := casefile.File(c.Input).Read(false)
		return err == nil && bytes.Equal(got, want)
	})
}
