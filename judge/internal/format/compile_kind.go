package format

import (
	"strconv"

	"cpjudge/judge/internal/format/syntax"
)

const maxPlaces = 18

// declareKind applies a chars or real statement. One that is not a main constraint cannot change a var's kind;
// it can only allow fewer characters or places.
func (c *compiler) declareKind(constraint *syntax.Constraint, main bool) {
	call := constraint.Property
	if call == nil || call.Text != "chars" && call.Text != "real" {
		return
	}
	c.at = constraint.Origin
	names, last := call.Args[:len(call.Args)-1], call.Args[len(call.Args)-1]
	places, err := strconv.Atoi(last.Text)
	kind := String
	if call.Text == "real" {
		kind = Real
	}
	switch {
	case kind == String && (len(names) == 0 || last.Kind != syntax.Quoted):
		c.fail(`chars takes a name and its characters; write it like chars(S, "a-z")`)
	case kind == Real && (len(names) == 0 || err != nil || places > maxPlaces || last.Kind != syntax.Number):
		c.fail("real takes a name and up to %d decimal places; write it like real(P, 6)", maxPlaces)
	}
	for _, v := range c.named(names) {
		c.checkKindChange(v, kind, main)
		switch {
		case kind == String:
			c.setAlphabet(v, last.Text)
		case v.Kind == Real:
			v.Places = min(v.Places, places)
		default:
			v.Places = places
		}
		v.Kind, v.declared = kind, c.at
	}
}

// checkKindChange fails unless v has the given kind already, or may still be given it.
func (c *compiler) checkKindChange(v *Var, kind Kind, main bool) {
	mayChange := v.Kind == Integer && main && v != c.Count
	if v.Kind != kind && !mayChange {
		c.fail("`%s` changes the type of %s; give a name one type, above any [group]", c.at.Text, v.Name)
	}
}

// setAlphabet sets v's alphabet from a list such as "a-z#", in which a hyphen at either end stands for itself.
// If v already has an alphabet, only the characters that are in both remain.
func (c *compiler) setAlphabet(v *Var, written string) {
	before := v.allowed
	v.Alphabet, v.allowed = "", [256]bool{}
	for i := 0; i < len(written); i++ {
		first, last := rune(written[i]), rune(written[i])
		if i+2 < len(written) && written[i+1] == '-' {
			last = rune(written[i+2])
			i += 2
		}
		if first > last {
			c.fail("the range %c-%c runs backwards; swap its ends, or put a plain hyphen last", first, last)
		}
		for r := first; r <= last; r++ {
			if !v.allowed[r] && (v.Kind != String || before[r]) {
				v.Alphabet += string(r)
				v.allowed[r] = true
			}
		}
	}
}
