package format

import (
	"bytes"
	"math"
	"strconv"
)

// SubCase is one of the T parts of an input.
type SubCase struct {
	Text        []byte // shares its memory with the input
	OutputLines int    // -1 for `output varies`
}

// Split cuts an input into its sub-cases by the layout alone: broken constraints do not stop it.
// An input that does not follow the layout gives an *InputError.
func (s *Spec) Split(file string, input []byte) ([]SubCase, error) {
	r, err := s.newReader(file, scanBytes(input), true)
	if err != nil {
		return nil, err
	}
	subcases := make([]SubCase, 0, min(r.count, int64(len(input)), 1<<16))
	needsFolds := len(s.Folds) > 0 && len(s.output.Slots()) > 0
	for range r.count {
		start := r.pos
		if err := r.readSubCase(); err != nil {
			return nil, err
		}
		lines, err := r.outputLines(needsFolds)
		if err != nil {
			return nil, err
		}
		subcases = append(subcases, SubCase{Text: input[start:r.pos:r.pos], OutputLines: lines})
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	return subcases, nil
}

// outputLines computes how many lines the sub-case just read must print, or returns -1 for `output varies`.
func (r *reader) outputLines(needsFolds bool) (int, *InputError) {
	if r.spec.output == nil {
		return -1, nil
	}
	if needsFolds {
		for _, f := range r.spec.Folds {
			if !r.current.Fold(f) {
				r.current.Slots[f.Slot] = math.MaxInt64
			}
		}
	}
	lines, ok := r.spec.output.Eval(r.current.Slots)
	if !ok || lines < 0 || lines > math.MaxInt32 {
		err := r.fault(r.spec.outputOrigin, "an impossible number of output lines")
		err.Line = max(1, err.Line-1) // the reader is already on the line after the sub-case
		return 0, err
	}
	return int(lines), nil
}

// Join makes a complete input of sub-cases, with their count if the layout has one.
func (s *Spec) Join(subcases []SubCase) []byte {
	input := s.AppendCount(nil, len(subcases))
	for _, subcase := range subcases {
		input = append(input, subcase.Text...)
		if !bytes.HasSuffix(input, []byte{'\n'}) {
			input = append(input, '\n')
		}
	}
	return input
}

// AppendCount appends the first line of an input with n sub-cases, if the layout starts with their count.
func (s *Spec) AppendCount(out []byte, n int) []byte {
	if !s.HasSubCases() {
		return out
	}
	return append(strconv.AppendInt(out, int64(n), 10), '\n')
}
