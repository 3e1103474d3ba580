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
	"strconv"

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
