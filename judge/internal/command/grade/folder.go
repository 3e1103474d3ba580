package grade

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/command/grade/roster"
	"cpjudge/judge/internal/problem/casefile"
)

// gradeFolder judges each file or folder in dir as one submission to the session's only problem.
func (s *session) gradeFolder(ctx context.Context, dir string) (Result, error) {
	names, err := submissionsIn(dir, s.isOutput)
	if err != nil {
		return Result{}, err
	}
	if kind := roster.Suspect(dir, s.rosterOptions()); kind != "" {
		s.harness.Warn(fmt.Sprintf("%s looks like %s, but each entry is judged as one submission; add --from %s to grade by student", dir, kind.Description(), kind))
	}
	tasks := make([]task, len(names))
	for i, name := range names {
		tasks[i] = task{problem: s.problems[0], name: name, source: build.Source{Path: filepath.Join(dir, name), Alone: true}}
	}
	runs, err := s.judge(ctx, tasks)
	return Result{Runs: runs}, err
}

// isOutput reports whether a file among the submissions is one of the judge's reports.
func (s *session) isOutput(path string) bool {
	return !s.harness.Languages.Knows(path) && s.options.IsOutput(path)
}

// submissionsIn names the files and folders in dir, in natural order, except those that skip picks.
// It opens none of them: one that cannot be built gets its verdict like any other.
func submissionsIn(dir string, skip func(path string) bool) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the submissions in %s: %w; give a folder with a file or a folder for each", dir, fspath.Cause(err))
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !fspath.IgnoredAmongSources(name) && !skip(filepath.Join(dir, name)) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no submissions in %s; put a file or a folder there for each", dir)
	}
	slices.SortFunc(names, casefile.CompareNatural)
	return names, nil
}
