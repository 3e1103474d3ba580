package search

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/judging/inputs"
)

const (
	maxSmallSize = 150
	styledSize   = 40
	// smallValues is about how many values of one name a small input has, in all its sub-cases.
	smallValues = 2000
	// After the first sweep it has this many times as many. Only rare faults are left by then, and starting the
	// programs would take most of the time.
	laterPackFactor = 16
	// Small inputs have every value below leastAimed anyway.
	leastAimed    = 5
	aimedSubCases = 20
)

// A draw is a kind of input.
type draw struct {
	source   *inputs.Source
	where    string // more constraints, if any
	request  gen.Request
	constant int64 // what an aimed draw aims at
	distance int   // 0 if it aims at the constant itself; a higher one comes later
	hopeless bool  // where has turned out to contradict the format
}

// narrowed returns the source of d's inputs, or nil if there can be none.
func (d *draw) narrowed() *inputs.Source {
	switch {
	case d.hopeless:
		return nil
	case d.where == "":
		return d.source
	}
	source, err := d.source.Where(d.where)
	d.hopeless = err != nil
	return source
}

// requestFor varies d's request from sweep to sweep.
func (d *draw) requestFor(sweep int, seed uint64) gen.Request {
	request := d.request
	request.Seed = seed >> 33 // a generator in any language can read 31 bits as an int
	switch isSmall := 0 < request.Size && request.Size <= maxSmallSize; {
	case sweep%4 == 2:
		request.SubCases = 1 // a bug may show only in a fresh process, or only on the last sub-case
	case sweep > 0 && isSmall && 1 < request.SubCases && request.SubCases < gen.Pack:
		request.SubCases *= laterPackFactor
	}
	request.Style.OneOff = sweep%2 == 1 && request.Style != gen.Style{} // most styles would give the same input again
	return request
}

// smallDraws has each of the short scales in each source, some tiny sub-cases alone, and each style.
// The first few catch most survivors. The shortest of them come first, since they need little shrinking.
func smallDraws(sources []*inputs.Source) (draws []draw) {
	draws = []draw{
		{source: sources[0], request: gen.Request{Size: 4, Magnitude: 4, SubCases: 8}},
		{source: sources[0], request: gen.Request{Size: 8, Max: true, SubCases: 1, Style: highest()}},
		{source: sources[0], request: gen.Request{Size: 9, Magnitude: 9, SubCases: 200}},
		{source: sources[0], request: gen.Request{Size: 6, SubCases: 300}},
	}
	for _, scale := range scales() {
		request := scale.request
		if request.Size == 0 || request.Size > maxSmallSize {
			continue
		}
		request.SubCases = int(smallValues / request.Size)
		for _, source := range sources {
			draws = append(draws, draw{source: source, request: request})
			if scale.kind == tiny && request.Size%2 == 0 {
				alone := draw{source: source, request: request}
				alone.request.SubCases = 1
				draws = append(draws, alone)
			}
		}
	}
	for _, source := range sources {
		if source.Scalable() {
			for _, style := range styles(source.Generator().Traits()) {
				draws = append(draws, draw{source: source, request: gen.Request{Size: styledSize, SubCases: smallValues / styledSize, Style: style}})
			}
			// Uniform values give the most distinct sums and counts, and one of those may be what a condition tests for.
			for _, size := range []int64{maxSmallSize / 2, maxSmallSize} {
				draws = append(draws, draw{source: source, request: gen.Request{Size: size, SubCases: int(smallValues / size), Style: uniform()}})
			}
		}
	}
	return draws
}

// largeDraws takes the sources in turn, since there may be time for only the first few draws of each.
func largeDraws(sources []*inputs.Source) (draws []draw) {
	var lists [][]draw
	longest := 0
	for _, source := range sources {
		if source.Scalable() {
			list := largeDrawsOf(source)
			lists, longest = append(lists, list), max(longest, len(list))
		}
	}
	for i := range longest {
		for _, list := range lists {
			if i < len(list) {
				draws = append(draws, list[i])
			}
		}
	}
	return draws
}

