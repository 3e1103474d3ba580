package format

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/format/syntax"
)

// find returns the Var that a name refers to, or nil, and the text of the name's subscript: A and "i+1" for A_{i+1}.
// A name that the layout declares has no subscript, whatever it looks like.
func (c *compiler) find(name string) (v *Var, subscript string) {
	if v := findVar(c.Vars, name); v != nil {
		return v, ""
	}
	base, subscript := syntax.CutSubscript(name)
	if findVar(c.Vars, base) == nil {
		base, subscript, _ = strings.Cut(name, "_") // A[P_i] is stored as A_P_i
	}
	if subscript == "" {
		return nil, ""
	}
	return findVar(c.Vars, base), subscript
}

func findVar(vars []*Var, name string) *Var {
	if i := slices.IndexFunc(vars, func(v *Var) bool { return v.Name == name }); i >= 0 {
		return vars[i]
	}
	return nil
}

// resolve is find for an expression that must name a var. It returns nil if it fails.
func (c *compiler) resolve(e *syntax.Expr) (v *Var, subscript string) {
	if e.Kind != syntax.Name {
		c.fail("%s is not a name; give a name from the layout there", e.Source)
		return nil, ""
	}
	v, subscript = c.find(e.Text)
	switch {
	case v != nil:
	case e.Applied:
		c.fail("there is no function %s; %s", e.Text, suggest.Remedy(e.Text, slices.Concat(syntax.Functions(), syntax.Properties())))
	default:
		var names []string
		for _, v := range c.Vars {
			names = append(names, v.Name)
		}
		c.fail("the layout has no %s; %s", e.Text, suggest.Remedy(e.Text, names))
	}
	return v, subscript
}

// lookup is resolve for a name that must stand for all the elements of its var, as A and A_i do.
// It returns the letters of the subscript.
func (c *compiler) lookup(e *syntax.Expr) (v *Var, letters string) {
	v, subscript := c.resolve(e)
	letters = syntax.Letters(subscript)
	if v != nil && subscript != "" && letters == "" {
		c.fail("%s picks out an element, which only a comparison can do; write %s_i for every element", e.Source, v.Name)
		return nil, ""
	}
	return v, letters
}

// named resolves arguments that must be plain names. After an error it returns none.
func (c *compiler) named(args []*syntax.Expr) []*Var {
	var vars []*Var
	for _, arg := range args {
		v, _ := c.lookup(arg)
		if c.err != nil {
			return nil
		}
		vars = append(vars, v)
	}
	return vars
}

// isPosition reports whether e is a letter such as i that the layout does not declare.
func (c *compiler) isPosition(e *syntax.Expr) bool {
	return e.Kind == syntax.Name && c.isFreeLetter(e.Text)
}

func (c *compiler) isFreeLetter(name string) bool {
	return syntax.IsLetter(name) && findVar(c.Vars, name) == nil
}

// asProduct reads an undeclared name such as nm as n*m, if each of its letters is a single number. Otherwise it is nil.
func (c *compiler) asProduct(name *syntax.Expr) *syntax.Expr {
	const maxFactors = 3
	if findVar(c.Vars, name.Text) != nil || len(name.Text) > maxFactors {
		return nil
	}
	var product *syntax.Expr
	for _, letter := range name.Text {
		v := findVar(c.Vars, string(letter))
		if v == nil || v.Len != nil || v.Kind == String {
			return nil
		}
		product = times(product, &syntax.Expr{Kind: syntax.Name, Text: v.Name, Source: v.Name})
	}
	return product
}

// warnOfLetters warns of a subscript that has only letters, and so means every element, but seems to mean less.
// earlier is the letters of another subscript in the same comparison.
func (c *compiler) warnOfLetters(name *syntax.Expr, v *Var, letters, earlier string) {
	k := findVar(c.Vars, "k")
	switch {
	case len(letters) == 2 && (letters[0] == letters[1] || earlier == letters[1:]+letters[:1]):
		c.warn(c.at.Warning("%s in `%s` stands for every element; to give its subscripts a meaning, add `for all i, j`", name.Source, c.at.Text))
	case letters == "k" && k != nil && k.Scalar() && !v.Scalar():
		c.warn(c.at.Warning("%s in `%s` stands for every element; write %s_i for that, or %[3]s_{(k)} for element k", name.Source, c.at.Text, v.Name))
	}
}
