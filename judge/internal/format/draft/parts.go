package draft

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/guess"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/format/statement"
)

// parts are the makings of a draft with one layout.
type parts struct {
	layout       layout.Layout
	layoutStated bool
	inputs       [][]byte

	stated  []string // constraints from the statement
	doubted []string // the names about which the cases may add more than a missing bound
	guessed []string // constraints from the cases
	output  string
	doubts  []string
}

// fromLayout makes the draft that has a given layout.
func fromLayout(l layout.Layout, isStated bool, read *statement.Statement, cases []layout.Case) (*Draft, error) {
	spec, err := l.Spec()
	if err != nil {
		return nil, err
	}
	p := parts{layout: l, layoutStated: isStated, output: l.Output(cases)}
	for _, c := range cases {
		p.inputs = append(p.inputs, c.Input)
	}
	reading := read.Read(spec, p.inputs)
	p.stated, p.doubted, p.doubts = reading.Constraints, reading.Doubted, reading.Doubts
	return p.complete()
}

// complete makes the draft. If nothing can be generated from what the statement says, it leaves out one
// constraint of that, or else all of it.
func (p parts) complete() (*Draft, error) {
	d, err := p.withGuesses()
	if err == nil || len(p.stated) == 0 {
		return d, err
	}
	for i, constraint := range slices.Backward(p.stated) {
		fewer := p
		fewer.stated = slices.Delete(slices.Clone(p.stated), i, i+1)
		fewer.doubts = append(slices.Clone(p.doubts), fmt.Sprintf("left out `%s`, since no input could be generated with it", constraint))
		if d, err := fewer.withGuesses(); err == nil {
			return d, nil
		}
	}
	p.stated, p.doubts = nil, append(p.doubts, "left out the statement's constraints, since no input could be generated with them")
	return p.withGuesses()
}

// withGuesses adds what the cases suggest, and checks the result.
func (p parts) withGuesses() (*Draft, error) {
	spec, err := p.parse()
	if err != nil {
		return nil, err
	}
	doubted := slices.DeleteFunc(slices.Clone(spec.Vars), func(v *format.Var) bool {
		return len(p.stated) > 0 && !slices.Contains(p.doubted, v.Name)
	})
	p.guessed = guess.Constraints(spec, p.inputs, doubted)
	spec, err = p.parse()
	if err != nil {
		return nil, err
	}
	for i, input := range p.inputs {
		if err := spec.Validate(fmt.Sprintf("case %d", i+1), input); err != nil {
			return nil, err
		}
	}
	if err := gen.Check(spec); err != nil {
		return nil, err
	}
	return &Draft{Text: p.text(), Spec: spec, Doubts: p.doubts, FromStatement: len(p.stated) > 0}, nil
}

func (p parts) parse() (*format.Spec, error) { return format.Parse("the draft", []byte(p.text())) }