// largeDrawsOf begins with what an overflow or a short array needs: every size and every value at its bound.
func largeDrawsOf(source *inputs.Source) (draws []draw) {
	add := func(request gen.Request) { draws = append(draws, draw{source: source, request: request}) }
	traits := source.Generator().Traits()
	add(gen.Request{Max: true, SubCases: 1, Style: highest()})
	add(gen.Request{Max: true, SubCases: 1})
	add(gen.Request{Max: true, SubCases: gen.Pack})
	for _, style := range styles(traits)[1:] {
		add(gen.Request{Max: true, SubCases: 1, Style: style})
	}
	if len(traits.Sizes) > 1 { // the sizes may limit each other, as in N*M <= 1e6
		for _, size := range traits.Sizes {
			add(gen.Request{Max: true, Size: 3, SubCases: 1, Style: gen.Style{Values: gen.Highest, Tree: gen.Path, Longest: size}})
		}
	}
	add(gen.Request{Size: 2, SubCases: gen.Pack})
	for _, scale := range scales() {
		if request := scale.request; request.Size > maxSmallSize {
			request.SubCases = aimedSubCases
			add(request)
		}
	}
	return draws
}

// highest is the style that gives the largest sums.
func highest() gen.Style { return gen.Style{Values: gen.Highest, Tree: gen.Path} }

func uniform() gen.Style { return gen.Style{Values: gen.Random, Tree: gen.RandomTree} }

// styles lists highest, and then the other styles that make a difference to a format.
func styles(traits gen.Traits) []gen.Style {
	all := []gen.Style{highest()}
	if traits.Values || traits.Trees {
		all = append(all, gen.Style{Values: gen.Lowest, Tree: gen.Star}, uniform())
	}
	if traits.Values && traits.Trees {
		all = append(all, gen.Style{Values: gen.Highest, Tree: gen.Star}, gen.Style{Values: gen.Lowest, Tree: gen.Path})
	}
	if traits.Sequences {
		for _, values := range []gen.Values{gen.Ascending, gen.Descending, gen.Alternating, gen.Equal, gen.FewValues} {
			all = append(all, gen.Style{Values: values})
		}
	}
	return all
}

// mayKeep reports whether the properties of v let a long sequence of it stay within a part of its range.
func mayKeep(spec *format.Spec, v *format.Var, within solve.Range) bool {
	return !slices.ContainsFunc(spec.Properties, func(p *format.Property) bool {
		return slices.Contains(p.Vars, v) && p.Name != format.Sorted && (p.Name != format.Distinct || within.Single())
	})
}

// keep is the constraint that v stays within a range.
func keep(v *format.Var, within solve.Range) string {
	return fmt.Sprintf("%s <= %s <= %s", v.Format(within.Lo), v.Label(), v.Format(within.Hi))
}

// aimedDraws puts each name in turn at each constant, and next to it. The constants of the suspects come first.
func aimedDraws(h *Hunt) (draws []draw) {
	var constants []int64
	for _, s := range h.Suspects {
		constants = append(constants, s.Constants...)
	}
	seen := map[int64]bool{}
	for _, c := range append(constants, h.Constants...) {
		if seen[c] || -leastAimed < c && c < leastAimed {
			continue
		}
		seen[c] = true
		for _, source := range h.Sources {
			if source.Scalable() {
				draws = append(draws, drawsAround(source, c)...)
			}
		}
	}
	slices.SortStableFunc(draws, func(a, b draw) int { return a.distance - b.distance })
	return draws
}

func drawsAround(source *inputs.Source, c int64) (draws []draw) {
	for _, v := range source.Format.Vars {
		at, allowed := c, source.Generator().Range(v)
		for range v.Places {
			at = expr.Clipped(expr.Mul, at, 10)
		}
		around := solve.Point(at).Plus(solve.Range{Lo: -1, Hi: 1})
		parts := []solve.Range{solve.Point(at), solve.Point(around.Hi), solve.Point(around.Lo)}
		if !v.Scalar() {
			parts = append(parts, around, solve.Range{Lo: allowed.Lo, Hi: around.Hi}) // mixed with other values
		}
		for i, part := range parts {
			if allowed.Has(part.Hi) && mayKeep(source.Format, v, part) {
				draws = append(draws, draw{source: source, where: keep(v, part), request: gen.Request{SubCases: aimedSubCases}, constant: c, distance: i})
			}
		}
	}
	return draws
}
