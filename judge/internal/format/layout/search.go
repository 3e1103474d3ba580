package layout

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

// The limits of a search. A step is about one row or one count tried.
const (
	baseSteps    = 1_500_000
	stepsPerLine = 60
	maxBlocks    = 12
	maxProbed    = 4  // how many inputs' first sub-cases guide the search
	maxHeadRows  = 32 // how many rows of a block are looked at before a layout is tried on everything
)

// A start is one reading of the inputs: each begins with T, or none does.
type start struct {
	hasT   bool
	inputs []*input // the shortest first, since a wrong layout fails soonest there
	cost   int
}

// A prefix is the first blocks of a layout.
type prefix struct {
	*start
	parent *prefix // nil for the prefix with no blocks
	last   block
	cost   int
	used   valueSet // by its counts
	fitted bool     // the cost includes that of the last block's form
	order  int      // breaks ties, so that the result does not depend on the heap
}

func (p *prefix) blocks() []block {
	if p.parent == nil {
		return make([]block, 0, maxBlocks)
	}
	return append(p.parent.blocks(), p.last)
}

// A queue is a heap of prefixes, the cheapest first.
type queue []*prefix

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].order < q[j].order
}
func (q *queue) Push(p any) { *q = append(*q, p.(*prefix)) }
func (q *queue) Pop() any {
	p := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return p
}

// A match is a layout that explains every input.
type match struct {
	hasT   bool
	blocks []block
	forms  []form // by block
	cost   int
	cut    uint64 // a hash of where the sub-cases end
}

type search struct {
	queue    queue
	pushed   int
	steps    int
	maxSteps int
	maxCost  int // of a believable layout, given those found so far
	counts   map[int][]count
}

// findMatches returns the believable layouts of the cases, the cheapest first.
func findMatches(cases []Case) ([]match, error) {
	s := &search{maxSteps: baseSteps, maxCost: math.MaxInt32 - 1, counts: map[int][]count{}}
	for _, each := range starts(cases) {
		s.push(&prefix{start: each, cost: each.cost, fitted: true})
		for _, in := range each.inputs {
			s.maxSteps += stepsPerLine * len(in.lines)
		}
	}
	var matches []match
	for len(s.queue) > 0 && s.queue[0].cost <= s.maxCost && s.steps < s.maxSteps {
		p := heap.Pop(&s.queue).(*prefix)
		if !p.fitted {
			s.fitLast(p)
			continue
		}
		if m, ok := s.complete(p); ok {
			matches, s.maxCost = append(matches, m), min(s.maxCost, m.cost+tieMargin)
		}
		s.extend(p)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.cost, b.cost) })
	switch {
	case len(matches) > 0:
		return slices.DeleteFunc(matches, func(m match) bool { return m.cost > s.maxCost }), nil
	case s.steps >= s.maxSteps:
		return nil, ErrGaveUp
	}
	return nil, ErrNone
}

// starts returns the readings that all the cases allow.
func starts(cases []Case) []*start {
	with, without := &start{hasT: true}, &start{}
	for _, c := range slices.SortedStableFunc(slices.Values(cases), func(a, b Case) int { return len(a.Input) - len(b.Input) }) {
		t := newTable(c.Input)
		without.inputs = append(without.inputs, &input{t, 0, 1})
		subCases := t.count(0)
		if 0 < subCases && subCases < len(t.lines) {
			with.inputs = append(with.inputs, &input{t, 1, subCases})
		}
		if answerLines := countLines(c.Answer); 0 < answerLines && answerLines < subCases {
			with.cost = fewerAnswersCost
		}
	}
	switch {
	case len(cases) == 0:
		return nil
	case len(with.inputs) < len(cases):
		return []*start{without}
	}
	return []*start{with, without}
}

func (s *search) countsOver(values int) []count {
	if s.counts[values] == nil {
		s.counts[values] = countsOver(values)
	}
	return s.counts[values]
}

func (s *search) push(p *prefix) {
	const pushSteps = 16 // about how much longer than a step it takes
	if p.cost <= s.maxCost {
		p.order = s.pushed
		s.pushed++
		s.steps += pushSteps
		heap.Push(&s.queue, p)
	}
}

// heads returns a cursor after these blocks in the first sub-case of some inputs. They must fit there.
func (s *search) heads(from *start, blocks []block) []cursor {
	var cursors []cursor
	for _, in := range from.inputs[:min(len(from.inputs), maxProbed)] {
		c := cursor{input: in, at: in.first}
		c.readSubCase(blocks, nil)
		s.steps += len(blocks)
		cursors = append(cursors, c)
	}
	return cursors
}

// extend queues each way to add a block to p.
func (s *search) extend(p *prefix) {
	blocks := p.blocks()
	if len(blocks) == maxBlocks || p.cost+blockCost > s.maxCost {
		return
	}
	for _, b := range s.nextBlocks(s.heads(p.start, blocks)) {
		s.push(&prefix{start: p.start, parent: p, last: b, cost: p.cost + b.cost(p.used), used: p.used | b.count.uses()})
	}
}

// fitLast queues p again with the cost of its last block's form, if the first rows of that block have one.
func (s *search) fitLast(p *prefix) {
	f := &fitter{block: p.last}
	for _, c := range s.heads(p.start, p.parent.blocks()) {
		if !s.addRows(f, &c, min(c.lines(p.last), maxHeadRows)) {
			return
		}
	}
	best, cost := f.cheapest(p.used)
	if f.rows == 0 {
		cost = columnsCost(2) // later sub-cases will show its form
	}
	p.cost, p.used, p.fitted = p.cost+cost, p.used|best.uses(), true
	s.push(p)
}

// complete tries p as the whole layout of every input.
func (s *search) complete(p *prefix) (match, bool) {
	m := match{hasT: p.hasT, blocks: p.blocks(), cost: p.start.cost}
	if _, ok := s.read(p.start, m.blocks, nil); !ok {
		return m, false
	}
	fitters := make([]fitter, len(m.blocks))
	for i, b := range m.blocks {
		fitters[i].block = b
	}
	cut, ok := s.read(p.start, m.blocks, fitters)
	if !ok {
		return m, false
	}
	m.cut = cut
	var used valueSet
	for _, f := range fitters {
		m.cost += f.cost(used)
		used |= f.count.uses()
		best, cost := f.cheapest(used)
		if cost == math.MaxInt32 || f.kind == optionalLine && f.absences == 0 {
			return m, false
		}
		m.forms, m.cost, used = append(m.forms, best), m.cost+cost, used|best.uses()
	}
	return m, true
}

// read reports whether the blocks use up every input, and returns a hash of where the sub-cases end.
// It shows the rows to the fitters, if there are any. Without them it skips over rows, so it is far quicker.
func (s *search) read(from *start, blocks []block, fitters []fitter) (cut uint64, ok bool) {
	const hashFactor = 1_000_003
	var c cursor
	var visit func(index, lines int) bool
	if fitters != nil {
		visit = func(index, lines int) bool { return s.addRows(&fitters[index], &c, lines) }
	}
	for _, in := range from.inputs {
		c.input, c.at = in, in.first
		for range in.subCases {
			s.steps += 1 + len(blocks)
			if len(blocks) == 0 || !c.readSubCase(blocks, visit) {
				return 0, false
			}
			cut = cut*hashFactor + uint64(c.at)
		}
		if c.at != len(in.lines) {
			return 0, false
		}
	}
	return cut, true
}
