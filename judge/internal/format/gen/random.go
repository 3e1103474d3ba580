package gen

import (
	"math"
	"math/bits"

	"cpjudge/judge/internal/format/solve"
)

// random is the SplitMix64 generator. It is written out here so that no Go release can change what a seed gives.
type random struct{ state uint64 }

// newRandom scrambles the seed first. Otherwise some pairs of seeds would give the same sequence, shifted by one.
func newRandom(seed uint64) random {
	scrambler := random{state: seed}
	return random{state: scrambler.next()}
}

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// upTo draws from 0 to n.
func (r *random) upTo(n uint64) uint64 {
	if n == math.MaxUint64 {
		return r.next()
	}
	high, _ := bits.Mul64(r.next(), n+1)
	return high
}

// below draws from 0 to n-1.
func (r *random) below(n int) int { return int(r.upTo(uint64(n - 1))) }

func (r *random) oneIn(n int) bool { return r.below(n) == 0 }

func (r *random) uniform(from solve.Range) int64 { return from.Lo + int64(r.upTo(from.Width())) }

// logUniform draws from 0 to n, with short numbers about as likely as long ones.
func (r *random) logUniform(n uint64) uint64 { return r.upTo(n >> r.below(bits.Len64(n|1))) }

// edgeCase draws from a range. Half of the time it aims for a value on which solutions tend to go wrong.
func (r *random) edgeCase(from solve.Range, earlier int64) int64 {
	roll := r.next()
	offset := int64(roll>>4%3) - 1 // -1, 0 or 1
	switch roll % 16 {
	case 0:
		return from.Lo
	case 1:
		return from.Hi
	case 2: // 1 or 2 above the lower bound
		return from.Lo + int64(min(from.Width(), 1+roll>>63))
	case 3: // 1 or 2 below the upper bound
		return from.Hi - int64(min(from.Width(), 1+roll>>63))
	case 4: // at or next to the earlier value
		if from.Has(earlier + offset) {
			return earlier + offset
		}
	case 5: // at or next to a power of two
		if value := 1<<r.below(bits.Len64(uint64(from.Hi)|1)) + offset; from.Has(value) {
			return value
		}
	case 6, 7: // small, on either side of zero
		zero := from.Nearest(0)
		if offset < 0 && from.Lo < zero || zero == from.Hi {
			return zero - int64(r.logUniform(uint64(zero-from.Lo)))
		}
		return zero + int64(r.logUniform(uint64(from.Hi-zero)))
	}
	return r.uniform(from)
}

// choose draws one of the options. An option that is listed twice is twice as likely.
func choose[T comparable](r *random, options ...T) T { return options[r.below(len(options))] }

func shuffle[T int64 | edge | []int64 | Piece](r *random, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
