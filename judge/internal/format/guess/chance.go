package guess

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

const (
	// needlessCost is the harm of a needless claim that excludes every input. A missed guarantee costs 1.
	needlessCost = 0.04
	// clutter is added to the share of inputs that a claim excludes, since even a harmless line has to be read.
	clutter = 0.6

	// These lower the prior of a claim whose names all have a stated upper bound, since a statement that made the claim would
	// mostly have been understood. That is nearly certain for an inequality, which it would write as a formula.
	statedDiscount           = 0.12
	statedInequalityDiscount = 0.005

	// minChance is the least chance that any claim has of holding in one small sub-case.
	minChance = 0.03
	// handwritten is the most values that a sample's author is expected to write by hand. Habits fade beyond it.
	handwritten = 10

	maxRedraws   = 24   // of one sub-case, for one claim
	redrawBudget = 2048 // values; a larger sub-case is redrawn fewer times
	jitter       = 2    // a redrawn value is at most this far from one that was seen

	maxKept = 200 // claims; with the bounds, they stay within the limits of a format.txt
)

// evidence is what redrawing shows about a claim.
type evidence struct {
	weight   float64 // its prior odds, divided by the chance that it holds in all the sub-cases by accident
	passRate float64 // the share of redrawn sub-cases that meet it
}

// likely returns the claims that are worth keeping, the likeliest first.
func (p *problem) likely(claims []*claim) []*claim {
	found := map[string]evidence{}
	for _, c := range claims {
		found[c.text] = p.weigh(c)
	}
	worthKeeping := map[string]bool{}
	for _, c := range claims {
		odds, excluded := c.beyondWeaker(found)
		c.odds, worthKeeping[c.text] = odds, odds >= needlessCost*(clutter+excluded)
	}
	kept := slices.DeleteFunc(claims, func(c *claim) bool {
		partsAreKept := c.equalsItsParts && !slices.ContainsFunc(c.implies, func(part string) bool { return !worthKeeping[part] })
		return !worthKeeping[c.text] && !partsAreKept
	})
	slices.SortStableFunc(kept, func(a, b *claim) int { return cmp.Compare(b.odds, a.odds) })
	return kept[:min(len(kept), maxKept)]
}

// beyondWeaker gives the odds that c is a guarantee, and the share of inputs that only c excludes. The claims that c
// implies compete with it to explain the inputs: if K <= N is guaranteed, then K < N holds by chance more easily.
func (c *claim) beyondWeaker(found map[string]evidence) (odds, excluded float64) {
	rivals, allowed := 1.0, 1.0
	for _, text := range c.implies {
		if weaker, holds := found[text]; holds {
			rivals += weaker.weight
			allowed = min(allowed, weaker.passRate)
		}
	}
	own := found[c.text]
	return own.weight / rivals, max(0, 1-own.passRate/max(allowed, minChance))
}

// weigh redraws the values of c in each example. The examples stand for all the sub-cases.
func (p *problem) weigh(c *claim) evidence {
	const minLogChance = -300 // keeps the weights finite
	random := rand.New(rand.NewPCG(0, 0))
	logChance, passRate, share := 0.0, 0.0, 1/float64(len(p.examples))
	for _, example := range p.examples {
		rate, values := c.passRate(example, random)
		habit := max(c.habit, minChance) * min(1, handwritten/float64(values))
		byHabit := c.habit > 0 && slices.ContainsFunc(c.names, func(n *name) bool { return isProgression(n.valuesIn(example)) })
		if !byHabit {
			logChance += math.Log(habit+(1-habit)*rate) * share * float64(p.subCases)
		}
		passRate += rate * share
	}
	prior := c.prior
	switch {
	case slices.ContainsFunc(c.names, func(n *name) bool { return !n.hasUpperBound() }):
	case c.isInequality():
		prior *= statedInequalityDiscount
	default:
		prior *= statedDiscount
	}
	return evidence{weight: prior / (1 - prior) / math.Exp(max(logChance, minLogChance)), passRate: passRate}
}

// isProgression reports whether values are like 1 2 3 4 or 5 5 5. An author writes those whatever the guarantees are,
// so they are no evidence for a claim that habit can explain.
func isProgression(values []int64) bool {
	for i := 2; i < len(values); i++ {
		if values[i]-values[i-1] != values[1]-values[0] {
			return false
		}
	}
	return len(values) > 2
}

// passRate is how often c holds when its values in a sub-case are redrawn. It also says how many values the longest
// of its names has. If c is about any elements then only those are redrawn, since their count must stay as it is.
func (c *claim) passRate(example *format.SubCaseValues, random *rand.Rand) (rate float64, values int) {
	redrawn := slices.DeleteFunc(slices.Clone(c.names), (*name).Scalar)
	if len(redrawn) == 0 {
		redrawn = c.names
	}
	trial := *example
	trial.Slots, trial.Series = slices.Clone(example.Slots), slices.Clone(example.Series)
	values, size := 1, 1
	for _, n := range redrawn {
		series := &trial.Series[n.Slot]
		series.Values, series.Text = slices.Clone(series.Values), slices.Clone(series.Text)
		values, size = max(values, len(series.Values)), size+len(series.Values)
		for _, text := range series.Text {
			size += len(text)
		}
	}
	passes, redraws := 0, max(1, min(maxRedraws, redrawBudget/size))
	for range redraws {
		for _, n := range redrawn {
			n.redraw(&trial, c.sign != "", random)
		}
		if c.holdsIn(&trial) {
			passes++
		}
	}
	return float64(passes) / float64(redraws), values
}

// redraw replaces the values of n in a sub-case with ones near those that were seen. A string gets either a new
// length, which is all that a comparison reads, or new characters.
func (n *name) redraw(c *format.SubCaseValues, lengthOnly bool, random *rand.Rand) {
	if n.Kind == format.String && !lengthOnly {
		alphabet, texts := n.seenChars(), c.Series[n.Slot].Text
		for i := range texts {
			texts[i] = make([]byte, len(texts[i]))
			for j := range texts[i] {
				texts[i][j] = alphabet[random.IntN(len(alphabet))]
			}
		}
		return
	}
	values, allowed := n.valuesIn(c), n.ownRange()
	if !n.hasUpperBound() && n.seen.Hi >= maxCode {
		allowed.Hi = max(allowed.Hi, commonSize) // a value that could not go higher would meet every upper bound
	}
	for i := range values {
		near := solve.Point(n.pool[random.IntN(len(n.pool))]).Plus(solve.Range{Lo: -jitter, Hi: jitter}).Intersect(allowed)
		values[i] = near.Lo + random.Int64N(int64(min(near.Width(), 2*jitter))+1)
	}
}
