package test

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
)

// errNoMatch is wrapped by the error for a problem whose cases are all filtered out.
var errNoMatch = errors.New("no case matches")

// Filter chooses among a problem's cases. The zero Filter chooses all of them.
type Filter struct {
	Samples bool
	globs   []string
}

// AddGlob chooses the cases whose name, last part or folder matches glob, besides those of earlier globs.
func (f *Filter) AddGlob(glob string) error {
	if !doublestar.ValidatePattern(glob) {
		return errors.New(`not a valid pattern; close its brackets, or put \ before them`)
	}
	f.globs = append(f.globs, glob)
	return nil
}

func (f *Filter) choose(problem *harness.Problem) ([]casefile.Case, error) {
	cases := problem.Cases
	if len(cases) == 0 {
		return nil, problem.Stored.NoCases()
	}
	if f.Samples {
		cases = casefile.Samples(cases)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%w --sample in %s: all its cases are hidden", errNoMatch, problem.Name)
	}
	matching := slices.DeleteFunc(slices.Clone(cases), func(c casefile.Case) bool { return !f.matches(c.Name) })
	if len(matching) == 0 {
		return nil, fmt.Errorf("%w --case %s in %s, whose cases have names like %s", errNoMatch, strings.Join(f.globs, ", "), problem.Name, cases[0].Name)
	}
	return matching, nil
}

func (f *Filter) matches(name string) bool {
	return len(f.globs) == 0 || slices.ContainsFunc(f.globs, func(glob string) bool {
		glob = strings.TrimSuffix(glob, "/")
		return glob == name || doublestar.MatchUnvalidated(glob, path.Base(name)) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}
