// Package memo remembers, for as long as a command runs, answers that are slow to get.
package memo

import (
	"context"
	"sync"
)

// Map has one answer for each key. The zero Map is ready to use, and is safe for concurrent use.
type Map[K comparable, V any] struct {
	mu      sync.Mutex
	answers map[K]*answer[V]
}

type answer[V any] struct {
	turn  chan struct{} // full while a caller has the turn to read or set the fields below
	known bool
	value V
}

// Get returns the answer for key. The first caller computes it, and any others wait for that.
// If ctx ends, Get returns its error and remembers nothing, since the work may have been cut short.
func (m *Map[K, V]) Get(ctx context.Context, key K, compute func() V) (value V, err error) {
	a := m.answerFor(key)
	select {
	case a.turn <- struct{}{}:
		defer func() { <-a.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !a.known {
		a.value = compute()
		a.known = ctx.Err() == nil
	}
	return a.value, ctx.Err()
}

func (m *Map[K, V]) answerFor(key K) *answer[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.answers == nil {
		m.answers = map[K]*answer[V]{}
	}
	if m.answers[key] == nil {
		m.answers[key] = &answer[V]{turn: make(chan struct{}, 1)}
	}
	return m.answers[key]
}
