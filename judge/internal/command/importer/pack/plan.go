// Package pack holds what the readers of the package formats share. A "package" here is a problem as another
// tool stores it. Tree lists a package's files, and Plan says what to make from them.
// Nothing here writes to disk.
package pack

import (
	"cmp"
	"fmt"
	"slices"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/timelimit"
)

// MaxListed is how many names of a list a message gives.
const MaxListed = 4

// Plan lists the settings, cases and files of the problem to be made. The reader of a package format fills it in.
type Plan struct {
	*Tree
	workspace.Settings
	Format    string // the kind of package, with its article: "a Polygon package"
	Cases     []casefile.Entry
	Contents  map[string]casefile.Data // the files to write, by their paths in the problem's folder
	Solutions []Solution
	Notes     []string // what was assumed, or could not be carried over
	Refusal   error    // why the package cannot be imported; see Refuse

	// Timing is set when the package states no time limit, so that one must be derived from the solutions.
	Timing *timelimit.Rule
	// ValidatorLacksArgs is set when the package gives its validator arguments, which the judge cannot pass.
	ValidatorLacksArgs bool

	// Languages are those in which the judge can run a program.
	Languages *language.Table
}

// NewPlan starts a plan.
func NewPlan(tree *Tree, languages *language.Table) *Plan {
	p := &Plan{Tree: tree, Settings: workspace.DefaultSettings(), Contents: map[string]casefile.Data{}, Languages: languages}
	p.Expect = map[string]workspace.Expectation{}
	return p
}

// Note adds a note for the user, unless the same one is there already.
func (p *Plan) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// Refuse records why the package cannot be imported. Only the first reason is kept, so a reader may carry on
// after a refusal, and check Refusal only where it needs what it has read to be sound.
func (p *Plan) Refuse(format string, args ...any) {
	if p.Refusal == nil {
		p.Refusal = fmt.Errorf(format, args...)
	}
}

// UseText is like Use, but returns the file's content. It refuses the package if the file cannot be read.
func (p *Plan) UseText(name string) string {
	p.Use(name)
	content, err := p.Read(name)
	p.Refusal = cmp.Or(p.Refusal, err)
	return string(content)
}

// AddCase adds a case that is made of two of the package's files. The answer need not exist.
func (p *Plan) AddCase(name, input, answer string) {
	p.Cases = append(p.Cases, casefile.Entry{Name: name, Input: p.Use(input), Answer: p.Use(answer)})
}
