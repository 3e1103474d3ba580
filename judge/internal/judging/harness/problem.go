package harness

import (
	"cmp"
	"errors"
	"os"
	"time"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// Problem is a problem that is ready to be judged. It is safe for concurrent use.
type Problem struct {
	Name       string
	Terms      runner.Terms // with the command line's overrides applied
	Groups     []verdict.Group
	Format     *format.Spec // nil without a format.txt
	Cases      []casefile.Case
	Own        OwnPrograms
	Disclosure verdict.Disclosure
	Harness    *Harness

	// Stored is the problem's folder in the workspace. It is nil for a problem that came in a request.
	Stored  *workspace.Problem
	Orphans []string // expected files with no input
	// WhereSource is how messages cite the constraints that are added to Format: by their flag, or their line in a plan.
	WhereSource string
}

// Overrides replace a problem's settings where they are not zero.
type Overrides struct {
	TimeLimit   time.Duration
	MemoryLimit int64
	Tolerance   *float64
	Check       check.Mode
	IgnoreCase  *bool
	// Checker and Generator are paths from the current folder, or else from the problem's.
	Checker, Generator string
}

// Find returns the problems that a command line means, and the Harness with which to open them.
func Find(query workspace.Query, options Options) (*Harness, []*workspace.Problem, error) {
	selection, err := query.Find()
	if err := cmp.Or(selection.Broken, err); err != nil {
		return nil, nil, err
	}
	if query.CasesDir != "" {
		options.Hide = append(options.Hide, query.CasesDir)
	}
	h, err := New(selection.Workspace, options)
	return h, selection.Problems, err
}

// OpenOne finds and opens a single problem: the one named, or the current one if name is "".
// casesDir is as in a workspace.Query. Its errors are like those of Open. It warns of a doubtful tolerance.
func OpenOne(name, casesDir string, options Options) (*Problem, error) {
	query := workspace.Query{Single: true, CasesDir: casesDir}
	if name != "" {
		query.Names = []string{name}
	}
	h, problems, err := Find(query, options)
	if err != nil {
		return nil, err
	}
	p, err := h.Open(problems[0])
	if p != nil {
		h.WarnAll(p.ToleranceWarnings())
	}
	return p, err
}

// FormatError is the error for a format.txt that cannot be read or parsed.
type FormatError struct{ error }

// Open reads all that judging needs of a problem. It builds nothing yet.
// With a FormatError it also returns the problem, as if that had no format.txt.
func (h *Harness) Open(stored *workspace.Problem) (*Problem, error) {
	p := &Problem{
		Name:        stored.Name,
		Terms:       h.options.Overrides.applyTo(stored.Settings),
		Groups:      stored.Groups,
		Own:         h.OwnPrograms(stored),
		Disclosure:  verdict.Disclosure{Reveal: h.options.Reveal},
		Stored:      stored,
		WhereSource: format.WhereFlag,
	}
	if h.options.Overrides.Checker != "" && stored.Protocol == protocol.Kattis && stored.Interactor != "" {
		return nil, errors.New(p.Name + ": under the kattis protocol the interactor gives the verdict; leave --checker out")
	}
	set, err := stored.Cases()
	if err != nil {
		return nil, err
	}
	p.Cases, p.Orphans = set.Cases, set.Orphans
	p.Harness = h.withHiddenPaths(h.linkedParts(stored, p.Cases), p.newIsCase(h.Workspace))
	if p.Terms.Polygon, err = p.polygonNames(); err != nil {
		return nil, err
	}

	source, err := stored.ReadFile(workspace.FormatFile)
	if source != nil {
		p.Format, err = format.Parse(stored.Path(workspace.FormatFile), source)
	}
	if err != nil && !errors.Is(err, format.ErrEmpty) {
		return p, FormatError{err}
	}
	h.WarnAbout(p.Format)
	return p, nil
}

// WarnAbout tells the user what in a format is allowed, but is likely a mistake. The format may be nil.
func (h *Harness) WarnAbout(spec *format.Spec) {
	if spec != nil {
		h.WarnAll(spec.Warnings())
	}
}

func (o Overrides) applyTo(s workspace.Settings) runner.Terms {
	s.Check.Mode = cmp.Or(o.Check, s.Check.Mode)
	s.Check.AbsTolerance = cmp.Or(o.Tolerance, s.Check.AbsTolerance)
	s.Check.RelTolerance = cmp.Or(o.Tolerance, s.Check.RelTolerance)
	if o.IgnoreCase != nil {
		s.Check.IgnoreCase = *o.IgnoreCase
	}
	if o.Checker != "" {
		s.Protocol = cmp.Or(s.Protocol, protocol.Testlib)
	}
	return runner.Terms{
		TimeLimit:   cmp.Or(o.TimeLimit, s.TimeLimit),
		MemoryLimit: cmp.Or(o.MemoryLimit, s.MemoryLimit),
		OutputLimit: s.OutputLimit,
		Files:       proc.NamedFiles{Input: s.InputFile, Output: s.OutputFile},
		Check:       s.Check,
		CheckerArgs: s.CheckerArgs,
		Protocol:    s.Protocol,

		CheckerTimeLimit: s.CheckerTimeLimit,
	}
}

// WithTools returns a copy of p whose jobs have the checker and the interactor, even under Options.Unchecked.
func (p Problem) WithTools() *Problem {
	h := *p.Harness
	h.options.Unchecked, p.Harness = false, &h
	return &p
}

// NeedsAnswers reports whether a case must have an expected file. It is what Job.NeedsAnswers will say once the tools are built.
func (p *Problem) NeedsAnswers() bool { return p.Own.Checker == nil && p.Own.Interactor == nil }

// Save stores a counterexample as a case of p, and returns its name. If it cannot, it warns the user and returns "".
func (p *Problem) Save(c *verdict.Counterexample) string {
	if c.Answer == verdict.UnconfirmedAnswer {
		p.Harness.Warn("the saved answer is one of the two programs' own, and no oracle vouches for it; check it")
	}
	name, err := p.Stored.SaveRegression([]byte(c.Input), []byte(c.Expected), c.Hidden)
	if err != nil {
		p.Harness.Warn("nothing was saved: " + err.Error())
		return ""
	}
	return name
}

// CaseAt describes a file that the user named. The name is "" unless it is one of p's case files.
// It is hidden if that case is, or if the file holds any other hidden data.
func (p *Problem) CaseAt(path string) casefile.Case {
	c := p.caseWithFile(path)
	c.Hidden = c.Hidden || p.Stored.HiddenFiles().Has(path)
	return c
}

// newIsCase returns a function that reports whether a path is test data, which no build may read. In the workspace's
// cases/ every file is. In a folder given with -d only the cases' own files are, since the source may lie there too.
func (p *Problem) newIsCase(w *workspace.Workspace) func(path string) bool {
	allCases := ""
	if w != nil {
		allCases = w.CasesDir()
	}
	// The folders are resolved only once, since every file of every submission is tested.
	realAllCases, realOwnCases := fspath.Resolve(allCases), fspath.Resolve(p.Stored.CasesDir)
	return func(path string) bool {
		target := fspath.Resolve(path)
		under := func(dir, realDir string) bool { return fspath.Within(path, dir) || fspath.Within(target, realDir) }
		return under(allCases, realAllCases) || under(p.Stored.CasesDir, realOwnCases) && p.caseWithFile(path) != casefile.Case{}
	}
}

// caseWithFile returns the case whose input or expected file is the one at path, under whatever name; else the zero Case.
func (p *Problem) caseWithFile(path string) casefile.Case {
	target, err := os.Stat(path)
	if err != nil {
		return casefile.Case{}
	}
	isTarget := func(file string) bool {
		info, _ := os.Stat(file)
		return os.SameFile(target, info) // false if the file is missing
	}
	for _, c := range p.Cases {
		if isTarget(c.Input) || isTarget(c.Answer) {
			return c
		}
	}
	return casefile.Case{}
}
