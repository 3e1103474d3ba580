// Package pack holds what the readers of the package formats share. A "package" here is a problem as another
// tool stores it. Tree lists a package's files, and Plan says what to make from them.
// Nothing here writes to disk.
package pack

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// originalFolder holds the files of an imported problem that the judge does not use, under their paths in the package.
const originalFolder = "original"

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
	Timing *Timing
	// ValidatorLacksArgs is set when the package gives its validator arguments, which the judge cannot pass.
	ValidatorLacksArgs bool

	languages *language.Table
}

// Timing says how to derive a time limit: multiply the time of the slowest accepted run by Multiplier,
// and round it up to a multiple of Resolution.
type Timing struct {
	Multiplier float64
	Resolution time.Duration
}

// NewPlan starts a plan. Only programs in one of the languages can be run.
func NewPlan(tree *Tree, languages *language.Table) *Plan {
	p := &Plan{Tree: tree, Settings: workspace.DefaultSettings(), Contents: map[string]casefile.Data{}, languages: languages}
	p.Expect = map[string][]verdict.Verdict{}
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

// Copy plans to copy a file or folder of the package, if it exists, to a path in the problem's folder.
// It is for files that the judge will not build.
func (p *Plan) Copy(from, to string) {
	for _, file := range p.Files(from) {
		target := path.Join(to, strings.TrimPrefix(file, from))
		if path.Ext(target) == ".go" {
			target += ".txt" // or `go build ./...` would take it for a package
			p.Note("%s is kept as %s", file, target)
		}
		data := p.Use(file)
		if other := p.Contents[target]; !other.Missing() && other.Path != data.Path {
			target = path.Join(originalFolder, path.Dir(file), path.Base(target))
			p.Note("%s is kept as %s, since another file has its place", file, target)
		}
		p.Contents[target] = data
	}
}

// KeepAsOriginal copies a file or folder that the judge will not use into original/, and returns its new path.
func (p *Plan) KeepAsOriginal(name string) string {
	target := path.Join(originalFolder, name)
	p.Copy(name, target)
	return target
}

// UnusedName returns the first of name, name-2, name-3 and so on that is not taken.
func UnusedName(name string, taken func(string) bool) string {
	unused := name
	for n := 2; taken(unused); n++ {
		unused = fmt.Sprintf("%s-%d", name, n)
	}
	return unused
}

// NameSet holds the names that are taken in one folder. It ignores letter case, as some file systems do.
type NameSet map[string]bool

// Add takes the UnusedName for name, and returns it.
func (s NameSet) Add(name string) string {
	name = UnusedName(name, func(name string) bool { return s[strings.ToLower(name)] })
	s[strings.ToLower(name)] = true
	return name
}
