package plan

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format/gen"
)

// The order of these tables decides the bytes of stored cases, which `judge cases --check` compares across releases.

// anyMagnitude, as a Request.Magnitude, lets values go up to their bounds.
const anyMagnitude = 0

func styled(values gen.Values) gen.Style { return gen.Style{Values: values} }

func randomMax() gen.Request { return gen.Request{Max: true, Style: styled(gen.Random)} }

// smallRequests ask for sub-cases that a brute force can finish. Their values go up to eight times scale.
func smallRequests(scale int64) []gen.Request {
	random := styled(gen.Random)
	return []gen.Request{
		{Size: 8, Magnitude: 3 * scale, Style: random},
		{Size: 8, Magnitude: 8 * scale, Style: random},
		{Size: 6, Magnitude: 6 * scale, Style: random},
		{Size: 8, Magnitude: 8 * scale},
		{Size: 8, Magnitude: scale, Style: random},
		{Size: 5, Magnitude: 4 * scale},
	}
}

// largestMagnitude is the Request.Magnitude that allows all that the requests do.
func largestMagnitude(requests []gen.Request) (largest int64) {
	for _, request := range requests {
		if request.Magnitude == anyMagnitude {
			return anyMagnitude
		}
		largest = max(largest, request.Magnitude)
	}
	return largest
}

// wideRequests ask for short sub-cases: some with few distinct values, so that they have ties, and some with any.
func wideRequests() []gen.Request {
	random := styled(gen.Random)
	return []gen.Request{
		{Size: 8, Magnitude: 3, Style: random},
		{Size: 8, Magnitude: anyMagnitude},
		{Size: 4, Magnitude: 2},
		{Size: 12, Magnitude: 1, Style: random},
		{Size: 6, Magnitude: 6, Style: random},
		{Size: 4, Magnitude: anyMagnitude},
		{Size: 10, Magnitude: 10},
		{Size: 20, Magnitude: 20, Style: random},
		{Size: 8, Magnitude: anyMagnitude, Style: random},
		{Size: 8, Magnitude: 100, Style: random},
		{Size: 10, Magnitude: anyMagnitude, Style: styled(gen.FewValues)},
		{Size: 16, Magnitude: 4},
	}
}

// spreadRequests ask for sub-cases of every size up to top, and of every shape. The first has the size top.
func spreadRequests(traits gen.Traits, top int64) []gen.Request {
	random := styled(gen.Random)
	requests := []gen.Request{{Size: top, Max: true, SubCases: 1, Style: gen.Style{Values: gen.Random, Tree: gen.RandomTree}}}
	for _, size := range []int64{top, 600, 100, 30} {
		capped := min(size, top)
		requests = append(requests,
			gen.Request{Size: capped, Magnitude: anyMagnitude},
			gen.Request{Size: capped, Magnitude: anyMagnitude, Style: random},
			gen.Request{Size: capped, Magnitude: min(size, 1e5), Style: random},
			gen.Request{Size: capped, Magnitude: 4},
		)
	}
	for _, shape := range maxShapes(traits)[1:] {
		if shape.style.Longest == "" {
			requests = append(requests, gen.Request{Size: min(top, 300), Max: true, SubCases: 2, Style: shape.style})
		}
	}
	return requests
}

// variedMaxRequests ask for maximal sub-cases that are far from random, since those tend to have the other answers.
func variedMaxRequests() []gen.Request {
	return []gen.Request{
		{Max: true, Magnitude: 3, Style: styled(gen.Random)},
		{Max: true, Style: styled(gen.FewValues)},
		{Max: true, Style: gen.Style{Tree: gen.Path}},
		{Max: true, Magnitude: 12, Style: styled(gen.FewValues)},
		{Max: true, Style: styled(gen.Equal)},
		{Max: true, Magnitude: 1, Style: styled(gen.Random)},
		{Max: true, Magnitude: 1000, Style: styled(gen.Ascending)},
		{Max: true, Magnitude: 30, Style: gen.Style{Tree: gen.RandomTree}},
	}
}

// shape is one way to make a maximal input.
type shape struct {
	name  string
	style gen.Style
}

// magnitudes lists the caps that give the shape ever shorter numbers.
func (s shape) magnitudes() []int64 {
	if s.style.Values == gen.Lowest || s.style.Values == gen.Alternating { // they need no more than two values
		return []int64{anyMagnitude, 99_999, 999, 8}
	}
	return []int64{anyMagnitude, 99_999, 999}
}

// requiredShapes is how many of the first shapes are kept, however large they are.
const requiredShapes = 2

// maxShapes lists the shapes that mean something for a format, the most valuable first.
func maxShapes(t gen.Traits) []shape {
	const maxLongest = 2
	var shapes []shape
	add := func(applies bool, name string, style gen.Style) {
		if applies {
			shapes = append(shapes, shape{"max-" + name, style})
		}
	}
	add(true, "random", gen.Style{Values: gen.Random, Tree: gen.RandomTree})
	add(t.Trees, "path", gen.Style{Values: gen.Highest, Tree: gen.Path, Sparse: true}) // the sums along a path are the largest
	add(!t.Trees && t.Values, "high", styled(gen.Highest))
	add(t.Trees, "star", gen.Style{Values: gen.Random, Tree: gen.Star, Sparse: true})
	add(t.Values, "low", styled(gen.Lowest))
	add(t.Sequences, "ascending", gen.Style{Values: gen.Ascending, Tree: gen.Path})
	add(t.Sequences, "descending", styled(gen.Descending))
	sizes := slices.CompactFunc(slices.Clone(t.Sizes), strings.EqualFold) // to some file systems, n and N are one name
	for _, size := range sizes[:min(len(sizes), maxLongest)] {
		add(len(sizes) > 1, "only-"+size, gen.Style{Values: gen.Random, Tree: gen.Path, Longest: size})
	}
	add(t.Sequences, "alternating", styled(gen.Alternating))
	return shapes
}
