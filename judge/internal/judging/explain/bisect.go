package explain

import "slices"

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

// fewestTriggering returns a small selection from earlier for which triggers is true, given that it is true for
// all of earlier. If the failure needs sub-cases 17 and 40, it finds 40 by one bisection and then 17 by another.
// It returns nil if the answers of triggers contradict each other.
func fewestTriggering(earlier span, triggers func(selection) bool) selection {
	const maxNeeded = 6 // after finding this many one by one, it returns them with all that come before
	if triggers(only(earlier.last)) {
		return only(earlier.last)
	}
	var needed selection
	for needed == nil || !triggers(needed) {
		if len(needed) == maxNeeded {
			return append(selection{earlier}, needed...)
		}
		last := firstTrue(earlier.first-1, earlier.last, 0, func(last int) bool {
			return triggers(append(selection{{earlier.first, last}}, needed...))
		})
		if last < earlier.first {
			return nil
		}
		needed, earlier.last = append(only(last), needed...), last-1
	}
	// One that was found early may not be needed beside those that were found after it.
	for i := len(needed) - 1; i > 0; i-- {
		if fewer := slices.Delete(slices.Clone(needed), i, i+1); triggers(fewer) {
			needed = fewer
		}
	}
	return needed
}
