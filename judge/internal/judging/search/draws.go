package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/judging/inputs"
)

const (
	maxSmallSize = 150
	// smallValues is about how many values of one name a small input has, in all its sub-cases.
	smallValues = 2000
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
	if sweep%4 == 2 {
		request.SubCases = 1 // a bug may show only in a fresh process, or only on the last sub-case
	}
	return request
}

// smallDraws has each of the short scales in each source, and some tiny sub-cases alone.
func smallDraws(sources []*inputs.Source) (draws []draw) {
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
	return draws
}

// largeDraws takes the sources in turn, since there may be time for only the first few draws of each.
func largeDraws(ctx context.Context, sources []*inputs.Source) (draws []draw) {
	var lists [][]draw
	longest := 0
	for _, source := range sources {
		if source.Scalable() {
			list := largeDrawsOf(ctx, source)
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
func largeDrawsOf(ctx context.Context, source *inputs.Source) (draws []draw) {
	largest := gen.Request{Max: true, SubCases: 1}
	add := func(where string, request gen.Request) {
		d := draw{source: source, where: where, request: request}
		if !slices.Contains(draws, d) {
			draws = append(draws, d)
		}
	}
	values := slices.DeleteFunc(slices.Clone(source.Format.Vars), func(v *format.Var) bool {
		return v.Scalar() || v.IsCount || v.Kind == format.String
	})
	top := func(r solve.Range) solve.Range { return solve.Point(r.Hi) }
	nearTop := func(r solve.Range) solve.Range { return solve.Range{Lo: r.Hi - int64(r.Width()/8), Hi: r.Hi} }
	bottom := func(r solve.Range) solve.Range { return solve.Point(r.Lo) }

	add(keepAll(ctx, source, values, top), largest)
	add("", largest)
	add("", gen.Request{Max: true, SubCases: gen.Pack})
	add(keepAll(ctx, source, values, bottom), largest)
	for _, v := range source.Format.Vars {
		if v != source.Format.Count && (v.IsCount || !v.Scalar() || v.Kind == format.String) {
			add(keepAll(ctx, source, []*format.Var{v}, top), largest)
		}
	}
	add(keepAll(ctx, source, values, nearTop), largest)
	add("", gen.Request{Size: 2, SubCases: gen.Pack})
	for _, scale := range scales() {
		if request := scale.request; request.Size > maxSmallSize {
			request.SubCases = aimedSubCases
			add("", request)
		}
	}
	return draws
}

// keepAll returns constraints that keep each of vars to a part of its range. It leaves out those that allow no input.
func keepAll(ctx context.Context, source *inputs.Source, vars []*format.Var, part func(solve.Range) solve.Range) string {
	var kept []string
	for _, v := range vars {
		within := part(source.Range(v))
		if !mayKeep(source.Format, v, within) {
			continue
		}
		more := append(slices.Clone(kept), keep(v, within))
		narrowed, err := source.Where(strings.Join(more, "\n"))
		if err == nil && len(vars) > 1 { // one that fails would spoil the others, and the solver does not always see it
			_, err = narrowed.Draw(ctx, gen.Request{Size: 2, SubCases: 1})
			narrowed.Close()
		}
		if err == nil {
			kept = more
		}
	}
	return strings.Join(kept, "\n")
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
		at, allowed := c, source.Range(v)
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
