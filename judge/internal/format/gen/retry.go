package gen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

// The generator gives up on a file or a sub-case when it has no tries left. It gives up sooner if the failed tries
// have used more than maxWastedSteps solver steps, but not before it has made the minimum number of tries.
const (
	maxWastedSteps  = 4_000_000
	minFileTries    = 2
	maxFileTries    = 24
	minSubCaseTries = 9
	firstTries      = 4 // at a sub-case, before its sizes or magnitudes change
)

// strategy is a way to make one try at a sub-case.
type strategy struct {
	// optimistic takes risks that are faster or give more varied inputs, such as leaving `A != B` to chance.
	optimistic         bool
	keepsStyle         bool  // Request.Style's Values apply
	sizeHalvings       int   // how many times the range of each length and count is halved
	smallMagnitude     int64 // if not 0, it replaces Request.Magnitude
	magnitudeDoublings int   // how many times Request.Magnitude is doubled
}

// subCaseStrategies lists the tries at a sub-case, in order. After the first four, each round tries both small
// values, which meet most constraints more easily, and wide ones, in case Request.Magnitude is what is in the way.
// Later rounds have smaller sizes and larger magnitudes: the last one doubles Request.Magnitude 58 times.
func subCaseStrategies() []strategy {
	const rounds = 23
	optimistic, styled, careful := strategy{optimistic: true, keepsStyle: true}, strategy{keepsStyle: true}, strategy{}
	table := []strategy{optimistic, styled, careful, careful}
	for round := 1; round <= rounds; round++ {
		var (
			fullSizeWideValues  = strategy{magnitudeDoublings: max(0, 8*round-12) / 3}
			shortSmallValues    = strategy{sizeHalvings: round, smallMagnitude: int64(round)}
			shorterWideValues   = strategy{sizeHalvings: 2 * round, magnitudeDoublings: (8*round - 8) / 3}
			shortestSmallValues = strategy{sizeHalvings: 3 * round, smallMagnitude: int64(round)}
		)
		table = append(table, fullSizeWideValues, shortSmallValues, shorterWideValues, shortestSmallValues)
	}
	return table
}

// lengthLimit is the most elements that a failed try found room for. The next try makes no more than that.
type lengthLimit struct {
	length *expr.Expr // nil if there is no limit
	most   int
}

func (s *state) limitLength(length *expr.Expr, most int) { s.lengthLimit = lengthLimit{length, most} }

// applyLengthLimit narrows the solver by the limit, if there is one and the rules allow, and then forgets it.
func (s *state) applyLengthLimit() {
	if limit := s.lengthLimit; limit.length != nil {
		s.solver.Try(limit.length, solve.AtMost(int64(limit.most)), s.undecided)
	}
	s.lengthLimit = lengthLimit{}
}

// fileTarget is what one try at a file aims for.
type fileTarget struct {
	size, subCases int64 // as in Request
	fixCount       bool  // fix T before drawing, so that the solver keeps enough of each total for every sub-case
}

// next is the target for the try after t, in which made sub-cases were drawn. Three strategies take turns.
func (t fileTarget) next(earlierTries int, made int64) fileTarget {
	var (
		asManyAsWereMade = fileTarget{size: t.size, subCases: made, fixCount: true}
		halfAsMany       = fileTarget{size: t.size, subCases: max(1, made/2), fixCount: true}
		largerSizes      = fileTarget{size: expr.Clipped(expr.Mul, t.size, 4), subCases: 1 << (earlierTries / 2), fixCount: true}
	)
	if made == 0 {
		return largerSizes
	}
	table := [...]fileTarget{asManyAsWereMade, halfAsMany, largerSizes}
	return table[earlierTries%len(table)]
}

// failures records what the failed tries have cost, and which constraints they failed on.
type failures struct {
	wastedSteps int
	constraints []syntax.Origin
}

func (f *failures) add(constraint syntax.Origin) {
	if !slices.Contains(f.constraints, constraint) {
		f.constraints = append(f.constraints, constraint)
	}
}

// addFromSolver adds the last constraint that the solver could not meet, if there is one.
func (f *failures) addFromSolver(solver *solve.Solver) {
	if solver.Failed != nil {
		f.add(solver.Failed.Origin)
	}
}

// String lists the first few constraints.
func (f *failures) String() string {
	const maxListed = 6
	var names []string
	for _, origin := range f.constraints[:min(len(f.constraints), maxListed)] {
		names = append(names, origin.String())
	}
	if len(f.constraints) > maxListed {
		names = append(names, fmt.Sprintf("%d more", len(f.constraints)-maxListed))
	}
	return strings.Join(names, " and ")
}

func (f *failures) err() error {
	if len(f.constraints) == 0 {
		return errors.New("found no input that meets the constraints; correct or loosen them")
	}
	return fmt.Errorf("found no input that meets %s; correct or loosen the constraints, or name a generator in problem.toml", f)
}
