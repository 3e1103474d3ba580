package report

import (
	"iter"
	"slices"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

// Results is what the JSON document and the report files are made from.
type Results struct {
	Command string // test, grade or verify
	OK      bool   // the exit status is 0
	Runs    []verdict.Run
	Checks  []verify.Check // only from verify
	// Only grade has these, and only when it grades by student.
	Problems []string
	Students []grade.Student
}

// Verified returns the Results of `judge verify`.
func Verified(checks []verify.Check) Results {
	results := Results{Checks: checks}
	for _, c := range checks {
		if c.Run != nil {
			results.Runs = append(results.Runs, *c.Run)
		}
	}
	return results
}

func (r Results) isByStudent() bool { return r.Problems != nil }

// An entry is a run, or a student's mark on one problem, or both.
type entry struct {
	grade.Mark                // its Run is nil only by student
	student    *grade.Student // nil unless by student
}

// entries yields the runs, problem by problem. By student, it also yields the marks for which nothing was judged.
func (r Results) entries() iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for i := 0; !r.isByStudent() && i < len(r.Runs); i++ {
			if !yield(entry{Mark: grade.Mark{Problem: r.Runs[i].Problem, Run: &r.Runs[i]}}) {
				return
			}
		}
		for problem := range r.Problems {
			for i := range r.Students {
				if !yield(entry{r.Students[i].Marks[problem], &r.Students[i]}) {
					return
				}
			}
		}
	}
}

// modelRun returns the first run of a problem that lists its cases and groups, or else the zero Run.
// One that never reached a judge has neither.
func modelRun(runs []verdict.Run, problem string) verdict.Run {
	if i := slices.IndexFunc(runs, func(run verdict.Run) bool { return run.Problem == problem && len(run.Cases)+len(run.Groups) > 0 }); i >= 0 {
		return runs[i]
	}
	return verdict.Run{}
}

// earned has a cell for each of so many groups, with the run's points in it. A run that has no groups leaves them empty.
func earned(run verdict.Run, groups int) []string {
	cells := make([]string, groups)
	for i, group := range run.Groups[:min(groups, len(run.Groups))] {
		cells[i] = decimal(group.Earned)
	}
	return cells
}
