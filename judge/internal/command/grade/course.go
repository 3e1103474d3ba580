package grade

import (
	"context"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/grade/roster"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// An attempt is one of a student's programs, on the problem with this index.
type attempt struct {
	program *roster.Program
	problem int
}

// gradeCourse gives each student in a download a mark for each problem. It copies their programs into the folder copies.
func (s *session) gradeCourse(ctx context.Context, source, copies string) (Result, error) {
	options := s.rosterOptions()
	for i, name := range options.Problems {
		if slices.Contains(options.Problems[:i], name) {
			return Result{}, fmt.Errorf("the problem %s is named twice; name each problem once", name)
		}
	}
	class, err := roster.Read(ctx, source, copies, options)
	if err != nil {
		return Result{}, err
	}
	if len(class.Strays) > 0 {
		s.harness.Warn(fmt.Sprintf("%s is read as %s, so these belong to no student and are not graded: %s",
			source, class.Kind.Description(), text.Escape(text.ListFew(class.Strays, 10))))
	}
	if err := s.matchBySamples(ctx, class.Students); err != nil {
		return Result{}, err
	}

	var attempts []attempt
	for problem := range s.problems {
		for _, student := range class.Students {
			if program := student.Matches[problem].Program; program != nil {
				attempts = append(attempts, attempt{program, problem})
			}
		}
	}
	runs, err := s.judgeAttempts(ctx, attempts, false)
	if err != nil {
		return Result{}, err
	}
	runOf := make(map[attempt]*verdict.Run, len(runs))
	for i, a := range attempts {
		runOf[a] = &runs[i]
	}
	result := Result{Runs: runs, Problems: options.Problems}
	for _, student := range class.Students {
		result.Students = append(result.Students, gradebookRow(student, options.Problems, runOf))
	}
	return result, nil
}

func gradebookRow(student *roster.Student, problems []string, runOf map[attempt]*verdict.Run) Student {
	row := Student{Name: student.Name, ID: student.ID, Late: student.Late, Notes: student.Notes}
	for i, match := range student.Matches {
		mark := Mark{Problem: problems[i], InDoubt: match.InDoubt, Note: match.Note}
		if match.Program != nil {
			mark.File, mark.Run = match.Program.Name, runOf[attempt{match.Program, i}]
		}
		row.Marks = append(row.Marks, mark)
	}
	return row
}

func (s *session) rosterOptions() roster.Options {
	options := roster.Options{Kind: s.options.From, Languages: s.harness.Languages, IsOutput: s.isOutput}
	for _, p := range s.problems {
		options.Problems = append(options.Problems, p.Name)
	}
	if w := s.harness.Workspace; w != nil {
		options.OtherProblems, _ = w.Names() // the problems have just been found in the same folder
	}
	return options
}

// matchBySamples settles what the names of the files left open.
func (s *session) matchBySamples(ctx context.Context, students []*roster.Student) error {
	var attempts []attempt
	for problem, p := range s.problems {
		if !p.hasSamples() {
			continue
		}
		for _, student := range students {
			for _, program := range student.Candidates(problem) {
				attempts = append(attempts, attempt{program, problem})
			}
		}
	}
	if len(attempts) > 0 {
		s.options.Log.Note("some files are named for no problem, so they are first tried on the samples")
	}
	runs, err := s.judgeAttempts(ctx, attempts, true)
	if err != nil {
		return err
	}
	verdicts := make(map[attempt]verdict.Verdict, len(runs))
	for i, run := range runs {
		verdicts[attempts[i]] = run.Verdict
		if run.Verdict == verdict.JE {
			s.harness.Warn(fmt.Sprintf("cannot try a file on the samples of %s: %s", run.Problem, causeOfJE(run)))
		}
	}
	for _, student := range students {
		student.Settle(func(program *roster.Program, problem int) verdict.Verdict { return verdicts[attempt{program, problem}] })
	}
	return nil
}

func (p *problem) hasSamples() bool {
	return slices.ContainsFunc(p.Cases, func(c casefile.Case) bool { return !c.Hidden })
}

func causeOfJE(run verdict.Run) string {
	for _, c := range run.Cases {
		if c.Verdict == verdict.JE {
			return c.Name + ": " + c.Message()
		}
	}
	return run.Message
}

// judgeAttempts returns the run of each attempt, from the first of its program's builds that compiles.
// If none does, the run is that of the first.
func (s *session) judgeAttempts(ctx context.Context, attempts []attempt, samplesOnly bool) ([]verdict.Run, error) {
	runs := make([]verdict.Run, len(attempts))
	for round := 0; ; round++ {
		var tasks []task
		var places []int
		for i, a := range attempts {
			if round == 0 || runs[i].Verdict == verdict.CE && round < len(a.program.Builds) {
				t := task{problem: s.problems[a.problem], name: a.program.Path, source: a.program.Builds[round], samplesOnly: samplesOnly}
				tasks, places = append(tasks, t), append(places, i)
			}
		}
		if len(tasks) == 0 {
			return runs, nil
		}
		if round > 0 && !samplesOnly {
			s.options.Log.Note("some programs did not compile, so they are tried with another set of the student's files")
		}
		judged, err := s.judge(ctx, tasks)
		if err != nil {
			return nil, err
		}
		for i, run := range judged {
			if round == 0 || run.Verdict != verdict.CE {
				runs[places[i]] = run
			}
		}
	}
}
