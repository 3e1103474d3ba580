package shrink

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"slices"

	"cpjudge/judge/internal/format"
)

// Past these numbers, moves of several values would cost more calls than they are likely to be worth.
const (
	maxGaps        = 32
	maxPairedCells = 12
)

// cell is one number in the input.
type cell struct {
	subCase int
	v       *format.Var
	index   int
}

// move lowers some cells by one amount, as far as their floors or the largest of the cells under them.
type move struct{ cells, under []cell }

func (k *shrinker) value(at cell) int64 { return values(k.cases[at.subCase], at.v)[at.index] }

func (k *shrinker) magnitude(at cell) uint64 { return distance(k.value(at), 0) }

// cells lists the numbers that can be changed by themselves.
func (k *shrinker) cells() []cell {
	var cells []cell
	for i, c := range k.cases {
		for _, v := range k.spec.Vars {
			for j := 0; k.free(v) && j < len(values(c, v)); j++ {
				cells = append(cells, cell{i, v, j})
			}
		}
	}
	return cells
}

// flatten sets runs of an array or column to its floor, and runs of a string to its first letter.
func (k *shrinker) flatten() {
	for i := range k.cases {
		for _, v := range k.spec.Vars {
			if k.free(v) && !v.Scalar() {
				k.flattenRuns(i, len(values(k.cases[i], v)), func(c *format.Case, r run) {
					copy(values(c, v)[r.start:], slices.Repeat([]int64{k.floor(v)}, r.n))
				})
			}
			for j, text := range k.cases[i].Series[v.Slot].Text {
				k.flattenRuns(i, len(text), func(c *format.Case, r run) {
					text := &c.Series[v.Slot].Text[j]
					*text = slices.Concat((*text)[:r.start], bytes.Repeat([]byte(v.Alphabet[:1]), r.n), (*text)[r.start+r.n:])
				})
			}
		}
	}
}

func (k *shrinker) flattenRuns(i, size int, set func(*format.Case, run)) {
	k.removeRuns(func() int { return size }, func(r run) bool {
		return k.tryEdit(i, func(c *format.Case) bool {
			set(c, r)
			return true
		})
	})
}

// closeGaps draws related values towards each other, keeping their order and the distances among the larger.
func (k *shrinker) closeGaps() {
	for _, m := range k.familyGaps(k.cells()) {
		k.descend(m)
	}
}

func (k *shrinker) lowerEach() {
	for _, at := range k.cells() {
		if k.ctx.Err() == nil {
			k.descend(move{cells: []cell{at}})
		}
	}
}

// lowerTogether is for failures that hang on a balance between values.
func (k *shrinker) lowerTogether() {
	cells := k.cells()
	for k.tryValues(cells, func(at cell, value int64) int64 { return k.solver.Slot(at.v.Slot).Nearest(value / 2) }) {
		continue
	}
	for _, m := range k.gaps(cells) {
		k.descend(m)
	}
	if len(cells) > maxPairedCells {
		return
	}
	var singles []move
	for _, at := range cells {
		singles = append(singles, move{cells: []cell{at}})
	}
	for _, moves := range [...][]move{k.familyGaps(cells), singles} {
		for i, a := range moves {
			for _, b := range moves[:i] {
				k.descend(a, b)
			}
		}
	}
}

func (k *shrinker) familyGaps(cells []cell) []move {
	families := make([][]cell, len(k.spec.Vars))
	for _, at := range cells {
		family := k.families.Find(at.v.Slot)
		families[family] = append(families[family], at)
	}
	var moves []move
	for _, family := range families {
		moves = append(moves, k.gaps(family)...)
	}
	return moves
}

// gaps has, for each magnitude among cells, the move of all that are at least as large.
func (k *shrinker) gaps(cells []cell) []move {
	cells = slices.SortedStableFunc(slices.Values(cells), func(a, b cell) int { return cmp.Compare(k.magnitude(a), k.magnitude(b)) })
	var moves []move
	for i := range cells {
		if i == 0 || k.magnitude(cells[i]) != k.magnitude(cells[i-1]) {
			moves = append(moves, move{cells[i:], cells[max(0, i-1):i]})
		}
	}
	return moves[:min(len(moves), maxGaps)]
}

// room is how far all the moves can go.
func (k *shrinker) room(moves []move) uint64 {
	room := uint64(math.MaxUint64)
	for _, m := range moves {
		for _, at := range m.cells {
			room = min(room, distance(k.value(at), k.floor(at.v)))
			for _, under := range m.under {
				room = min(room, k.magnitude(at)-min(k.magnitude(at), k.magnitude(under)))
			}
		}
	}
	return room
}

// descend takes moves as far as the input keeps failing. It looks first near the end of their room,
// where most failures allow them to be, and bisects only once a short step shows that they can move at all.
func (k *shrinker) descend(moves ...move) {
	room := k.room(moves)
	step := func(by uint64) bool {
		if by == 0 || by > room || !k.lower(moves, by) {
			return false
		}
		room -= by
		return true
	}
	if room == 0 || step(room) || step(room-1) || step(room-2) || !step(2) && !step(1) {
		return
	}
	// Even steps come first, since many failures hang on parity.
	for left := uint64(4); left < min(room, 1<<32) && !step((room-left)&^1); left *= left {
		continue
	}
	for by := uint64(1) << bits.Len64(room>>1); by > 0; by /= 2 {
		step(by)
	}
}

func (k *shrinker) lower(moves []move, by uint64) bool {
	var cells []cell
	for _, m := range moves {
		cells = append(cells, m.cells...)
	}
	return k.tryValues(cells, func(at cell, value int64) int64 {
		floor := k.floor(at.v)
		if value < floor {
			return value + int64(min(by, distance(value, floor)))
		}
		return value - int64(min(by, distance(value, floor)))
	})
}

// tryValues tries the input with each of cells changed.
func (k *shrinker) tryValues(cells []cell, change func(cell, int64) int64) bool {
	if k.ctx.Err() != nil {
		return false
	}
	cases := slices.Clone(k.cases)
	for _, at := range cells {
		if cases[at.subCase] == k.cases[at.subCase] {
			cases[at.subCase] = cases[at.subCase].Clone()
		}
		value := &values(cases[at.subCase], at.v)[at.index]
		*value = change(at, *value)
	}
	for i, c := range cases {
		if c != k.cases[i] {
			k.repair(c, run{start: math.MaxInt})
		}
	}
	return k.try(cases)
}
