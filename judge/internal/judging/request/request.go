// Package request describes a unit of judging as plain data, which can be encoded and judged anywhere.
//
// A Request says all that decides a submission's result: its sources, the cases, the limits and
// the problem's tools. It holds no command and no callback, and a path of the machine that made it only for messages.
// A file's content is named by its Digest, and the Host that judges the request finds it in its Store.
//
//	r, files, err := request.For(ctx, problem, explain)
//	r.Submission = files.AddProgram(name, source)
//	run := request.Host{Harness: problem.Harness, Store: files}.Judge(ctx, r)
//
// Another machine gets the request as JSON, and the files that it lacks from Local.Open:
//
//	r, err := request.Decode(data)
//	held, err := cache.Hold(ctx, r, fetch)
//	defer held.Release()
//	run := request.Host{Harness: h, Store: held}.Judge(ctx, r)
package request

import (
	"errors"
	"slices"
	"strconv"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/runner"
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

// programs lists those that judging r may build.
func (r Request) programs() []*Program {
	if r.Submission.Failure != nil {
		return nil
	}
	programs := []*Program{&r.Submission, r.Checker, r.Interactor}
	if r.Explain {
		programs = append(programs, r.Reference, r.Oracle)
	}
	return slices.DeleteFunc(programs, func(p *Program) bool { return p == nil || p.Failure != nil })
}

// Languages names, in order, the languages that a Host must have to give the right result.
func (r Request) Languages() []string {
	var names []string
	for _, program := range r.programs() {
		names = append(names, program.Language)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Digests lists, once each, the files that a Store must have for r.
func (r Request) Digests() []Digest {
	var digests []Digest
	for _, c := range r.Cases {
		digests = append(digests, c.Input)
		if c.Answer != "" {
			digests = append(digests, c.Answer)
		}
	}
	for _, program := range r.programs() {
		for _, file := range program.Files {
			digests = append(digests, file.Content)
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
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
	Name     Name
	ShownAs  Name   // what messages call Path
	Language string // as the sender's table names it; "" with a Failure
	Path     Name   // the file or folder to build
	Include  []Include
	Alone    bool
	Files    []File
	Folders  []Name // those that must exist even if they hold none of Files
	Withheld []Name // a sentence on each file that the program refers to, but may not have
	// Failure is set, and of the rest only the names and Alone, if the source cannot be sent.
	Failure *Failure
}

// Include is one more folder that a Program may refer to, and in which it finds headers.
type Include struct{ Path, ShownAs Name }

// Failure is the error from reading a Program, which another machine gives in place of building it.
// The machine that has the source builds it all the same, since its compiler has the last word.
type Failure struct {
	Message  Name
	OwnFault bool // the verdict is CE, and not JE
}

func (f Failure) err() error {
	if f.OwnFault {
		return &build.CompileError{Output: string(f.Message)}
	}
	return errors.New(string(f.Message))
}

// File is one file of a Program.
type File struct {
	Path    Name
	Content Digest
}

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
