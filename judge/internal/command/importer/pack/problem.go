// Package pack holds what the readers of package formats share: the package's
// files, and the problem that is planned from them. It writes nothing.
package pack

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// The folders of an imported problem, besides those that every problem has.
const (
	StatementFolder = "statement"
	originalFolder  = "original" // files that the judge does not use, under their paths in the package
)

const maxListed = 4

// Problem is the plan of an imported problem.
type Problem struct {
	*Tree
	workspace.Settings
	Format    string // with its article: "a Polygon package"
	Cases     []casefile.Entry
	Placed    map[string]casefile.Data // by path from the problem's folder
	Solutions []Solution
	Notes     []string // what was assumed, or could not be carried over

	// Timing is set when the time limit is to be derived from the solutions.
	Timing *Timing
	// ValidatorLacksArgs is set when the package gives its validator arguments, which it will not get.
	ValidatorLacksArgs bool

	isSource func(name string) bool
}

// Timing is the rule for a time limit: the slowest accepted run, multiplied and rounded up.
type Timing struct {
	Multiplier float64
	Resolution time.Duration
}

// NewProblem starts a plan. isSource tells the files in a language that the judge has.
func NewProblem(tree *Tree, isSource func(name string) bool) *Problem {
	p := &Problem{Tree: tree, Settings: workspace.DefaultSettings(), Placed: map[string]casefile.Data{}, isSource: isSource}
	p.Expect = map[string][]verdict.Verdict{}
	return p
}

// Note tells the user something, once.
func (p *Problem) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// AddCase takes a case from two of the package's files. The answer need not exist.
func (p *Problem) AddCase(name, input, answer string) {
	p.Cases = append(p.Cases, casefile.Entry{Name: name, Input: p.Take(input), Answer: p.Take(answer)})
}

// Keep carries over a file or folder that is no program.
func (p *Problem) Keep(from, to string) {
	for _, file := range p.Files(from) {
		target := path.Join(to, strings.TrimPrefix(file, from))
		if path.Ext(target) == ".go" {
			target += ".txt" // or `go build ./...` would take it for a package
			p.Note("%s is kept as %s", file, target)
		}
		data := p.Take(file)
		if other := p.Placed[target]; !other.Missing() && other.Path != data.Path {
			target = path.Join(originalFolder, path.Dir(file), path.Base(target))
			p.Note("%s is kept as %s, since another file has its place", file, target)
		}
		p.Placed[target] = data
	}
}

// SetAside keeps a file or folder that the judge will not use, and returns where.
func (p *Problem) SetAside(name string) string {
	target := path.Join(originalFolder, name)
	p.Keep(name, target)
	return target
}

// Some lists the first few names, and counts the rest.
func Some(names []string) string {
	if len(names) <= maxListed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
}

// Free returns name, with a number after it if that is needed for it not to be taken.
func Free(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	return free
}
