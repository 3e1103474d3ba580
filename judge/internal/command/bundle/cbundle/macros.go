package cbundle

import "maps"

// macros follows, from the top of the bundle down, which lines are compiled and which macros are defined.
type macros struct {
	// reach is the chance that the current line is compiled.
	reach chance
	// sure holds the macros that are defined whenever the current line is compiled. Only these let a header be skipped.
	sure map[string]bool
	// defined has the best chance of each macro's #define so far.
	defined map[string]chance
	blocks  []*block // that are open, innermost last
}

// A block is the lines from an #if to its #endif.
type block struct {
	reach   chance          // of the #if
	rest    chance          // that no branch so far is taken
	outside map[string]bool // what is sure at the #if
	// before is what is sure if no branch so far is taken. after is what is sure at the end of each one that may be.
	before, after map[string]bool
}

func newMacros() *macros {
	return &macros{reach: always, sure: map[string]bool{}, defined: map[string]chance{}}
}

func (m *macros) chanceOf(macro string) chance {
	if m.sure[macro] {
		return always
	}
	return max(chanceOfOutsideMacro(macro), min(m.defined[macro], maybe))
}

// define notes a #define. A macro that lasts is never undefined again.
func (m *macros) define(macro string, lasts bool) {
	m.defined[macro] = max(m.defined[macro], m.reach)
	if lasts && m.reach != never && macro != "" {
		m.sure[macro] = true
	}
}

// open starts a block. The next call must be to enter.
func (m *macros) open() {
	m.blocks = append(m.blocks, &block{reach: m.reach, rest: always, outside: m.sure, before: maps.Clone(m.sure)})
	m.reach = never
}

// enter starts the next branch of the open block. If missing is not "", the branches after it have that macro.
func (m *macros) enter(condition []string, missing string) {
	b := m.blocks[len(m.blocks)-1]
	if m.reach != never && b.after == nil {
		b.after = m.sure
	} else if m.reach != never {
		maps.DeleteFunc(b.after, func(macro string, _ bool) bool { return !m.sure[macro] })
	}
	m.sure = maps.Clone(b.before)
	holds := evaluate(condition, m.chanceOf)
	m.reach, b.rest = min(b.reach, b.rest, holds), min(b.rest, holds.not())
	if missing != "" {
		b.before[missing] = true
	}
}

// close ends the open block. With learn, what all its branches make sure stays so, counting the way past them as one.
func (m *macros) close(learn bool) {
	b := m.blocks[len(m.blocks)-1]
	m.enter([]string{"1"}, "")
	m.enter([]string{"0"}, "")
	m.sure = b.outside
	if learn && b.after != nil {
		m.sure = b.after
	}
	m.reach, m.blocks = b.reach, m.blocks[:len(m.blocks)-1]
}
