package format

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// InputError is a place where an input breaks its format.
type InputError struct {
	File       string
	Line       int
	Value      string // what was found there, such as "N = 0"
	Constraint syntax.Origin
}

func (e *InputError) Error() string {
	return fmt.Sprintf("%s:%d: %s breaks %s", e.File, e.Line, e.Value, e.Constraint)
}

// Redacted is the message without the input's values, for a hidden case.
func (e *InputError) Redacted() string {
	return fmt.Sprintf("%s:%d: breaks %s", e.File, e.Line, e.Constraint)
}

// Validate checks an input against the layout and every constraint. Its error is an *InputError.
func (s *Spec) Validate(file string, input []byte) error {
	return s.Visit(file, input, func(*SubCaseValues) {})
}

// ValidateStream is Validate for an input of any size: it holds only one sub-case at a time.
// If the input cannot be read, the error is the reader's.
func (s *Spec) ValidateStream(file string, input io.Reader) error {
	return s.walk(file, scanStream(input), func(*SubCaseValues) {})
}

// Decode returns the values of each sub-case of an input. With an error, it returns only those before the fault.
func (s *Spec) Decode(file string, input []byte) (cases []*SubCaseValues, err error) {
	err = s.Visit(file, input, func(c *SubCaseValues) { cases = append(cases, c.Clone()) })
	return cases, err
}

// Visit is Decode without the copies: it calls visit with each valid sub-case, whose slots hold the totals so far.
// The values are valid only until visit returns.
func (s *Spec) Visit(file string, input []byte, visit func(*SubCaseValues)) error {
	return s.walk(file, scanBytes(input), visit)
}

// walk is Visit for an input from any scanner.
func (s *Spec) walk(file string, input scanner, visit func(*SubCaseValues)) error {
	r, err := s.newReader(file, input, false)
	err = cmp.Or(r.checkScalars(), err)
	if err == nil {
		err = r.checkCases(visit)
	}
	if r.readErr != nil || err == nil {
		return r.readErr
	}
	err.File = file
	return err
}

func (r *reader) checkCases(visit func(*SubCaseValues)) *InputError {
	s, c := r.spec, r.current
	brokenSince := make([]int, len(s.Rules)) // by rule: the line since which a rule on totals has been broken, or 0
	for range r.count {
		if err := r.readSubCase(); err != nil {
			return earlier(r.checkScalars(), err)
		}
		if err := s.Accept(c); err != nil {
			return err
		}
		s.trackTotals(c, brokenSince)
		visit(c)
	}
	for i, rule := range s.Rules {
		if rule.UsesTotal && !rule.Holds(c.Slots) {
			return &InputError{Line: max(1, brokenSince[i]), Value: s.describe(c, rule, Position{}), Constraint: rule.Origin}
		}
	}
	return r.finish()
}

// trackTotals updates brokenSince after a sub-case, so that an error can name the line where a total passed its limit.
func (s *Spec) trackTotals(c *SubCaseValues, brokenSince []int) {
	if len(s.Totals) == 0 {
		return
	}
	for i, rule := range s.Rules {
		switch {
		case !rule.UsesTotal || rule.Holds(c.Slots):
			brokenSince[i] = 0
		case brokenSince[i] == 0:
			brokenSince[i] = s.lineOf(c, rule.Slots(), Position{})
		}
	}
}

// checkScalars checks the rules on the scalars read so far. When an input does not follow the layout, the cause is
// often a count that is out of bounds, and that makes the more useful error.
func (r *reader) checkScalars() *InputError {
	var first *InputError
	for _, rule := range r.spec.Rules {
		if len(rule.Over) == 0 && !rule.readsSlotsFrom(r.nextSlot) {
			first = earlier(first, r.spec.checkRule(r.current, rule))
		}
	}
	return first
}

// earlier returns the error on the earlier line, or a if they are on the same line. Either may be nil.
func earlier(a, b *InputError) *InputError {
	if a == nil || b != nil && b.Line < a.Line {
		return b
	}
	return a
}

// Accept computes c's folds and adds c to the running totals in its slots. If c is invalid, it leaves the totals as
// they were and returns the error on the earliest line. It ignores the rules on totals.
func (s *Spec) Accept(c *SubCaseValues) *InputError {
	var first, overflow *InputError
	for _, f := range s.Folds {
		if !c.Fold(f) && overflow == nil {
			overflow = s.overflow(c, f)
		}
	}
	for _, rule := range s.Rules {
		if !rule.UsesTotal && (overflow == nil || !rule.readsSlotsFrom(len(s.Vars))) {
			first = earlier(first, s.checkRule(c, rule))
		}
	}
	for _, rule := range s.Indexed {
		if overflow == nil {
			first = earlier(first, s.checkIndexed(c, rule))
		}
	}
	for _, p := range s.Properties {
		first = earlier(first, c.checkProperty(p))
	}
	if err := earlier(first, overflow); err != nil {
		return err
	}
	for _, t := range s.Totals {
		if _, ok := t.plus(c); !ok {
			return s.overflow(c, t)
		}
	}
	for _, t := range s.Totals {
		c.Slots[t.Slot], _ = t.plus(c)
	}
	return nil
}

// readsSlotsFrom reports whether r reads the given slot or a later one. Folds come after all the vars.
func (r *Rule) readsSlotsFrom(first int) bool {
	return slices.ContainsFunc(r.Slots(), func(slot int) bool { return slot >= first })
}

// plus is the running total f with the sub-case c added to it.
func (f *Fold) plus(c *SubCaseValues) (total int64, ok bool) {
	term, termOK := f.Term.Eval(c.Slots)
	total, ok = expr.Apply(expr.Add, c.Slots[f.Slot], term)
	return total, ok && termOK
}

func (s *Spec) overflow(c *SubCaseValues, f *Fold) *InputError {
	line := s.lineOf(c, []int{f.Slot}, Position{})
	return &InputError{Line: line, Value: "a sum that overflows or divides by zero", Constraint: f.Origin}
}

func (s *Spec) checkRule(c *SubCaseValues, rule *Rule) (err *InputError) {
	if len(rule.Over) == 0 && rule.Holds(c.Slots) {
		return nil
	}
	c.All(rule.Over, func(at Position) bool {
		if !rule.Holds(c.Slots) {
			err = &InputError{Line: s.lineOf(c, rule.Slots(), at), Value: s.describe(c, rule, at), Constraint: rule.Origin}
		}
		return err == nil
	})
	return err
}

func (s *Spec) checkIndexed(c *SubCaseValues, rule *IndexedRule) *InputError {
	if c.AllLetters(rule, func() bool { return !c.Breaks(rule) }) {
		return nil
	}
	line, values := 1, []string(nil)
	for _, e := range rule.Elements {
		at, _ := e.Place(c.Slots)
		line, values = max(line, c.line(e.Var, at[RowAxis])), append(values, c.describeElement(e, at, rule.ComparesText))
	}
	for _, quoted := range rule.quoted {
		line, values = max(line, s.lineOf(c, []int{quoted.slot}, Position{})), append(values, quoted.describe(c, ""))
	}
	return &InputError{Line: line, Value: listValues(c, &rule.Comparison, values), Constraint: rule.Origin}
}
