package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// ErrEmpty is the error for a format that holds only comments, as Template does.
var ErrEmpty = errors.New("the format holds only comments; describe the input in it")

// Template is the format.txt of a new problem. It is empty until its example is uncommented.
const Template = `## The input's layout above ---, its constraints below. With them the judge
## validates, generates and shrinks inputs. Uncomment the example and adapt it.

# T cases
# N K
# A[N]
# ---
# 1 <= T <= 1e4
# 1 <= K <= N <= 2e5
# 1 <= A_i <= 1e9
# total(N) <= 2e5
`

// Spec is a compiled format. It never changes, so it is safe for concurrent use.
type Spec struct {
	Count      *Var   // the T of `T cases`, or nil
	Vars       []*Var // in the order of the input; Vars[i] has slot i
	Blocks     []*Block
	Rules      []*Rule
	Indexed    []*IndexedRule
	Properties []*Property
	Folds      []*Fold // a fold comes after any fold that its term reads
	Totals     []*Fold // the folds over a whole file

	output       *expr.Expr // how many lines a sub-case prints; nil for `output varies`
	outputOrigin syntax.Origin
	source       *syntax.File
	groups       map[string]*Spec
	indexedSlots int // how many slots hold the elements and letters of indexed rules
	warnings     []string
}

// Parse compiles the text of a format.txt; file names it in errors.
func Parse(file string, src []byte) (*Spec, error) {
	source, err := syntax.Parse(file, string(text.CleanBytes(src)))
	if err != nil {
		return nil, err
	}
	if len(source.Layout) == 0 {
		return nil, fmt.Errorf("%s: %w", file, ErrEmpty)
	}
	return compile(source, len(source.Constraints))
}

// WhereFlag is the usual source of the constraints that are added to a format.
const WhereFlag = "--where"

// Where returns a copy of s with the given constraints added.
func (s *Spec) Where(constraints string) (*Spec, error) { return s.WhereFrom(WhereFlag, constraints) }

// WhereFrom is Where for constraints from any source, such as problem.toml:7. Errors and warnings cite that source.
func (s *Spec) WhereFrom(source, constraints string) (*Spec, error) {
	extra, err := s.source.ParseConstraints(source, constraints)
	if err != nil {
		return nil, err
	}
	return s.narrow(extra, s.source.Groups)
}

// With returns a copy of s with one more rule, which may read only the slots that s has.
// The copy is for generating and validating: Where and Group do not keep the rule.
func (s Spec) With(rule *Rule) *Spec {
	s.Rules = append(slices.Clip(s.Rules), rule)
	return &s
}

func (s *Spec) narrow(extra []*syntax.Constraint, groups []*syntax.Group) (*Spec, error) {
	source := *s.source
	source.Constraints, source.Groups = slices.Concat(source.Constraints, extra), groups
	return compile(&source, len(s.source.Constraints))
}

// Group returns s with the constraints of the [name] section added, or s if it has no such section.
func (s *Spec) Group(name string) *Spec { return cmp.Or(s.groups[name], s) }

// Groups lists the names of the [group] sections, in order.
func (s *Spec) Groups() []string {
	var names []string
	for _, group := range s.source.Groups {
		names = append(names, group.Name)
	}
	return names
}

// Warnings returns a sentence for each thing in the format, its groups and any added constraints that is legal but
// probably a mistake, such as 2⋅105 for 2⋅10^5. Each starts with its file and line.
func (s *Spec) Warnings() []string { return slices.Clone(s.warnings) }

// Slots is the number of slots: one for each var, fold and total, and for each element and letter of an IndexedRule.
func (s *Spec) Slots() int { return len(s.Vars) + len(s.Folds) + len(s.Totals) + s.indexedSlots }

// HasSubCases reports whether an input begins with a count of sub-cases.
func (s *Spec) HasSubCases() bool { return s.Count != nil }

// VarsIn lists the vars whose slots are among slots, in the order of the input.
func (s *Spec) VarsIn(slots []int) []*Var {
	return slices.DeleteFunc(slices.Clone(s.Vars), func(v *Var) bool { return !slices.Contains(slots, v.Slot) })
}
