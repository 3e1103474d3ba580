package queue

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// A graderQueue is one queue of one grader.
type graderQueue struct {
	*grader
	batch, name string
}

// queuesInTurn lists the queues whose languages the worker has, starting with the one that it should look into next.
// Graders take turns, so that a class in many languages gets no more of the workers than one in a single language.
func (s *service) queuesInTurn() []graderQueue {
	machine := s.worker.Machine(nil, nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	var queues []graderQueue
	for batch, g := range s.graders {
		for _, needed := range g.call.Queues {
			if machine.Has(needed) && time.Since(g.heard) < absentBeats*s.beat {
				queues = append(queues, graderQueue{g, batch, needed.queue()})
			}
		}
	}
	slices.SortFunc(queues, func(a, b graderQueue) int {
		return cmp.Or(cmp.Compare(a.lastLook(), b.lastLook()), cmp.Compare(a.looked[a.name], b.looked[b.name]))
	})
	return queues
}

func (g *grader) lastLook() int {
	return slices.Max(slices.AppendSeq([]int{0}, maps.Values(g.looked)))
}
