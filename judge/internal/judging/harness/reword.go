package harness

import "sync"

// RewordingWarnings returns a copy of p whose warnings pass through reword.
func (p Problem) RewordingWarnings(reword func(message string) string) *Problem {
	original, h := p.Harness, *p.Harness
	h.warned = &sync.Map{} // two copies may word the same warning differently
	h.options.Warn = func(message string) { original.Warn(reword(message)) }
	p.Harness = &h
	return &p
}
