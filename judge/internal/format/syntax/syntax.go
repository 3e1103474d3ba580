// Package syntax parses the text of a format.txt into a tree: layout lines, constraints and groups. It checks only
// the grammar. Package format looks up the names and gives the tree its meaning.
package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// A format that passes one of these limits is refused.
const (
	maxBytes  = 64 << 10
	maxTokens = 512 // in one statement
	maxDepth  = 32
	maxGroups = 64
)

// File is a whole format.txt.
type File struct {
	Layout      []*Line
	Constraints []*Constraint
	Groups      []*Group

	names map[string]bool // as in lexer
}

// Group is a [name] section.
type Group struct {
	Name        string
	Constraints []*Constraint
}

// Origin is the text of a statement and the place where it was written, for error messages.
type Origin struct {
	File string
	Line int // 0 if File names something else, such as "--where"
	Text string
}

func (o Origin) place() string {
	if o.Line == 0 {
		return o.File
	}
	return fmt.Sprintf("%s:%d", o.File, o.Line)
}

// String quotes the statement and gives its place.
func (o Origin) String() string { return fmt.Sprintf("`%s` (%s)", o.Text, o.place()) }

// Errorf returns an error that starts with the statement's file and line.
func (o Origin) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", o.place(), fmt.Sprintf(format, args...))
}

// Warning returns a sentence that starts with the statement's file and line.
func (o Origin) Warning(format string, args ...any) string { return o.Errorf(format, args...).Error() }

// Parse reads a format from clean UTF-8 text.
func Parse(file, src string) (*File, error) {
	f := &File{names: map[string]bool{}}
	statements, err := lex(Origin{File: file, Line: 1}, src, f.names, true)
	if err != nil {
		return nil, err
	}
	var section *[]*Constraint // where the next constraints belong; nil above the ---
	for _, p := range statements {
		switch {
		case p.isDivider() && section == nil:
			section = &f.Constraints
		case p.isDivider():
			p.fail("a second ---; keep only the one between the layout and the constraints")
		case section == nil:
			f.Layout = append(f.Layout, withThousands(p, p.line))
		case p.at("["):
			group := p.heading(f.Groups)
			f.Groups, section = append(f.Groups, group), &group.Constraints
		default:
			*section = append(*section, withThousands(p, p.constraints)...)
		}
		if p.err != nil {
			return nil, p.err
		}
	}
	if len(statements) > 0 && len(f.Layout) == 0 {
		return nil, statements[0].Errorf("there is no layout; above ---, name the values on each line of the input, such as `N M`")
	}
	return f, nil
}

// ParseConstraints reads constraints where there is no layout. Errors name source.
func ParseConstraints(source, src string) ([]*Constraint, error) {
	return (&File{}).ParseConstraints(source, src)
}

// ParseConstraints reads constraints on f that come from outside it. Errors name source, such as "--where".
func (f *File) ParseConstraints(source, src string) ([]*Constraint, error) {
	statements, err := lex(Origin{File: source}, src, f.names, false)
	if err != nil {
		return nil, err
	}
	var constraints []*Constraint
	for _, p := range statements {
		constraints = append(constraints, withThousands(p, p.constraints)...)
		if p.err != nil {
			return nil, p.err
		}
	}
	return constraints, nil
}

func (p *parser) isDivider() bool { return len(p.Text) >= 3 && strings.Trim(p.Text, "-") == "" }

// heading reads the [name] that starts a group, which follows the earlier groups.
func (p *parser) heading(earlier []*Group) *Group {
	name, closed := strings.CutSuffix(p.Text[1:], "]")
	name = strings.TrimSpace(name)
	switch {
	case !closed || name == "":
		p.fail("a group's heading is its name in brackets, alone on the line; write it like [small]")
	case slices.ContainsFunc(earlier, func(g *Group) bool { return g.Name == name }):
		p.fail("a second [%s]; merge it with the first", name)
	case len(earlier) == maxGroups:
		p.fail("more than %d groups; merge some", maxGroups)
	}
	return &Group{Name: name}
}
