package gen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

// Bounds on the effort spent before giving up.
const (
	fileTries    = 24
	subCaseTries = 96
	wasteLimit   = 4_000_000 // solver steps in failed tries at one file
	countRoom    = 21        // bytes kept in front of the sub-cases for their count
)

// run is the state of one Generate.
type run struct {
	*Generator
	Request
	dice
	solver  *solve.Solver
	live    []*solve.Constraint // the rules that the caps leave undecided
	eager   []*solve.Constraint // those that a first try heeds; a != between scalars mostly holds by luck
	current *format.Case
	scratch

	few     bool // under Max, the first sub-cases take all that they can
	caution int  // failed tries at the sub-case in hand
	wasted  int
	blamed  []syntax.Origin

	out     []byte
	made    int64
	largest []int64 // the slots of the longest sub-case
	longest int
}

func (g *Generator) newRun(req Request) *run {
	r := &run{Generator: g, Request: req, dice: dice{req.Seed}, scratch: g.newScratch()}
	r.state = r.next() // or else some pairs of seeds would share a sequence
	return r
}

func (r *run) input() (Input, error) {
	size, most := r.Size, int64(r.SubCases)
	for try := 0; try < fileTries && (try < 2 || r.wasted < wasteLimit); try++ {
		r.solver, r.current = r.start.Clone(), r.spec.NewCase()
		r.out, r.made, r.longest = append(r.out[:0], make([]byte, countRoom)...), 0, -1
		r.capSizes(size)
		if count, ok := r.chooseCount(most, try > 0); ok && r.fill(count) {
			return r.finish(), nil
		}
		if len(r.out) > byteLimit {
			return Input{}, fmt.Errorf("the input would pass the limit of %d MiB; narrow the constraints", byteLimit>>20)
		}
		if r.made > 0 && try%3 < 2 {
			most = max(1, r.made>>(try%3))
		} else {
			size, most = expr.Clipped(expr.Mul, size, 4), 1<<(try/2)
		}
	}
	if len(r.blamed) == 0 {
		return Input{}, errors.New("found no input that meets the constraints; correct or loosen them")
	}
	return Input{}, fmt.Errorf("found no input that meets %s; correct or loosen the constraints, or name a generator in problem.toml", list(r.blamed))
}

// blame notes a constraint that a try has failed on.
func (r *run) blame(origin syntax.Origin) bool {
	r.blamed = appendNew(r.blamed, origin)
	return false
}

func (r *run) blameSolver() bool {
	return r.solver.Failed != nil && r.blame(r.solver.Failed.Origin)
}

// capSizes narrows lengths and counts to size, or as near to it as the constraints allow.
func (r *run) capSizes(size int64) {
	moderate := int64(4) << r.below(4)
	for _, v := range r.sizes {
		now := r.solver.Slot(v.Slot)
		limit := max(size, now.Lo)
		if size <= 0 && r.Max {
			break
		} else if size <= 0 {
			limit = expr.Clipped(expr.Add, now.Lo, moderate)
		}
		for limit < now.Hi && !r.solver.Try(r.vars[v.Slot].load, solve.AtMost(limit), r.rules) {
			limit = expr.Clipped(expr.Add, limit, max(1, limit/2, limit/-2))
		}
	}
	r.live = r.solver.AppendUndecided(r.live[:0], r.rules)
	for _, total := range r.totals {
		r.live = append(r.live, total.with)
	}
	r.eager = slices.DeleteFunc(slices.Clone(r.live), func(c *solve.Constraint) bool { return c.Relation == expr.Unequal })
}

// chooseCount gives the fewest and the most sub-cases to make. When exact, they are equal.
func (r *run) chooseCount(most int64, exact bool) (count solve.Range, ok bool) {
	if r.spec.Count == nil {
		r.few = true
		return solve.Point(1), true
	}
	slot := r.spec.Count.Slot
	allowed := r.solver.Slot(slot)
	switch {
	case r.Max:
		want := r.countForMax(allowed)
		if most <= 0 || want < most {
			most = want
		}
	case most <= 0:
		most = 1 + int64(r.below(10))
	}
	most = allowed.Nearest(most)
	if !r.needsT && !r.Max && !exact {
		return solve.Range{Lo: allowed.Lo, Hi: most}, true
	}
	if !r.settleOn(r.spec.Count, most, r.rules) {
		return count, r.blameSolver()
	}
	return r.solver.Slot(slot), true
}

// countForMax chooses between just enough huge sub-cases to fill the totals, and as many as may be.
func (r *run) countForMax(allowed solve.Range) int64 {
	enough := int64(0)
	for _, total := range r.totals {
		if each := r.solver.Range(total.term).Hi; each > 0 {
			enough = max(enough, solve.CeilDiv(r.solver.Slot(total.slot).Hi, each))
		}
	}
	style := r.below(8)
	r.few = style < 6
	switch {
	case enough == 0 || style == 5 || style == 6:
		return allowed.Hi
	case style == 7:
		return enough + int64(r.scaled(uint64(max(0, allowed.Hi-enough))))
	}
	return enough
}

// fill appends sub-cases until there are enough, or the totals or the byte budget are used up.
func (r *run) fill(count solve.Range) bool {
	budget, fewest := byteBudget, int64(1)
	if r.Max {
		budget = maxByteBudget
	}
	if r.spec.Count != nil {
		fewest = r.start.Slot(r.spec.Count.Slot).Lo
	}
	fields := r.independentFields()
	for r.made < count.Hi && (r.made < fewest || len(r.out) < budget) && len(r.out) <= byteLimit {
		// Past half the budget, small sub-cases give the count a chance to be reached.
		hurried := len(r.out) > budget/2 && (r.made < fewest || r.Max && !r.few)
		if cap(r.out)-len(r.out) < 256 {
			r.out = slices.Grow(r.out, len(r.out)+256) // append alone grows a large slice in small steps
		}
		if fields != nil {
			r.appendIndependent(fields)
		} else if !r.appendSubCase(count, hurried) {
			break
		}
		r.made++
	}
	return r.made >= fewest && (r.made == count.Hi || !r.needsT) && r.totalsHold()
}

func (r *run) totalsHold() bool {
	if r.spec.Count != nil {
		r.current.Slots[r.spec.Count.Slot] = r.made
	}
	for _, rule := range r.spec.Rules {
		if rule.UsesTotal && !rule.Holds(r.current.Slots) {
			return r.blame(rule.Origin)
		}
	}
	return true
}

func (r *run) finish() Input {
	text := r.out[countRoom:]
	if r.spec.Count != nil {
		header := strconv.FormatInt(r.made, 10) + "\n"
		text = r.out[countRoom-len(header):]
		copy(text, header)
	}
	return Input{Text: text, SubCases: int(r.made), Largest: r.describeLargest(), LargestBytes: r.longest}
}

// describeLargest gives the longest sub-case's sizes, or its first values if it has no sizes.
func (r *run) describeLargest() string {
	const most = 6
	vars := r.sizes
	if !slices.ContainsFunc(vars, (*format.Var).Scalar) {
		vars = r.spec.Vars
	}
	var parts []string
	for _, v := range vars {
		if v.Scalar() && v != r.spec.Count && len(parts) < most {
			parts = append(parts, v.Label()+"="+v.Format(r.largest[v.Slot]))
		}
	}
	return strings.Join(parts, " ")
}
