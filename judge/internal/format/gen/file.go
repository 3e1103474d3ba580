package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// countRoom is how many bytes are kept free in front of the sub-cases, for the line with their count.
const countRoom = 21

// fileMaker chooses how many sub-cases an input has, and collects their text.
type fileMaker struct {
	*state
	sizer    *sizer
	picker   *picker
	values   *valueDrawer
	subCases *subCaseMaker

	text         []byte  // countRoom bytes, then the sub-cases
	made         int64   // how many sub-cases text holds
	largest      []int64 // the slots of the longest of them
	largestBytes int
	meter        *meter // nil without Request.Max
}

func (f *fileMaker) generate() (Input, error) {
	target := fileTarget{size: f.request.Size, subCases: int64(f.request.SubCases)}
	for failedTries := range maxFileTries {
		if failedTries >= minFileTries && f.failures.wastedSteps >= maxWastedSteps {
			break
		}
		f.reset(target.size)
		if count, ok := f.chooseCount(target); ok && f.fill(count) {
			return f.finish(), nil
		}
		if len(f.text) > byteLimit {
			return Input{}, fmt.Errorf("the input would pass the limit of %d MiB; narrow the constraints", byteLimit>>20)
		}
		target = target.next(failedTries, f.made)
	}
	return Input{}, f.failures.err()
}

// reset starts an empty file, with lengths and counts capped at size.
func (f *fileMaker) reset(size int64) {
	f.text, f.made, f.largestBytes = append(f.text[:0], make([]byte, countRoom)...), 0, -1
	f.solver, f.current = f.initial.Clone(), f.spec.NewSubCaseValues()
	if f.request.Max {
		f.meter = f.newMeter()
	}
	f.sizer.capAt(size)
	f.undecided = f.solver.AppendUndecided(f.undecided[:0], f.rules)
	for _, total := range f.totals {
		f.undecided = append(f.undecided, total.withTerm)
	}
	isUnequal := func(c *solve.Constraint) bool { return c.Relation == expr.Unequal }
	f.withoutUnequal = slices.DeleteFunc(slices.Clone(f.undecided), isUnequal)
}

// chooseCount gives the fewest and the most sub-cases to make. If T has to be fixed first, they are equal.
func (f *fileMaker) chooseCount(target fileTarget) (count solve.Range, ok bool) {
	if f.spec.Count == nil {
		return solve.Point(1), true
	}
	slot, most := f.spec.Count.Slot, target.subCases
	allowed := f.solver.Slot(slot)
	switch {
	case f.request.Max:
		want := f.sizer.countForMax(allowed)
		if most <= 0 || want < most {
			most = want
		}
	case most <= 0:
		most = 1 + int64(f.random.below(10))
	}
	most = allowed.Nearest(most)
	if !f.needsCount && !f.request.Max && !target.fixCount {
		return solve.Range{Lo: allowed.Lo, Hi: most}, true
	}
	if !f.values.fix(f.spec.Count, most, f.rules) {
		f.failures.addFromSolver(f.solver)
		return count, false
	}
	return f.solver.Slot(slot), true
}

// fill appends sub-cases until there are enough, or the totals or the byte budget are used up.
// It reports whether they make a valid input.
func (f *fileMaker) fill(count solve.Range) bool {
	budget, fewest := byteBudget, int64(1)
	if f.request.Max {
		budget = maxByteBudget
	}
	budget = cmp.Or(f.request.Bytes, budget)
	if f.spec.Count != nil {
		fewest = f.initial.Slot(f.spec.Count.Slot).Lo
	}
	independent := f.picker.independentFields()
	for f.made < count.Hi && len(f.text) <= byteLimit {
		size, required := len(f.text), f.made < fewest
		if !required && (size >= budget || f.request.Bytes > 0 && size+f.largestBytes > budget) {
			break
		}
		if cap(f.text)-size < 256 {
			f.text = slices.Grow(f.text, size+256) // append alone would grow a large slice in small steps
		}
		if independent != nil {
			f.text = f.picker.appendFields(f.text, independent)
		} else {
			// Past half the budget, a count that matters can only be reached with small sub-cases.
			smallest := f.made > 0 && size > budget/2 && (required || f.sizer.shareEvenly)
			if !f.subCases.draw(solve.Range{Lo: count.Lo - f.made, Hi: count.Hi - f.made}, f.made == 0, smallest) {
				break
			}
			f.text = f.spec.AppendSubCase(f.text, f.current)
		}
		f.made++
		if f.meter != nil {
			f.meter.add(f.current)
		}
		if added := len(f.text) - size; added > f.largestBytes {
			f.largestBytes, f.largest = added, append(f.largest[:0], f.current.Slots...)
		}
	}
	countIsRight := f.made >= fewest && (f.made == count.Hi || !f.needsCount)
	return countIsRight && f.totalsHold()
}

func (f *fileMaker) totalsHold() bool {
	if f.spec.Count != nil {
		f.current.Slots[f.spec.Count.Slot] = f.made
	}
	for _, rule := range f.spec.Rules {
		if rule.UsesTotal && !rule.Holds(f.current.Slots) {
			f.failures.add(rule.Origin)
			return false
		}
	}
	return true
}

// finish writes the count of sub-cases just in front of them.
func (f *fileMaker) finish() Input {
	header := f.spec.AppendCount(nil, int(f.made))
	text := f.text[countRoom-len(header):]
	copy(text, header)
	return Input{Text: text, SubCases: int(f.made), Largest: f.describeLargest(), LargestBytes: f.largestBytes, meter: f.meter}
}

// describeLargest gives the longest sub-case's sizes, or its first values if it has no sizes.
func (f *fileMaker) describeLargest() string {
	const maxListed = 6
	vars := f.sizes
	if !slices.ContainsFunc(vars, (*format.Var).Scalar) {
		vars = f.spec.Vars
	}
	var parts []string
	for _, v := range vars {
		if v.Scalar() && v != f.spec.Count && len(parts) < maxListed {
			parts = append(parts, v.Label()+"="+v.Format(f.largest[v.Slot]))
		}
	}
	return strings.Join(parts, " ")
}
