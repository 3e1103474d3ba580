// Package gen makes valid inputs from a format. Its sub-package shrink reduces those that expose a fault.
//
// Values are drawn in reading order, each from the range that a solver says the constraints still
// allow. The solver can be too hopeful, so each sub-case is then checked exactly, and drawn again if need be.
package gen

import (
	"math"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// Pack as Request.SubCases asks for as many as T and the totals allow, up to about 4 MiB of input.
const Pack = math.MaxInt32

// Limits on an input. It takes no more sub-cases once past its budget, unless T's lower bound needs them.
const (
	byteBudget    = 4 << 20
	maxByteBudget = 32 << 20 // for Request.Max
	byteLimit     = 256 << 20
	valueLimit    = 10_000_000 // sub-cases in a file; values or characters that one name has in a sub-case
)

// Request says what kind of input to make. Equal requests give equal bytes on every platform.
type Request struct {
	Seed uint64
	// Size caps lengths and counts, and is raised as far as their lower bounds need.
	// At 0 they are moderate, unless Max is set.
	Size int64
	// Magnitude caps how far every other value strays from the allowed value nearest zero.
	// At 0 they go up to their bounds.
	Magnitude int64
	// SubCases is the most sub-cases wanted, or Pack. At 0 the generator chooses.
	SubCases int
	// Max fills the limits.
	Max bool
}

// Input is a complete, valid input.
type Input struct {
	Text         []byte
	SubCases     int
	Largest      string // the sizes of its longest sub-case, as "N=8 Q=5"
	LargestBytes int
}

// Generator makes inputs for one format. It is safe for concurrent use.
type Generator struct {
	spec      *format.Spec
	start     *solve.Solver       // the ranges before anything is drawn; only cloned
	rules     []*solve.Constraint // on a sub-case and the totals, as far as start leaves them undecided
	needsT    bool                // T must be known before its sub-cases are drawn
	sizes     []*format.Var       // those that Request.Size caps
	vars      []varPlan           // by slot
	shapes    [][]*stretch        // by block and shape
	sums      []*accumulator
	totals    []*accumulator
	stretches int
}

// New prepares to generate from s. It fails if a value lacks a bound, or if the constraints are seen to clash.
func New(s *format.Spec) (*Generator, error) {
	g := &Generator{spec: s}
	rules, err := g.settle()
	if err != nil {
		return nil, err
	}
	g.planVars()
	g.planAccumulators()
	g.planRules(rules)
	return g, nil
}

// Generate makes one input. It fails, after bounded effort, if it finds none that meets the constraints.
func (g *Generator) Generate(req Request) (Input, error) {
	return g.newRun(req).input()
}
