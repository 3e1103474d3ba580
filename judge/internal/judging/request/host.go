package request

import (
	"cmp"
	"context"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// A Store has, on this machine, the files that requests name.
type Store interface {
	// Case returns the paths of a case's files. answer is "" if the case has none.
	Case(context.Context, Case) (input, answer string, err error)
	// Source returns a source from which the program can be built.
	Source(context.Context, Program) (build.Source, error)
}

// Host is the machine that judges requests. It supplies all that they leave out, such as toolchains and isolation.
type Host struct {
	Harness *harness.Harness
	Store   Store
	Hooks   harness.Hooks
}

// Judge judges a request on one job, since the caller has other requests for the rest.
// Whatever goes wrong is in the result, as CE or JE. Its evidence is cut to a bounded size.
func (h Host) Judge(ctx context.Context, r Request) verdict.Run {
	ctx, releaseBuilds := context.WithCancel(ctx)
	defer releaseBuilds()
	problem, problemErr := h.open(ctx, r)
	source, sourceErr := h.Store.Source(ctx, r.Submission)
	if err := cmp.Or(problemErr, sourceErr); err != nil {
		return r.Failed(err.Error())
	}
	if source.Received != nil {
		h.Harness.Refresh()
	}
	submission := harness.Submission{Name: string(r.Submission.Name), Source: source}
	run := problem.Judge(ctx, submission, harness.Plan{Workers: 1, Explain: r.Explain}, h.Hooks)
	trimEvidence(run.Cases)
	return run
}

// open turns the problem in a request back into one whose files are on this machine.
func (h Host) open(ctx context.Context, r Request) (*harness.Problem, error) {
	locate := func(program *Program) *harness.OwnProgram {
		if program == nil {
			return nil
		}
		source, err := h.Store.Source(ctx, *program)
		return &harness.OwnProgram{Name: string(program.Name), Source: source, Missing: err}
	}
	p := &harness.Problem{
		Name: string(r.Problem), Terms: r.Terms, Groups: r.Groups, Disclosure: r.Disclosure, Harness: h.Harness,
		Own: harness.OwnPrograms{Checker: locate(r.Checker), Interactor: locate(r.Interactor), Reference: locate(r.Reference), Oracle: locate(r.Oracle)},
	}
	for _, c := range r.Cases {
		input, answer, err := h.Store.Case(ctx, c)
		if err != nil {
			return nil, err
		}
		p.Cases = append(p.Cases, casefile.Case{Name: string(c.Name), Group: string(c.Group), Hidden: c.Hidden, Input: input, Answer: answer})
	}
	var err error
	if r.Format != nil {
		p.Format, err = format.Parse(workspace.FormatFile, r.Format)
	}
	return p, err
}
