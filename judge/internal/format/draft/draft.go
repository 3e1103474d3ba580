// Package draft writes a format.txt from a problem's cases and, if there is one, its statement.
//
// Three packages each supply a part, and the cases have a veto over all of them:
//
//	t cases                  statement: the layout that it describes, if the cases follow it
//	n                        (or else layout: the simplest that explains the cases)
//	a[n]
//	---
//	1 <= t <= 100            statement: the constraints that it states
//	1 <= n <= 50
//	0 <= a_i <= 9 # guessed  guess: what the cases suggest, where the statement is silent or was not understood
//
// A draft always parses, accepts every case that it was made from, and can be generated from.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/format/statement"
)

// Sources are what a draft is made from.
type Sources struct {
	Cases     []layout.Case
	Statement []byte // may be nil
}

// Draft is a drafted format.
type Draft struct {
	Text   string       // a format.txt
	Spec   *format.Spec // Text, parsed
	Doubts []string     // one sentence each
	// FromStatement is set if the statement gave a constraint. If not, inputs stay about the size of the cases.
	FromStatement bool
}

// New makes a draft. Its error says why there is none.
func New(sources Sources) (*Draft, error) {
	if len(sources.Cases) == 0 {
		return nil, errors.New("there is no case to draft from")
	}
	read := statement.Parse(sources.Statement)
	if stated, ok := read.Layout(sources.Cases); ok {
		if d, err := fromLayout(stated, true, read, sources.Cases); err == nil {
			return d, nil
		}
	}
	found, err := layout.Find(sources.Cases)
	if err != nil {
		return nil, err
	}
	d, err := simplestDraft(read.Name(found, sources.Cases), read, sources.Cases)
	if err != nil {
		return nil, fmt.Errorf("no format was found that accepts every case and can be generated from: %w", err)
	}
	if len(sources.Statement) > 0 {
		d.Doubts = slices.Insert(d.Doubts, 0, "the layout is guessed from the cases, since they follow none that could be read from the statement")
	}
	return d, nil
}

// simplestDraft returns the draft of the first layout that gives one, unless that of another has a tree.
func simplestDraft(layouts []layout.Layout, read *statement.Statement, cases []layout.Case) (*Draft, error) {
	var simplest *Draft
	var firstErr error
	for _, l := range layouts {
		if simplest != nil && !l.HasRows() {
			continue
		}
		d, err := fromLayout(l, false, read, cases)
		if err == nil && d.hasTree() {
			return d, nil
		}
		simplest, firstErr = cmp.Or(simplest, d), cmp.Or(firstErr, err)
	}
	if simplest == nil {
		return nil, firstErr
	}
	return simplest, nil
}

// hasTree reports whether some rows are the edges of a tree. They seldom are by accident, so that speaks for the layout.
func (d *Draft) hasTree() bool {
	return slices.ContainsFunc(d.Spec.Properties, func(p *format.Property) bool { return p.Name == format.Tree })
}

// StatedLayout returns the layout that the statement describes, or nil if it describes none that the cases follow.
// It is quicker than a draft, and enough to cut a case.
func StatedLayout(sources Sources) *format.Spec {
	stated, ok := statement.Parse(sources.Statement).Layout(sources.Cases)
	if !ok {
		return nil
	}
	spec, _ := stated.Spec() // it has been compiled once already
	return spec
}
