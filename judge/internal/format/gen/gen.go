package gen

import (
	"math"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// Pack is a value for Request.SubCases. It asks for as many as T and the totals allow, up to about 4 MiB of input.
const Pack = math.MaxInt32

// Limits on an input. Once it is past its budget, it gets more sub-cases only if T's lower bound needs them.
const (
	byteBudget    = 4 << 20
	maxByteBudget = 32 << 20 // for Request.Max
	byteLimit     = 256 << 20
	valueLimit    = 10_000_000 // sub-cases in a file, and values or characters of one name in a sub-case
)

// Request says what kind of input to make. Equal requests give equal bytes on every platform.
type Request struct {
	Seed uint64
	// Size caps lengths and counts, and is raised as far as their lower bounds need.
	// At 0 they are moderate, unless Max is set.
	Size int64
	// Magnitude caps how far every other value may be from its allowed value nearest zero.
	// At 0 they go up to their bounds.
	Magnitude int64
	// SubCases is the most sub-cases wanted, or Pack. At 0 the generator chooses.
	SubCases int
	// Max takes lengths, counts and totals to their upper bounds.
	Max bool
	// Bytes, if it is not 0, replaces the usual budget of an input. A sub-case that is likely to pass it is left out,
	// unless it is the first, or T's lower bound needs it.
	Bytes int
	Style Style
}

// Input is a complete, valid input.
type Input struct {
	Text         []byte
	SubCases     int
	Largest      string // the sizes of its longest sub-case, as "N=8 Q=5"
	LargestBytes int

	meter *meter // saves Shortfall from reading Text; nil unless the input was made with Request.Max
}

// Generator makes inputs for one format. It is safe for concurrent use.
type Generator struct {
	spec         *format.Spec
	initial      *solve.Solver       // the ranges before anything is drawn; it never changes after New
	rules        []*solve.Constraint // those that values within the initial ranges could break
	needsCount   bool                // T must be fixed before its sub-cases are drawn
	sizes        []*format.Var       // the lengths and counts, which Request.Size caps
	vars         []varInfo           // by slot
	rowLoops     [][]*loop           // by block and shape
	loops        int                 // how many there are, those of arrays included
	sums, totals []*accumulator
	strategies   []strategy
	cell         *expr.Expr // reads the slot of the value that the fitter is working on
	letterSlots  int        // the letters of all links are in slots below this
}

// New prepares to generate from s. It fails if a value lacks a bound, or if the solver finds a contradiction.
func New(s *format.Spec) (*Generator, error) {
	g := &Generator{spec: s, strategies: subCaseStrategies()}
	rules, err := g.findRanges()
	if err != nil {
		return nil, err
	}
	g.describeVars()
	g.findRoles()
	g.makeAccumulators()
	rules = g.selectRules(rules)
	g.makeLoops(rules)
	g.makeTuples(rules)
	g.makeLinks(rules)
	return g, nil
}

// state is the data that all the parts of one call to Generate share.
type state struct {
	*Generator
	request        Request
	random         random
	failures       failures
	solver         *solve.Solver
	undecided      []*solve.Constraint   // the rules that could still be broken once the sizes are capped
	withoutUnequal []*solve.Constraint   // undecided without the != rules, which scalars mostly meet by chance
	current        *format.SubCaseValues // the sub-case being drawn, and the totals of those before it
	lengthLimit    lengthLimit           // what the last try at it has found out
}

// Generate makes one input. It fails, after bounded effort, if it finds none that meets the constraints.
func (g *Generator) Generate(req Request) (Input, error) {
	s := &state{Generator: g, request: req, random: newRandom(req.Seed)}
	picker, values := &picker{state: s}, &valueDrawer{state: s, taken: make([]map[int64]bool, len(g.vars))}
	fitter := &fitter{state: s, picker: picker, values: values, slots: make([]int64, g.letterSlots)}
	values.text = textMaker{state: s, picker: picker, fitter: fitter, styles: make([]textStyle, len(g.vars))}
	tracker := &loopTracker{state: s, rules: make([][]*solve.Constraint, g.loops), progress: make([]sumProgress, g.spec.Slots())}
	sizer := &sizer{state: s, values: values}
	planner := &planner{state: s, picker: picker, planned: make([][]int64, len(g.vars)), unused: map[*format.Var][]int64{}}
	arrays := &arrayDrawer{state: s, picker: picker, values: values, planner: planner, fitter: fitter, tracker: tracker}
	rows := &rowDrawer{state: s, arrays: arrays, planner: planner, tracker: tracker}
	subCases := &subCaseMaker{state: s, sizer: sizer, picker: picker, values: values, arrays: arrays, rows: rows}
	file := &fileMaker{state: s, sizer: sizer, picker: picker, values: values, subCases: subCases}
	return file.generate()
}
