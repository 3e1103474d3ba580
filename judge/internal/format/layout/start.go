package layout

import (
	"bytes"
	"slices"
)

// A start is one reading of the inputs: each begins with T, or none does.
type start struct {
	hasT   bool
	inputs []*input // the shortest first, since a wrong layout fails soonest there
	first  *input   // that of the first case
	cost   int
}

func (s *start) add(in *input) {
	if s.first == nil {
		s.first = in
	}
	at, _ := slices.BinarySearchFunc(s.inputs, len(in.text)+1, func(other *input, size int) int { return len(other.text) - size })
	s.inputs = slices.Insert(s.inputs, at, in)
}

// newStarts returns the readings that all the cases allow. The one with T comes first.
func newStarts(cases []Case) ([]*start, error) {
	with, without := &start{hasT: true}, &start{}
	size := 0
	for _, c := range cases {
		size += len(c.Input) + len(c.Answer)
		if size > maxBytes {
			return nil, errTooLarge
		}
		t, count := newTable(c.Input), SubCases(c.Input)
		without.add(&input{t, 0, 1})
		if count > 0 {
			with.add(&input{t, 1, count})
		}
		if speaksAgainstT(c.Answer, t, count) {
			with.cost = unlikelyTCost
		}
	}
	switch {
	case len(cases) == 0:
		return nil, ErrNone
	case len(with.inputs) < len(cases):
		return []*start{without}, nil
	}
	without.cost = unusedTCost
	return []*start{with, without}, nil
}

// speaksAgainstT reports whether an answer suggests that the number on the input's first line counts no sub-cases.
// It does if it has too few lines for that. If there is a line of answer for each line of input, it also does if those
// are the input's lines in another order, or if equal lines get different answers.
func speaksAgainstT(answer []byte, in *table, count int) bool {
	lines := countAllLines(answer)
	if lines < count || len(in.lines) != 1+count {
		return 0 < lines && lines < count
	}
	if LineCount(answer) != count {
		return false
	}
	const maxCompared = 1000
	out := newTable(answer[:LinesEnd(answer, maxCompared)])
	answerTo, surplus, moved := map[string][]byte{}, map[string]int{}, false
	for k := range min(count, maxCompared) {
		question, reply := string(in.line(1+k)), out.line(k)
		// A longer reply may have a label such as "Case #7:", or be one of many that are right.
		if earlier, ok := answerTo[question]; ok && !bytes.EqualFold(earlier, reply) && out.width(k) == 1 {
			return true
		}
		answerTo[question], moved = reply, moved || question != string(reply)
		surplus[question]++
		surplus[string(reply)]--
	}
	for _, n := range surplus {
		if n != 0 {
			return false
		}
	}
	return moved
}
