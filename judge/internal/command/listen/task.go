package listen

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/problem/workspace"
)

const (
	maxSamples    = 1000
	maxLinkLength = 2000
	// The slug of a title like "A. Арбуз" is only "a". Below this length, the link gives a better name.
	minNonLatinSlug = 5
)

// Task is one problem, as the extension describes it.
type Task struct {
	Name        string
	Group       string // the judge and the contest
	URL         string
	Interactive bool
	TimeLimit   float64 // milliseconds
	MemoryLimit float64 // megabytes
	Tests       []Sample
	Input       Stream
	Output      Stream
	Batch       Batch
}

// Sample is a case from the statement.
type Sample struct{ Input, Output string }

// Batch is the same for all the problems that one click sends, such as those of a contest.
type Batch struct {
	ID   string
	Size int
}

func parseTask(body []byte) (Task, error) {
	var task Task
	switch err := json.Unmarshal(body, &task); {
	case err != nil:
		return task, fmt.Errorf("its body is not Competitive Companion's JSON: %w", err)
	case task.Name == "" && task.URL == "" && len(task.Tests) == 0:
		return task, errors.New("its body has no name, url or tests")
	case len(task.Tests) > maxSamples:
		return task, fmt.Errorf("it has more than %d samples; add so many with `judge add`", maxSamples)
	}
	return task, nil
}

// link returns the problem's web address, safe to put between < and >, or "".
func (t Task) link() string {
	u, err := url.Parse(t.URL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || len(t.URL) > maxLinkLength {
		return ""
	}
	u.User = nil
	return strings.NewReplacer("<", "%3C", ">", "%3E", " ", "%20").Replace(u.String())
}

// folderName returns the name that the problem gets, unless another problem has it.
func (t Task) folderName() string {
	slug := title.Slug(t.Name)
	nonLatin := strings.ContainsFunc(t.Name, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
	if slug == "" || nonLatin && len(slug) < minNonLatinSlug {
		return cmp.Or(t.slugOfLink(), slug, "problem")
	}
	return slug
}

// slugOfLink makes a name from the last part of the link's path and the earlier parts that have a digit:
// /problemset/problem/4/A gives "4-a". It skips a part that the last one repeats, as in /abc100/tasks/abc100_b.
func (t Task) slugOfLink() string {
	u, err := url.Parse(t.link())
	if err != nil {
		return ""
	}
	parts := strings.Split(strings.Trim(u.Path, "/"), "/")
	last := parts[len(parts)-1]
	numbered := slices.DeleteFunc(parts, func(part string) bool {
		return !strings.ContainsFunc(part, unicode.IsDigit) || strings.HasPrefix(last, part)
	})
	return title.Slug(strings.Join(append(numbered, last), " "))
}

// settings returns the problem's settings, and a note for each limit that had to be assumed.
func (t Task) settings() (s workspace.Settings, notes []string) {
	s = workspace.DefaultSettings()
	s.Title, s.Check = title.Line(t.Name), t.rules()
	s.InputFile, s.OutputFile = t.files()
	if limit, err := workspace.Seconds(t.TimeLimit / 1000); err == nil {
		s.TimeLimit = limit
	} else {
		notes = append(notes, "no usable time limit came with it, so it has the default")
	}
	if limit, err := workspace.MiB(t.MemoryLimit); err == nil {
		s.MemoryLimit = limit
	} else {
		notes = append(notes, "no usable memory limit came with it, so it has the default")
	}
	return s, notes
}

// caveats lists what the user must know before judging the samples here, such as how that differs from the online judge.
func (t Task) caveats() []string {
	var notes []string
	if t.Interactive {
		notes = append(notes, "it is interactive: the samples are one possible dialogue, so a right solution may fail them; set interactor in problem.toml to judge it properly")
	}
	notes = append(notes, t.fileNotes()...)
	if len(t.Tests) == 0 {
		notes = append(notes, "no samples came with it; add some with `judge add`")
	}
	return notes
}
