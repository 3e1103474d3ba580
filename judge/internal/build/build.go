// Package build turns a source file or folder into a Program that can be run.
package build

import (
	"context"
	"errors"

	"cpjudge/judge/internal/proc"
)

// Languages is the table of languages.
type Languages struct{}

// LoadLanguages returns the built-in table, changed by the file at path if there is one.
func LoadLanguages(path string) (*Languages, error) { return &Languages{}, nil }

// Knows reports whether filename has a source extension.
func (l *Languages) Knows(filename string) bool {
	return len(filename) > 3 && filename[len(filename)-3:] == ".go"
}

// Options configure a Builder.
type Options struct {
	CacheDir  string
	Languages *Languages
	Isolate   bool
	Hide      []string
	IsCase    func(absPath string) bool
}

// Builder builds programs. It is safe for concurrent use.
type Builder struct{}

// New returns a Builder.
func New(Options) *Builder { return &Builder{} }

// Source is what to build.
type Source struct {
	Path    string
	Alone   bool
	Include []string
}

// CompileError is a build that failed by the submission's own fault.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return e.Output }

// Build builds src.
func (b *Builder) Build(context.Context, Source) (*Program, error) { return nil, errors.ErrUnsupported }

// Files lists the user's files that the build of src depends on.
func (b *Builder) Files(Source) ([]string, error) { return nil, errors.ErrUnsupported }

// Toolchain is the state of one language's tools on this machine.
type Toolchain struct {
	Language, Version string
	Err               error
}

// Toolchains reports on every language.
func (b *Builder) Toolchains(context.Context) []Toolchain { return nil }

// Program is something that can be run.
type Program struct {
	Key        string
	Language   string
	TimeFactor float64
	Read       []string
	Trusted    bool
	args       []string
}

// Command returns the command that runs p under memoryLimit bytes.
func (p *Program) Command(memoryLimit int64, args ...string) proc.Command {
	return proc.Command{Args: p.args, InheritEnv: true}
}

// OutOfMemory reports whether p died because its runtime ran out of heap or stack.
func (p *Program) OutOfMemory(o proc.Outcome) bool { return false }

// Localize rewrites the paths in p's stderr to the user's own.
func (p *Program) Localize(stderr string) string { return stderr }

// Shell returns the user's own shell command as a Program.
func Shell(command string) (*Program, error) {
	return &Program{Trusted: true, TimeFactor: 1, args: []string{"/bin/sh", "-c", command}}, nil
}
