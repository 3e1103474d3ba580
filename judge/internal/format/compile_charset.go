package format

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format/syntax"
)

// charSetUse says what a comparison with a set of characters is about, once declareCharSets has made that set an alphabet.
type charSetUse uint8

const (
	notCharSet charSetUse = iota
	ofEachChar            // s_i \in \{0,1\}, which says no more than the alphabet does
	ofOneChar             // c \in \{L,R\}, which also says that the string has one character
)

// declareCharSets treats s_i \in \{0,1\} as chars(s, "01") wherever s is a string, and c \in \{L,R\} as a string
// of one such character. It runs after declareKind. main is as for that.
func (c *compiler) declareCharSets(constraint *syntax.Constraint, main bool) {
	c.at = constraint.Origin
	if !slices.Contains(constraint.Relations, syntax.In) {
		return
	}
	for written := range constraint.Comparisons() {
		v, subscript := c.find(written.Left.Text)
		if written.Relation != syntax.In || written.Left.Kind != syntax.Name || v == nil || subscript != "" && syntax.Letters(subscript) == "" {
			continue
		}
		isChar := len(syntax.Letters(subscript)) > len(v.Axes())
		lengths := c.statedLengths(v)
		alphabet, onlyDigits := c.alphabetOf(written.Right, isChar && (v.Kind == String || lengths != nil))
		isString := v.Kind == String || !onlyDigits || isChar && lengths != nil
		if alphabet != "" && !isString && isChar && v.Scalar() {
			c.warn(c.at.Warning("%s in `%s` is read as the number %s; if that is a string, give its length, as in |%[3]s| = n", written.Left.Source, c.at.Text, v.Name))
		}
		if alphabet == "" || !isString || !spansString(constraint.Conditions, lengths, v) {
			continue
		}
		c.checkKindChange(v, String, main)
		c.setAlphabet(v, alphabet)
		v.Kind, v.declared = String, c.at
		c.charSets[written] = ofOneChar
		if isChar {
			c.charSets[written] = ofEachChar
		}
	}
}

// alphabetOf lists the members of a set as chars would, or returns "" unless each is one character. A name that
// the layout declares is a character only if the set is known to be one of characters.
func (c *compiler) alphabetOf(set *syntax.Expr, ofChars bool) (alphabet string, onlyDigits bool) {
	var members []string
	onlyDigits = true
	for _, member := range set.Args {
		isValue := member.Kind == syntax.Name && !ofChars && (findVar(c.Vars, member.Text) != nil || syntax.IsLetter(member.Text))
		if len(member.Text) != 1 || len(member.Args) > 0 || isValue {
			return "", false
		}
		members, onlyDigits = append(members, member.Text), onlyDigits && member.Kind == syntax.Number
	}
	switch {
	case set.Kind == syntax.Set && slices.Contains(members, "-"): // a hyphen stands for itself only at an end
		return strings.ReplaceAll(strings.Join(members, ""), "-", "") + "-", false
	case set.Kind == syntax.Set:
		return strings.Join(members, ""), onlyDigits
	case set.Text == "[]" && (ofChars || set.Args[0].Kind == set.Args[1].Kind):
		return strings.Join(members, "-"), onlyDigits
	}
	return "", false
}

// statedLengths lists the ways in which the constraints write the length of v: len(v) or |v|, and whatever they
// set that equal to.
func (c *compiler) statedLengths(v *Var) []string {
	lengths, known := c.lengths[v]
	if known {
		return lengths
	}
	isLength := func(e *syntax.Expr) bool {
		if e.Kind != syntax.Bars && (e.Kind != syntax.Call || e.Text != "len") {
			return false
		}
		measured, _ := c.find(e.Args[0].Text)
		return measured == v
	}
	for _, constraint := range c.source.Constraints {
		for i, list := range constraint.Lists {
			at := slices.IndexFunc(list, isLength)
			if at < 0 {
				continue
			}
			lengths = append(lengths, list[at].Source)
			if i > 0 && constraint.Relations[i-1] == "=" {
				lengths = append(lengths, constraint.Lists[i-1][0].Source)
			}
			if i < len(constraint.Relations) && constraint.Relations[i] == "=" {
				lengths = append(lengths, constraint.Lists[i+1][0].Source)
			}
		}
	}
	c.lengths[v] = lengths
	return lengths
}

// spansString reports whether conditions do no more than let a letter run from 1 to one of the lengths of the
// string v, or over all of its rows.
func spansString(conditions []syntax.Comparison, lengths []string, v *Var) bool {
	return !slices.ContainsFunc(conditions, func(c syntax.Comparison) bool {
		toLastRow := v.InRows() && strings.HasPrefix(v.Block.Text, c.Right.Source+" line")
		return c.Relation != "<=" || c.Left.Text != "1" && !slices.Contains(lengths, c.Right.Source) && !toLastRow
	})
}
