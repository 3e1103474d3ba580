package layout

import (
	"cmp"
	"slices"
)

// The limits of a search. A step is about one row or one count tried.
const (
	baseSteps     = 1_000_000
	stepsPerLine  = 60
	mostSteps     = 100_000_000
	maxLayoutCost = 150
	maxBlocks     = 12
	maxProbed     = 4  // how many inputs' first sub-cases guide the search
	maxHeadRows   = 32 // how many rows of a block are looked at before a layout is tried on everything
)

// A prefix is the first blocks of a layout.
type prefix struct {
	*start
	parent *prefix // nil for the prefix with no blocks
	last   block
	cost   int
	used   valueSet // by its counts
	next   stage
}

// A stage is what is still to be done with a prefix. Each is put off until no cheaper layout is left to find.
type stage uint8

const (
	toFit      stage = iota // its cost lacks that of the last block's form
	toComplete              // it may be a whole layout
	toExtend
)

// leastCost is the least that a layout can cost if it comes from p's next stage.
func (p *prefix) leastCost() int {
	switch {
	case p.next == toFit && (p.last.kind == rows || p.last.kind == listLine):
		return p.cost + arrayCost
	case p.next == toExtend:
		return p.cost + blockCost + valueCost
	}
	return p.cost
}

func (p *prefix) appendBlocks(blocks []block) []block {
	if p.parent == nil {
		return blocks
	}
	return append(p.parent.appendBlocks(blocks), p.last)
}

// A match is a layout that explains every input.
type match struct {
	start  *start
	blocks []block
	forms  []form // by block
	cost   int
}

type search struct {
	allowRagged bool
	queue       [maxLayoutCost + 1][]*prefix // by least cost, in the order of arrival
	steps       int
	maxSteps    int
	cost        int             // of the prefixes that are being taken from the queue
	maxCost     int             // of a believable layout, given those found so far
	counts      map[int][]count // by the number of values that they are over

	// These are only kept for their memory.
	blocks, offered []block
	cursors         [maxProbed]cursor
	forms           []form
}

// findMatches returns the believable layouts of the cases, the cheapest first.
func findMatches(starts []*start, allowRagged bool) ([]match, error) {
	s := &search{maxSteps: baseSteps, allowRagged: allowRagged, maxCost: maxLayoutCost, counts: map[int][]count{}}
	for _, each := range starts {
		s.push(&prefix{start: each, cost: each.cost, next: toExtend})
		for _, in := range each.inputs {
			s.maxSteps = min(s.maxSteps+stepsPerLine*len(in.lines), mostSteps)
		}
	}
	var matches []match
	for ; s.cost <= s.maxCost; s.cost++ {
		for i := 0; i < len(s.queue[s.cost]) && s.steps < s.maxSteps; i++ {
			p := s.queue[s.cost][i]
			s.blocks = p.appendBlocks(s.blocks[:0])
			switch p.next {
			case toFit:
				s.fitLast(p)
			case toComplete:
				if m, ok := s.complete(p); ok {
					matches, s.maxCost = append(matches, m), min(s.maxCost, m.cost+tieMargin)
				}
				p.next = toExtend
				s.push(p)
			case toExtend:
				s.extend(p)
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.cost, b.cost) })
	switch {
	case len(matches) > 0:
		believable := matches[0].cost + tieMargin
		return slices.DeleteFunc(matches, func(m match) bool { return m.cost > believable }), nil
	case s.steps >= s.maxSteps:
		return nil, ErrGaveUp
	}
	return nil, ErrNone
}

func (s *search) countsOver(values int) []count {
	if s.counts[values] == nil {
		s.counts[values] = countsOver(values)
	}
	return s.counts[values]
}

func (s *search) push(p *prefix) {
	const pushSteps = 16 // about how much longer than a step it takes
	if cost := max(s.cost, p.leastCost()); cost <= s.maxCost {
		s.steps += pushSteps
		s.queue[cost] = append(s.queue[cost], p)
	}
}

// heads returns a cursor after these blocks in the first sub-case of some inputs. They must fit there.
func (s *search) heads(from *start, blocks []block) []cursor {
	cursors := s.cursors[:min(len(from.inputs), maxProbed)]
	for i := range cursors {
		cursors[i].input, cursors[i].at = from.inputs[i], from.inputs[i].first
		cursors[i].readSubCase(blocks, nil)
		s.steps += len(blocks)
	}
	return cursors
}

// extend queues each way to add a block to p.
func (s *search) extend(p *prefix) {
	if len(s.blocks) == maxBlocks {
		return
	}
	for _, b := range s.nextBlocks(s.heads(p.start, s.blocks)) {
		if cost := p.cost + b.cost(p.used); cost <= s.maxCost {
			s.push(&prefix{start: p.start, parent: p, last: b, cost: cost, used: p.used | b.count.uses()})
		}
	}
}

// fitLast queues p again with the cost of its last block's form, if the first rows of that block have one.
func (s *search) fitLast(p *prefix) {
	f := &fitter{block: p.last, forms: s.forms[:0]}
	cursors := s.heads(p.start, s.blocks[:len(s.blocks)-1])
	for i := range cursors {
		fits := s.addRows(f, &cursors[i], min(cursors[i].lines(p.last), maxHeadRows))
		s.forms = f.forms
		if !fits {
			return
		}
	}
	best, cost := f.cheapest(p.used)
	if f.rows == 0 {
		cost = columnsCost(2) // later sub-cases will show its form
	}
	p.cost, p.used, p.next = p.cost+cost, p.used|best.uses(), toComplete
	s.push(p)
}

// complete tries p as the whole layout of every input.
func (s *search) complete(p *prefix) (match, bool) {
	if !s.read(p.start, s.blocks, nil) {
		return match{}, false
	}
	m := match{start: p.start, blocks: slices.Clone(s.blocks), cost: p.start.cost}
	fitters := make([]fitter, len(m.blocks))
	for i, b := range m.blocks {
		fitters[i].block = b
	}
	if !s.read(p.start, m.blocks, fitters) {
		return m, false
	}
	var used valueSet
	for i, f := range fitters {
		m.cost += f.cost(used) + f.steadyCost()
		used |= f.count.uses()
		best, cost := f.cheapest(used)
		if cost == noFit || f.kind == optionalLine && f.fewest > 0 {
			return m, false
		}
		if best.shapes != nil && i < len(fitters)-1 {
			cost += 2 * unusualCost // queries come last
		}
		m.forms, m.cost, used = append(m.forms, best), m.cost+cost, used|best.uses()
	}
	return m, true
}

// read reports whether the blocks use up every input.
// It shows the rows to the fitters, if there are any. Without them it skips over rows, so it is far quicker.
func (s *search) read(from *start, blocks []block, fitters []fitter) bool {
	c := &s.cursors[0]
	var visit func(index, lines int) bool
	if fitters != nil {
		visit = func(index, lines int) bool { return s.addRows(&fitters[index], c, lines) }
	}
	for _, in := range from.inputs {
		c.input, c.at = in, in.first
		for range in.subCases {
			s.steps += 1 + len(blocks)
			if !c.readSubCase(blocks, visit) {
				return false
			}
		}
		if c.at != len(in.lines) {
			return false
		}
	}
	return true
}
