package harness

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

const (
	// firstBatchSize is how many bytes of cases the first draft is made from. Each later one may add twice as many as the last.
	firstBatchSize = 1 << 20
	// maxDraftedSize bounds one case, and all those that a draft is made from.
	maxDraftedSize = 128 << 20
)

// Draft is a format that was guessed for a problem.
type Draft struct {
	*draft.Draft
	Statement string // the name of the statement that was read for it; "" if there is none

	problem *Problem
}

// NeedsDraft reports whether inputs can be made for p only from a Draft.
func (p *Problem) NeedsDraft() bool { return p.Format == nil && p.Own.Generator == nil }

// Draft guesses a format that accepts every case that p.Disclosure lets be shown. It reads no other case.
// If statement is missing, it uses the problem's own, if there is one.
func (p *Problem) Draft(statement casefile.Data) (*Draft, error) {
	cases := slices.DeleteFunc(slices.Clone(p.Cases), func(c casefile.Case) bool { return p.Disclosure.Conceals(c.Hidden) })
	switch {
	case len(p.Cases) == 0:
		return nil, p.Stored.NoCases()
	case len(cases) == 0:
		return nil, fmt.Errorf("every case is hidden, and a draft would show what they hold; add a sample, or run `%s`",
			p.Stored.Command("format", "--write", "--reveal"))
	}
	read, err := p.readStatement(statement)
	if err != nil {
		return nil, err
	}
	d, sources := &Draft{Statement: read.Name, problem: p}, draft.Sources{Statement: []byte(read.Text)}

	// The smallest cases usually say all that there is to know, so a larger one is used only if the draft rejects it.
	slices.SortStableFunc(cases, bySize)
	pool := casePool{unused: cases}
	for batchSize := int64(firstBatchSize); ; batchSize *= 2 {
		more, err := pool.takeRejected(d.Draft, batchSize)
		if err != nil {
			return nil, err
		} else if len(more) == 0 {
			return d, nil
		}
		sources.Cases = append(sources.Cases, more...)
		d.Draft, err = draft.New(sources)
		if err != nil {
			return nil, fmt.Errorf("%w\ncheck that each case is a valid input, or write %s by hand", err, p.Stored.Path(workspace.FormatFile))
		}
	}
}

// readStatement reads the given statement, or else the problem's own.
// If its own cannot be used, that is only a warning, since the cases are enough for a draft.
func (p *Problem) readStatement(given casefile.Data) (workspace.Statement, error) {
	if !given.Missing() {
		return workspace.ReadStatement(given)
	}
	own, err := p.Stored.Statement()
	if err != nil {
		p.Harness.Warn(err.Error())
	}
	return own, nil
}

// statedLayout returns the layout that the problem's statement describes, if the failing case and the smallest
// case both follow it. Otherwise it returns nil. An error is not worth a warning, since a case can be cut without it.
func (p *Problem) statedLayout(failing casefile.Case) *format.Spec {
	if p.Stored == nil {
		return nil
	}
	statement, err := p.Stored.Statement()
	if err != nil || statement.Text == "" {
		return nil
	}
	sources := draft.Sources{Statement: []byte(statement.Text)}
	for _, c := range []casefile.Case{slices.MinFunc(p.Cases, bySize), failing} {
		input, err := casefile.File(c.Input).Read(false)
		if err != nil {
			return nil
		}
		sources.Cases = append(sources.Cases, layout.Case{Input: input})
	}
	return draft.StatedLayout(sources)
}

// A casePool holds the cases that a draft must accept, but was not made from.
type casePool struct {
	unused    []casefile.Case
	takenSize int64
}

// takeRejected removes and returns cases that d rejects: the first, and as many more as fit in size. A nil d rejects all.
func (pool *casePool) takeRejected(d *draft.Draft, size int64) ([]layout.Case, error) {
	var taken []layout.Case
	var left []casefile.Case
	for _, c := range pool.unused {
		if len(taken) > 0 && caseSize(c) > size {
			left = append(left, c)
			continue
		}
		if pool.takenSize+caseSize(c) > maxDraftedSize {
			return nil, fmt.Errorf("case %s makes the cases too large to draft from, at over %d MiB; move the largest to hidden/", c.Name, maxDraftedSize>>20)
		}
		input, err := casefile.File(c.Input).Read(false)
		if err != nil {
			return nil, err
		}
		if d != nil && d.Spec.Validate(c.Input, input) == nil {
			left = append(left, c)
			continue
		}
		if err := checkDescribable(c.Input, input); err != nil {
			return nil, err
		}
		var answer []byte
		if c.Answer != "" {
			answer, err = casefile.File(c.Answer).Read(false)
		}
		if err != nil {
			return nil, err
		}
		taken = append(taken, layout.Case{Input: input, Answer: answer})
		size -= caseSize(c)
		pool.takenSize += caseSize(c)
	}
	pool.unused = left
	return taken, nil
}

// checkDescribable returns an error for an input that no format could accept, whatever its layout.
func checkDescribable(path string, input []byte) error {
	const remedy = "correct the case, or name a generator in problem.toml"
	if len(bytes.TrimSpace(input)) == 0 {
		return fmt.Errorf("%s is empty, which no format can describe; %s", path, remedy)
	}
	at := bytes.IndexFunc(input, func(r rune) bool { return r > '~' || r < ' ' && !strings.ContainsRune("\t\r\n", r) })
	if at < 0 {
		return nil
	}
	character, _ := utf8.DecodeRune(input[at:])
	line := 1 + bytes.Count(input[:at], []byte("\n"))
	return fmt.Errorf("%s:%d: %+q is not visible ASCII, so no format can describe it; %s", path, line, character, remedy)
}

func bySize(a, b casefile.Case) int { return cmp.Compare(caseSize(a), caseSize(b)) }

func caseSize(c casefile.Case) int64 {
	return casefile.File(c.Input).Size() + casefile.File(c.Answer).Size()
}

// Command returns the `judge format` that makes d again, with more flags.
func (d *Draft) Command(flags ...string) string {
	if d.problem.Disclosure.Reveal {
		flags = append(flags, "--reveal")
	}
	return d.problem.Stored.Command("format", flags...)
}

// HowToCorrect tells the user what to do if d is wrong.
func (d *Draft) HowToCorrect() string {
	return fmt.Sprintf("run `%s`, and correct %s", d.Command("--write"), d.problem.Stored.Path(workspace.FormatFile))
}

// HowToWiden tells the user how to get the true bounds into d.
func (d *Draft) HowToWiden() string {
	if d.Statement != "" {
		return d.HowToCorrect()
	}
	return "paste the statement into " + d.problem.Stored.Path(workspace.ReadmeFile)
}

// Names lists the names that d gave to the input's values.
func (d *Draft) Names() string {
	const maxListed = 16
	names := make([]string, len(d.Spec.Vars))
	for i, v := range d.Spec.Vars {
		names[i] = v.Name
	}
	return text.ListFew(names, maxListed)
}
