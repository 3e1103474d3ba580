// Package casefile finds cases in a folder, under any of the usual naming schemes, and changes them all at once.
package casefile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// Case is an input and its expected output.
type Case struct {
	Name   string // its path from the folder, with slashes and no extension
	Input  string // the input file
	Answer string // the expected file; "" when there is none
	Hidden bool
	Group  string // the folder directly below the hidden one, if any
}

// Set is the cases in a folder.
type Set struct {
	Cases   []Case   // visible ones first, then in natural order
	Orphans []string // expected files with no input
}

// Hide makes the visible cases that isHidden picks hidden, and moves them among the other hidden ones.
func (s Set) Hide(isHidden func(Case) bool) {
	for i, c := range s.Cases {
		s.Cases[i].Hidden = c.Hidden || isHidden(c)
	}
	slices.SortFunc(s.Cases, compareCases)
}

// Find returns the cases anywhere under dir. A folder that does not exist holds none.
// It goes by names alone in marking cases as hidden; workspace.Problem.FindCases goes by the files too.
func Find(dir string) (Set, error) {
	if _, err := os.Lstat(commitFolder(dir)); err == nil { // a Store is under way, or was interrupted
		unlock, err := lockAndRecover(dir)
		if err != nil {
			return Set{}, err
		}
		unlock()
	}
	return find(dir)
}

func find(dir string) (Set, error) {
	if !exists(dir) {
		return Set{}, nil
	}
	files, err := listFiles(dir)
	if err != nil {
		return Set{}, err
	}
	return Among(dir, files)
}

// AnswerBeside returns the expected file that goes with one input file, or "".
func AnswerBeside(input string) (string, error) {
	dir := filepath.Dir(input)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", unreadable(dir, err)
	}
	name := NameOf(input)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && NameOf(entry.Name()) == name {
			files = append(files, entry.Name())
		}
	}
	set, err := Among(dir, files)
	if i := slices.IndexFunc(set.Cases, func(c Case) bool { return c.Input == filepath.Clean(input) }); i >= 0 {
		return set.Cases[i].Answer, nil
	}
	return "", err
}

// NameOf returns the name of the case that a file belongs to, judging by its name alone: "1" for "tests/1.in".
func NameOf(file string) string {
	base := filepath.Base(file)
	if name, role := byFileName(base); role != other {
		return name
	}
	return cmp.Or(strings.TrimSuffix(base, filepath.Ext(base)), strings.TrimLeft(base, "."))
}

// IsAnswer reports whether a file's name marks it as an expected output.
func IsAnswer(file string) bool {
	_, role := byFileName(filepath.Base(file))
	return role == answer
}

// Among returns the cases among files, which are slash-separated paths from dir. Unlike Find, it changes nothing there.
func Among(dir string, files []string) (Set, error) {
	inputs, answers := map[string]string{}, map[string]string{}
	namer := newNamer(files)
	for _, file := range files {
		name, role := namer.classify(file)
		path := filepath.Join(dir, filepath.FromSlash(file))
		switch {
		case role == input && inputs[name] != "":
			return Set{}, fmt.Errorf("%s and %s are both the input of case %q; rename or remove one", inputs[name], path, name)
		case role == input:
			inputs[name] = path
		case role == answer && answers[name] != "":
			if err := checkSameAnswer(answers[name], path); err != nil {
				return Set{}, err
			}
		case role == answer:
			answers[name] = path
		}
	}

	var set Set
	for name, path := range inputs {
		hidden, group := HiddenGroup(name)
		set.Cases = append(set.Cases, Case{Name: name, Input: path, Answer: answers[name], Hidden: hidden, Group: group})
		delete(answers, name)
	}
	slices.SortFunc(set.Cases, compareCases)
	set.Orphans = slices.Sorted(maps.Values(answers))
	return set, nil
}

// checkSameAnswer fails unless two expected files for one case, such as 1.out and 1.ans, hold the same text.
func checkSameAnswer(first, second string) error {
	same, err := sameContent(File(first), File(second), false)
	if err == nil && !same {
		err = fmt.Errorf("%s and %s are different answers to the same case; remove the wrong one", first, second)
	}
	return err
}

// HiddenGroup says whether a case of this name is hidden, and in which group: "hidden/small/1" is hidden, in group "small".
func HiddenGroup(name string) (hidden bool, group string) {
	parts := strings.Split(name, "/")
	folders := parts[:len(parts)-1]
	i := slices.IndexFunc(folders, IsHiddenFolder)
	if i >= 0 && i+1 < len(folders) {
		return true, folders[i+1]
	}
	return i >= 0, ""
}

// GroupOf returns the group of a case of this name, or "".
func GroupOf(name string) string {
	_, group := HiddenGroup(name)
	return group
}

// NameInGroup returns a name for an input that is no case yet, from which GroupOf gives the group. For no group it is "".
func NameInGroup(group string) string {
	if group == "" {
		return ""
	}
	return PlanFolder + "/" + group + "/new"
}

// IsHiddenFolder reports whether a folder of this name holds hidden cases.
func IsHiddenFolder(name string) bool {
	return strings.EqualFold(name, "hidden") || strings.EqualFold(name, "secret")
}

// Samples returns the visible cases whose names mark them as samples, or all visible ones if none does.
func Samples(cases []Case) []Case {
	visible := slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return c.Hidden })
	marked := slices.DeleteFunc(slices.Clone(visible), func(c Case) bool {
		name := strings.ToLower(c.Name)
		return !strings.HasPrefix(name, "sample") && !strings.HasPrefix(name, "example")
	})
	if len(marked) == 0 {
		return visible
	}
	return marked
}

func compareCases(a, b Case) int {
	switch {
	case a.Hidden == b.Hidden:
		return CompareNatural(a.Name, b.Name)
	case a.Hidden:
		return 1
	}
	return -1
}

func unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w; check that it exists and that you may read it", path, fspath.Cause(err))
}
