package explain

import (
	"cmp"
	"slices"
)

// firstTrue returns an n in (lo, hi] for which holds is true while it is false for n-1, given that it is
// false for lo and true for hi. If guess is in that range, it starts there and moves away in growing steps,
// so a right guess costs two calls. Otherwise it is a binary search.
func firstTrue(lo, hi, guess int, holds func(int) (bool, error)) (int, error) {
	n, step := guess, 1
	if guess == hi {
		n--
	}
	for hi-lo > 1 {
		if n <= lo || n >= hi {
			n, step = lo+(hi-lo)/2, hi-lo
		}
		yes, err := holds(n)
		if err != nil {
			return 0, err
		}
		if yes {
			hi, n = n, n-step
		} else {
			lo, n = n, n+step
		}
		step *= 4
	}
	return hi, nil
}

// fewestTriggering returns a small selection from earlier for which triggers is true, given that it is true for
// all of earlier. If the failure needs sub-cases 17 and 40, it finds 40 by one bisection and then 17 by another.
func fewestTriggering(earlier span, triggers func(selection) (bool, error)) (selection, error) {
	const maxNeeded = 6 // after finding this many one by one, it returns them with all that come before
	if ok, err := triggers(selection{earlier}); !ok {
		return nil, cmp.Or(err, errUnsteady)
	}
	if ok, err := triggers(only(earlier.last)); ok || err != nil {
		return only(earlier.last), err
	}
	var needed selection
	for enough := false; !enough; {
		if len(needed) == maxNeeded {
			return append(selection{earlier}, needed...), nil
		}
		last, err := firstTrue(earlier.first-1, earlier.last, 0, func(last int) (bool, error) {
			return triggers(append(selection{{earlier.first, last}}, needed...))
		})
		if err != nil || last < earlier.first {
			return nil, cmp.Or(err, errUnsteady)
		}
		needed, earlier.last = append(only(last), needed...), last-1
		enough, err = triggers(needed)
		if err != nil {
			return nil, err
		}
	}
	// One that was found early may not be needed beside those that were found after it.
	for i := len(needed) - 1; i > 0; i-- {
		fewer := slices.Delete(slices.Clone(needed), i, i+1)
		if ok, err := triggers(fewer); err != nil {
			return nil, err
		} else if ok {
			needed = fewer
		}
	}
	return needed, nil
}
