package format

import (
	"slices"
	"strconv"

	"cpjudge/judge/internal/format/expr"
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
		mayChange := v.Kind == Integer && main && v != c.Count
		if v.Kind != kind && !mayChange {
			c.fail("`%s` changes the type of %s; give a name one type, above any [group]", c.at.Text, v.Name)
		}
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

func (c *compiler) addConstraint(constraint *syntax.Constraint) {
	c.at = constraint.Origin
	if constraint.Property != nil {
		c.addProperty(constraint.Property)
		return
	}
	if len(constraint.Relations) == 0 {
		c.newScope().compileExpr(constraint.Lists[0][0]) // an error inside the expression is the more useful one
		c.fail("`%s` states nothing; compare it with something, as in `1 <= N <= 100`", c.at.Text)
	}
	for i, relation := range constraint.Relations {
		for _, left := range constraint.Lists[i] {
			for _, right := range constraint.Lists[i+1] {
				if c.err == nil {
					c.addRule(left, relation, right)
				}
			}
		}
	}
}

// addRule compiles one comparison. It stores A > B as B < A.
func (c *compiler) addRule(left *syntax.Expr, relation string, right *syntax.Expr) {
	if relation[0] == '>' {
		left, relation, right = right, "<"+relation[1:], left
	}
	rule := &Rule{Origin: c.at, sides: [2]string{left.Source, right.Source}}
	s := c.newScope()
	switch {
	case left.Kind != syntax.Tuple && right.Kind != syntax.Tuple:
		rule.Left, rule.Right = s.aligned(s.compileExpr(left), s.compileExpr(right))
		rule.Relation = map[string]expr.Relation{"<=": expr.AtMost, "<": expr.Less, "=": expr.Equal, "!=": expr.Unequal}[relation]
	case left.Kind != right.Kind || len(left.Args) != len(right.Args) || relation[0] == '<':
		c.fail("cannot compare %s with %s; use = or != between tuples of one size", left.Source, right.Source)
	case relation == "=":
		for i := range left.Args {
			c.addRule(left.Args[i], "=", right.Args[i])
		}
		return
	default:
		rule.Comparison = expr.Comparison{Left: s.differences(left, right), Relation: expr.Unequal, Right: expr.Number(0)}
	}
	if s.usesTotal && s.usesSubCase {
		c.fail("`%s` mixes a total with one sub-case's values; compare a total with numbers", c.at.Text)
	}
	rule.Over, rule.UsesTotal, rule.quoted = s.domain(), s.usesTotal, s.quoted
	c.Rules = append(c.Rules, rule)
	c.checkRuleLimit()
}

func (c *compiler) checkRuleLimit() {
	if len(c.Rules)+len(c.Properties)+len(c.Folds)+len(c.Totals) > maxRules {
		c.fail("more than %d comparisons and functions; remove some", maxRules)
	}
}

func (c *compiler) addProperty(call *syntax.Expr) {
	switch call.Text {
	case Tree, Simple, Connected:
		c.addGraph(call)
	case Perm, Distinct, Sorted:
		if call.Text == Distinct && len(call.Args) > 1 {
			c.fail("distinct takes one name; write one for each array or column, or compare single values with !=")
		}
		for _, v := range c.named(call.Args) {
			wrongKind := v.Kind == String && call.Text != Distinct || v.Kind == Real && call.Text == Perm
			if v.Scalar() || wrongKind {
				c.fail("%s does not apply to %s; give it an array or a column of integers", call.Text, v.Name)
			}
			c.Properties = append(c.Properties, &Property{Origin: c.at, Name: call.Text, Vars: []*Var{v}})
		}
	}
	c.checkRuleLimit()
}

func (c *compiler) addGraph(call *syntax.Expr) {
	s := c.newScope()
	vertices, ends := s.integer(call.Args[0]), c.named(call.Args[1:])
	cannotBeEnd := func(v *Var) bool {
		return v.Kind != Integer || v.Scalar() || v.Matrix() || v.Optional()
	}
	if len(ends) != 2 || ends[0] == ends[1] || slices.ContainsFunc(ends, cannotBeEnd) || !pairUp(ends[0], ends[1]) {
		c.fail("%s takes the number of vertices and two columns of one length; write it like %[1]s(N, U, V)", call.Text)
		return
	}
	for _, slot := range vertices.Slots() {
		if len(s.over) > 0 || slot >= min(ends[0].Slot, ends[1].Slot) {
			c.fail("%s cannot count the vertices; use a single value that comes before the edges", call.Args[0].Source)
		}
	}
	c.Properties = append(c.Properties, &Property{Origin: c.at, Name: call.Text, Vars: ends, Vertices: vertices})
}

// setOutput compiles an output statement. rest is the main constraints from this one on, or empty if it is not one.
func (c *compiler) setOutput(constraint *syntax.Constraint, rest []*syntax.Constraint) {
	c.at = constraint.Origin
	if len(rest) == 0 || slices.ContainsFunc(rest[1:], func(other *syntax.Constraint) bool { return other.Output }) {
		c.fail("the output is described once, above any [group]; remove `%s`", c.at.Text)
	}
	c.output, c.outputOrigin = nil, c.at
	if constraint.Lines == nil {
		return
	}
	s := c.newScope()
	c.output = s.integer(constraint.Lines)
	if len(s.over) > 0 || s.usesTotal {
		c.fail("%s is not one number for each sub-case; use a single value, sum or count", constraint.Lines.Source)
	}
	slots := c.output.Slots()
	for _, fold := range slices.Backward(c.Folds) {
		if slices.Contains(slots, fold.Slot) {
			slots = append(slots, fold.Term.Slots()...)
		}
	}
	for _, v := range c.VarsIn(slots) {
		v.inOutput = true
	}
}
