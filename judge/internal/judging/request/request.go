// Package request describes a unit of judging as plain data, which can be encoded and judged anywhere.
//
// A Request says all that decides a submission's result: its sources, the cases, the limits and
// the problem's tools. It holds no path of the machine that made it, no command and no callback.
// A file's content is named by its Digest, and the Host that judges the request finds it in its Store.
//
//	r, files, err := request.For(ctx, problem, explain)
//	r.Submission, err = files.AddProgram(name, source)
//	run := request.Host{Harness: problem.Harness, Store: files}.Judge(ctx, r)
package request

import (
	"cmp"
	"context"
	"strconv"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// Request is one submission to judge on one problem. It is encoded with encoding/json.
type Request struct {
	Problem    Name
	Submission Program
	Cases      []Case
	Groups     []verdict.Group
	Terms      runner.Terms
	Checker    *Program
	Interactor *Program
	Disclosure verdict.Disclosure

	// Explain asks for the first failure to be traced to its sub-case. The fields below serve only that.
	Explain           bool
	Format            []byte // the text of format.txt
	Reference, Oracle *Program
}

// Case is a casefile.Case with digests in place of paths.
type Case struct {
	Name, Group Name
	Hidden      bool
	Input       Digest
	Answer      Digest // "" if there is no expected file
}

// Program is a build.Source with the files that its build reads.
// Its paths use slashes, and start from a folder that holds all of them.
type Program struct {
	Name    Name
	Path    Name   // the file or folder to build
	Include []Name // more folders of headers
	Alone   bool
	Files   []File
}

// File is one file of a Program.
type File struct {
	Path    Name
	Content Digest
}

// Digest is the SHA-256 of a file's content, in hexadecimal.
type Digest string

// Name is text that comes from the name of a file. Such a name may be any
// bytes, while JSON holds only UTF-8, so it is encoded as a quoted Go string.
type Name string

// MarshalText implements encoding.TextMarshaler.
func (n Name) MarshalText() ([]byte, error) { return strconv.AppendQuote(nil, string(n)), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *Name) UnmarshalText(text []byte) error {
	name, err := strconv.Unquote(string(text))
	*n = Name(name)
	return err
}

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
	Workers int // how many cases of one request run at once; 0 means as many as the Harness has jobs
	Hooks   harness.Hooks
}

// Judge judges a request. Whatever goes wrong is in the result, as CE or JE.
func (h Host) Judge(ctx context.Context, r Request) verdict.Run {
	problem, problemErr := h.open(ctx, r)
	source, sourceErr := h.Store.Source(ctx, r.Submission)
	if err := cmp.Or(problemErr, sourceErr); err != nil {
		return verdict.Run{Problem: string(r.Problem), Submission: string(r.Submission.Name), Verdict: verdict.JE, Message: err.Error()}
	}
	submission := harness.Submission{Name: string(r.Submission.Name), Source: source}
	return problem.Judge(ctx, submission, harness.Plan{Workers: h.Workers, Explain: r.Explain}, h.Hooks)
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
