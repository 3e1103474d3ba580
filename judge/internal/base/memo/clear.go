package memo

// Clear forgets every answer. One that is being computed still reaches those who already wait for it.
func (m *Map[K, V]) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answers = nil
}
