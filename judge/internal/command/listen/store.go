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

const (
	readmeFile   = "README.md"
	linkLabel    = "Problem: <"
	maxNamesakes = 1000
)

// Stored is what became of a Task.
type Stored struct {
	Problem *workspace.Problem
	Existed bool     // it was sent before, and none of its files has been changed
	Added   []string // the new cases
	Notes   []string
}

// Store makes the task's problem in w. One that is there already only gains the samples that it lacks.
func Store(w *workspace.Workspace, task Task) (Stored, error) {
	wanted := task.folder()
	for n := 1; n <= maxNamesakes; n++ {
		name := wanted
		if n > 1 {
			name = fmt.Sprintf("%s-%d", wanted, n)
		}
		stored, err := create(w, name, task)
		if !errors.Is(err, workspace.ErrExists) {
			if n > 1 {
				stored.Notes = append(stored.Notes, fmt.Sprintf("the name %s belongs to another problem", wanted))
			}
			return stored, err
		}
		if w.Has(name) && task.madeBefore(w, name) {
			return refresh(w, name, task)
		}
	}
	return Stored{}, fmt.Errorf("%s and its %d numbered names are taken; remove some from %s", wanted, maxNamesakes, w.ProblemsDir())
}

func create(w *workspace.Workspace, name string, task Task) (Stored, error) {
	draft, err := w.NewDraft(name)
	if err != nil {
		return Stored{}, err
	}
	defer draft.Close()
	if err := scaffold.Write(draft, w, name); err != nil {
		return Stored{}, err
	}
	settings, notes := task.settings()
	stored := Stored{Notes: append(notes, task.cautions()...)}
	var samples []casefile.Entry
	for i, sample := range task.Tests {
		entry := casefile.Entry{Name: fmt.Sprintf("sample/%02d", i+1), Input: sample.input(), Answer: sample.answer()}
		samples, stored.Added = append(samples, entry), append(stored.Added, entry.Name)
	}
	err = cmp.Or(
		draft.Write(workspace.SettingsFile, settings.Encode()),
		draft.Write(readmeFile, task.readme(name)),
		casefile.Store(draft.CasesDir, samples, false))
	if err == nil {
		stored.Problem, err = draft.Publish()
	}
	return stored, err
}

func refresh(w *workspace.Workspace, name string, task Task) (Stored, error) {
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
		// A sample whose answer differs was corrected by the user.
		if sample.isAmong(before.Cases) {
			continue
		}
		added, err := casefile.StoreNumbered(problem.CasesDir, "sample/", sample.input(), sample.answer())
		if err != nil {
			return Stored{}, err
		}
		stored.Added = append(stored.Added, added)
	}
	if sent, assumed := task.settings(); assumed == nil && (sent.TimeLimit != problem.TimeLimit || sent.MemoryLimit != problem.MemoryLimit) {
		stored.Notes = append(stored.Notes, fmt.Sprintf("the page says %g s and %d MiB; problem.toml keeps its own limits", sent.TimeLimit.Seconds(), sent.MemoryLimit>>20))
	}
	return stored, nil
}

// madeBefore goes by the link in the README. Without one it goes by the title and the first sample.
func (t Task) madeBefore(w *workspace.Workspace, name string) bool {
	readme, _ := casefile.File(filepath.Join(w.ProblemsDir(), name, readmeFile)).Read(false)
	if bytes.Contains(readme, []byte(linkLabel)) && t.link() != "" {
		return bytes.Contains(readme, []byte(linkLabel+t.link()+">"))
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
		paragraphs = append(paragraphs, "From: "+group)
	}
	if link := t.link(); link != "" {
		paragraphs = append(paragraphs, linkLabel+link+">")
	}
	for _, caution := range t.cautions() {
		paragraphs = append(paragraphs, "Note: "+title.Markdown(caution)+".")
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
