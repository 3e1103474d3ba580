package verify

import (
	"crypto/sha256"
	"io"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
)

// Two cases are duplicates if they have the same duplicateKey. It includes the group,
// since each group is scored on its own cases and may need its own copy of an input.
type duplicateKey struct {
	group string
	input [sha256.Size]byte
}

func duplicateKeyOf(p *harness.Problem, stored casefile.Case) (duplicateKey, error) {
	hash, verbatim := sha256.New(), p.Terms.Check.Verbatim()
	var w io.Writer = hash
	if p.Format != nil && !verbatim { // only with a format is it certain that spacing carries no data
		w = &wordPacker{w: hash}
	}
	err := casefile.File(stored.Input).Scan(verbatim, func(input io.Reader) error {
		_, err := io.Copy(w, input)
		return err
	})
	return duplicateKey{stored.Group, [sha256.Size]byte(hash.Sum(nil))}, err
}

// A wordPacker passes text on without its extra spaces and blank lines, which often change when a case is pasted.
type wordPacker struct {
	w       io.Writer
	started bool // a word has been passed on
	gap     byte // what parts the last word from the next: a space, a newline, or 0 within a word
	packed  []byte
}

func (p *wordPacker) Write(text []byte) (int, error) {
	packed := p.packed[:0]
	for _, b := range text {
		switch b {
		case '\n':
			p.gap = '\n'
		case ' ', '\t':
			if p.gap == 0 {
				p.gap = ' '
			}
		default:
			if p.gap != 0 && p.started {
				packed = append(packed, p.gap)
			}
			packed, p.gap, p.started = append(packed, b), 0, true
		}
	}
	p.packed = packed
	_, err := p.w.Write(packed)
	return len(text), err
}
