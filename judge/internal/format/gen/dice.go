package gen

import (
	"math/bits"

	"cpjudge/judge/internal/format/solve"
)

// dice is the SplitMix64 generator, kept here so that no Go release can change what a seed gives.
type dice struct{ state uint64 }

func (d *dice) next() uint64 {
	d.state += 0x9e3779b97f4a7c15
	z := d.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// upTo draws from 0 to n.
func (d *dice) upTo(n uint64) uint64 {
	if n+1 == 0 {
		return d.next()
	}
	high, _ := bits.Mul64(d.next(), n+1)
	return high
}

// below draws from 0 to n-1.
func (d *dice) below(n int) int { return int(d.upTo(uint64(n - 1))) }

func (d *dice) oneIn(n int) bool { return d.below(n) == 0 }

func (d *dice) uniform(r solve.Range) int64 { return r.Lo + int64(d.upTo(r.Width())) }

// scaled draws from 0 to n, with every number of bits equally likely.
func (d *dice) scaled(n uint64) uint64 { return d.upTo(n >> d.below(bits.Len64(n|1))) }

// edgy draws from r, half of the time where solutions tend to break; like is a value drawn before.
func (d *dice) edgy(r solve.Range, like int64) int64 {
	roll := d.next()
	nudge := int64(roll>>4%3) - 1
	switch roll % 16 {
	case 0:
		return r.Lo
	case 1:
		return r.Hi
	case 2:
		return r.Lo + int64(min(r.Width(), 1+roll>>63))
	case 3:
		return r.Hi - int64(min(r.Width(), 1+roll>>63))
	case 4:
		if r.Has(like + nudge) {
			return like + nudge
		}
	case 5:
		if value := 1<<d.below(bits.Len64(uint64(r.Hi)|1)) + nudge; r.Has(value) {
			return value
		}
	case 6, 7:
		zero := r.Nearest(0)
		if nudge < 0 && r.Lo < zero || zero == r.Hi {
			return zero - int64(d.scaled(uint64(zero-r.Lo)))
		}
		return zero + int64(d.scaled(uint64(r.Hi-zero)))
	}
	return d.uniform(r)
}

func shuffle[T any](d *dice, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := d.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
