package cli

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
)

// errNoMatch is wrapped by the error for a problem whose cases are all filtered out.
var errNoMatch = errors.New("no case matches")

// caseFilter holds the flags that choose among a problem's cases.
type caseFilter struct {
	sample bool
	globs  []string
}

func (f *caseFilter) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.sample, "sample", false, "judge only the samples")
	cmd.Flags().Func("case", "judge only the cases whose name, last part or folder matches `GLOB`; repeatable", func(glob string) error {
		if !doublestar.ValidatePattern(glob) {
			return errors.New(`not a valid pattern; close its brackets, or put \ before them`)
		}
		f.globs = append(f.globs, glob)
		return nil
	})
}

func (f *caseFilter) choose(problem *harness.Problem) ([]casefile.Case, error) {
	cases := problem.Cases
	if len(cases) == 0 {
		return nil, problem.NoCases()
	}
	if f.sample {
		if cases = casefile.Samples(cases); len(cases) == 0 {
			return nil, fmt.Errorf("%w --sample in %s: all its cases are hidden", errNoMatch, problem.Name)
		}
	}
	if len(f.globs) > 0 {
		example := cases[0].Name
		cases = slices.DeleteFunc(slices.Clone(cases), func(c casefile.Case) bool {
			return !slices.ContainsFunc(f.globs, func(glob string) bool { return matches(glob, c.Name) })
		})
		if len(cases) == 0 {
			return nil, fmt.Errorf("%w --case %s in %s, whose cases have names like %s", errNoMatch, strings.Join(f.globs, ", "), problem.Name, example)
		}
	}
	return cases, nil
}

func matches(glob, name string) bool {
	glob = strings.TrimSuffix(glob, "/")
	return glob == name || doublestar.MatchUnvalidated(glob, path.Base(name)) || doublestar.MatchUnvalidated(glob+"/**", name)
}
