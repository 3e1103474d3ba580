package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/base/text"
)

const maxListedFits = 16

// resolve returns the name of the problem that the user means by a name, the path of a folder, or the start of a name.
func (w *Workspace) resolve(name string) (string, error) {
	if w.Has(name) {
		return name, nil
	}
	path, _ := filepath.Abs(name)
	// A folder further down holds one solution or some of the cases, so it does not name the problem.
	if byPath, below := locate(w.Root, path); len(below) == 0 && w.Has(byPath) {
		return byPath, nil
	}
	// A name that has cases is a whole name, and must not lead to another problem.
	if cases := filepath.Join(w.CasesDir(), name); CheckName(name) == nil && fspath.IsDir(cases) {
		return "", fmt.Errorf("unknown problem %q, though %s exists; make it with `judge new %s`", name, cases, name)
	}
	names, err := w.Names()
	if err != nil {
		return "", err
	}
	switch fits := Fitting(name, names); len(fits) {
	case 0:
		return "", w.unknown(name, names)
	case 1:
		return fits[0], nil
	default:
		return "", fmt.Errorf("%q is the start of several problems: %s; give more of the name", name, text.ListFew(fits, maxListedFits))
	}
}

// Fitting returns the names that begin with start. Letter case is ignored only if none does otherwise,
// so that the C of a contest's page finds c-white-and-black.
func Fitting(start string, names []string) []string {
	if start == "" {
		return nil
	}
	for _, fits := range []func(name string) bool{
		func(name string) bool { return strings.HasPrefix(name, start) },
		func(name string) bool { return strings.EqualFold(name, start) },
		func(name string) bool { return strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) },
	} {
		if found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !fits(name) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// unknown returns the error for a name that fits none of the problems, with the likeliest remedy.
func (w *Workspace) unknown(name string, names []string) error {
	switch _, statErr := os.Stat(name); {
	case len(names) == 0:
		return fmt.Errorf("unknown problem %q: %s is empty; make it with `judge new NAME`", name, w.ProblemsDir())
	case statErr == nil:
		return fmt.Errorf("%q is a path, not a problem; the problem comes first, and a program after -s; %s", name, suggest.Remedy(name, names))
	}
	return fmt.Errorf("unknown problem %q; %s", name, suggest.Remedy(name, names))
}
