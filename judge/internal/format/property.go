package format

import (
	"encoding/binary"
	"fmt"
	"sort"
	"strings"
)

// checkProperty returns the first place at which c breaks p, or nil.
func (c *SubCaseValues) checkProperty(p *Property) *InputError {
	v := p.Vars[len(p.Vars)-1]
	series := &c.Series[v.Slot]
	fault := func(index int, what string) *InputError {
		if what == "" {
			return nil
		}
		return &InputError{Line: c.line(v, sort.SearchInts(series.Ends, index+1)), Value: what, Constraint: p.Origin}
	}
	switch {
	case p.Vertices != nil:
		return fault(checkGraph(c, p))
	case p.Name == DistinctTuples:
		return c.checkTuples(p)
	case v.Len == nil, p.Name == DistinctAll:
		return fault(checkSequence(p.Name, v, series, 0, len(series.Values)))
	}
	for row := range series.Ends {
		start, end := series.Row(row)
		if err := fault(checkSequence(p.Name, v, series, start, end)); err != nil {
			return err
		}
	}
	return nil
}

// checkTuples returns the first position at which p's vars have the same values as at an earlier one, or nil.
func (c *SubCaseValues) checkTuples(p *Property) (err *InputError) {
	seen, key := make(map[string]bool, len(c.Series[p.Vars[0].Slot].Values)), []byte(nil)
	c.All(p.Vars, func(at Position) bool {
		key = key[:0]
		for _, v := range p.Vars {
			key = binary.AppendVarint(key, c.Slots[v.Slot])
		}
		if !seen[string(key)] {
			seen[string(key)] = true
			return true
		}
		err = &InputError{Constraint: p.Origin}
		var names, values []string
		for _, v := range p.Vars {
			names, values = append(names, v.Name), append(values, v.Format(c.Slots[v.Slot]))
			err.Line = max(err.Line, c.line(v, at.Row))
		}
		err.Value = fmt.Sprintf("a second (%s) = (%s)", strings.Join(names, ", "), strings.Join(values, ", "))
		return false
	})
	return err
}

// checkSequence finds the first of series[start:end] that breaks a property and describes it. If none does, what is "".
func checkSequence(property string, v *Var, series *Series, start, end int) (index int, what string) {
	if v.Kind == String {
		if i := firstRepeat(end-start, func(i int) string { return string(series.Text[start+i]) }); i >= 0 {
			return start + i, fmt.Sprintf("a second %s = %s", v.Name, quote(series.Text[start+i]))
		}
		return 0, ""
	}
	values := series.Values[start:end]
	for i, value := range values {
		switch {
		case property == Sorted && i > 0 && value < values[i-1]:
			return start + i, fmt.Sprintf("%s = %s after %s", v.Name, v.Format(value), v.Format(values[i-1]))
		case property == Perm && (value < 1 || value > int64(len(values))):
			return start + i, fmt.Sprintf("%s = %d among %d values", v.Name, value, len(values))
		}
	}
	if property != Sorted {
		if i := firstRepeat(len(values), func(i int) int64 { return values[i] }); i >= 0 {
			return start + i, fmt.Sprintf("a second %s = %s", v.Name, v.Format(values[i]))
		}
	}
	return 0, ""
}

// firstRepeat returns the first index below n that has the same key as an earlier index, or -1.
func firstRepeat[K comparable](n int, key func(int) K) int {
	seen := make(map[K]struct{}, n)
	for i := range n {
		seen[key(i)] = struct{}{}
		if len(seen) <= i {
			return i
		}
	}
	return -1
}

// checkGraph finds the first edge that breaks a property and describes it. If none does, what is "".
func checkGraph(c *SubCaseValues, p *Property) (index int, what string) {
	from, to := c.Series[p.Vars[0].Slot].Values, c.Series[p.Vars[1].Slot].Values
	edges := len(from)
	edge := func(i int, fault string) (int, string) {
		return i, fmt.Sprintf("the edge %d %d, which %s,", from[i], to[i], fault)
	}
	n, ok := p.Vertices.Eval(c.Slots)
	wrongEdgeCount := p.Name == Tree && int64(edges) != n-1 || p.Name == Connected && int64(edges) < n-1
	if !ok || n < 0 || wrongEdgeCount {
		return edges, fmt.Sprintf("a graph of %d vertices and %d edges", n, edges)
	}
	for i := range from {
		switch {
		case min(from[i], to[i]) < 1 || max(from[i], to[i]) > n:
			return edge(i, fmt.Sprintf("leaves the vertices 1..%d", n))
		case from[i] == to[i] && p.Name != Connected:
			return edge(i, "is a loop")
		}
	}
	if p.Name == Simple {
		if i := firstRepeat(edges, func(i int) [2]int64 { return [2]int64{min(from[i], to[i]), max(from[i], to[i])} }); i >= 0 {
			return edge(i, "repeats an earlier one")
		}
		return 0, ""
	}
	parts, joined := NewPartition(int(n)+1), int64(0)
	for i := range from {
		if parts.Join(int(from[i]), int(to[i])) {
			joined++
		} else if p.Name == Tree {
			return edge(i, "closes a cycle")
		}
	}
	if joined < n-1 {
		return edges, fmt.Sprintf("a graph in %d pieces", n-joined)
	}
	return 0, ""
}
