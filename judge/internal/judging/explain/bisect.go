package explain

// firstHolding returns an n in (lo, hi] for which holds is true while it is false for n-1,
// given that it is false for lo and true for hi. A guess in that range is tried first, and
// the search widens from there; without one it halves.
func firstHolding(lo, hi, guess int, holds func(int) (bool, error)) (int, error) {
	probe, step := guess, 1
	if guess == hi {
		probe--
	}
	for hi-lo > 1 {
		if probe <= lo || probe >= hi {
			probe, step = lo+(hi-lo)/2, hi-lo
		}
		yes, err := holds(probe)
		if err != nil {
			return 0, err
		}
		if yes {
			hi, probe = probe, probe-step
		} else {
			lo, probe = probe, probe+step
		}
		step *= 4
	}
	return hi, nil
}
