package explain

import "slices"

// A selection lists the numbers of the sub-cases to put in a smaller file, counting from 1.
type selection []int

func only(k int) selection { return selection{k} }

// span selects the sub-cases from first to last.
func span(first, last int) selection {
	selected := make(selection, last-first+1)
	for i := range selected {
		selected[i] = first + i
	}
	return selected
}

func (s selection) last() int { return s[len(s)-1] }

// firstTrue returns an n in (lo, hi] for which holds is true while it is false for n-1, given that it is
// false for lo and true for hi. If guess is in that range, it starts there and moves away in growing steps,
// so a right guess costs two calls. Otherwise it is a binary search.
func firstTrue(lo, hi, guess int, holds func(int) bool) int {
	n, step := guess, 1
	if guess == hi {
		n--
	}
	for hi-lo > 1 {
		if n <= lo || n >= hi {
			n, step = lo+(hi-lo)/2, hi-lo
		}
		if holds(n) {
			hi, n = n, n-step
		} else {
			lo, n = n, n+step
		}
		step *= 4
	}
	return hi
}

// fewestTriggering returns a small selection from earlier for which triggers is true.
// If the failure needs sub-cases 17 and 40, it finds 40 by one bisection and then 17 by another.
// It returns nil if triggers is false for all of earlier, or if its answers contradict each other.
func fewestTriggering(earlier selection, triggers func(selection) bool) selection {
	const maxNeeded = 6 // after finding this many one by one, it returns them with all that come before
	switch {
	case !triggers(earlier):
		return nil
	case triggers(only(earlier.last())):
		return only(earlier.last())
	}
	var needed selection
	for needed == nil || !triggers(needed) {
		if len(needed) == maxNeeded {
			return slices.Concat(earlier, needed)
		}
		n := firstTrue(0, len(earlier), 0, func(n int) bool { return triggers(slices.Concat(earlier[:n], needed)) })
		if n == 0 {
			return nil
		}
		needed, earlier = append(only(earlier[n-1]), needed...), earlier[:n-1]
	}
	// One that was found early may not be needed beside those that were found after it.
	for i := len(needed) - 1; i > 0; i-- {
		if fewer := slices.Delete(slices.Clone(needed), i, i+1); triggers(fewer) {
			needed = fewer
		}
	}
	return needed
}
