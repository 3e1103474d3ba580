package format

import (
	"fmt"
	"slices"
	"strconv"
	"unicode"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// reader follows the layout through an input, one sub-case at a time.
type reader struct {
	scanner
	spec     *Spec
	file     string
	lenient  bool // ignore blank lines, and malformed values that no count depends on
	current  *SubCaseValues
	count    int64 // of sub-cases
	nextSlot int   // the scalars in lower slots have been read
	omitted  int64 // how many empty rows the input has left out
}

// newReader reads the count of sub-cases, if the layout has one. It returns a reader even with an error.
func (s *Spec) newReader(file string, input scanner, lenient bool) (*reader, *InputError) {
	r := &reader{scanner: input, spec: s, file: file, lenient: lenient, current: s.NewSubCaseValues(), count: 1}
	if s.Count == nil {
		return r, nil
	}
	if err := r.readValue(s.Count, 0, 1); err != nil {
		return r, err
	}
	r.nextSlot = 1
	r.count = r.current.Slots[s.Count.Slot]
	if r.count < 0 {
		return r, r.fault(s.Count.Block.Origin, "%s = %d", s.Count.Name, r.count)
	}
	return r, r.endRow(s.Count.Block)
}

func (r *reader) fault(broken syntax.Origin, format string, args ...any) *InputError {
	return &InputError{File: r.file, Line: r.line, Value: fmt.Sprintf(format, args...), Constraint: broken}
}

func (r *reader) readSubCase() *InputError {
	if r.spec.Count != nil {
		r.nextSlot = 1
		r.skipBlankLines() // samples often have a blank line between sub-cases
	}
	for _, b := range r.spec.Blocks {
		r.current.Clear(b)
		rows, err := r.length(b.Count, b)
		for row := int64(0); row < rows && err == nil; row++ {
			err = r.readRow(b)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// length evaluates a count of rows or values. A nil count means 1.
func (r *reader) length(count *expr.Expr, b *Block) (int64, *InputError) {
	if count == nil {
		return 1, nil
	}
	n, ok := count.Eval(r.current.Slots)
	switch {
	case !ok:
		return 0, r.fault(b.Origin, "a count that overflows or divides by zero")
	case n < 0:
		return 0, r.fault(b.Origin, "a count of %d", n)
	}
	return n, nil
}

func (r *reader) readRow(b *Block) *InputError {
	r.current.lines[b.Index] = append(r.current.lines[b.Index], r.line)
	shape := 0
	if b.Shapes[0].Literal != "" {
		word := r.next()
		if len(word) == 0 {
			return r.missing(b, "a line")
		}
		shape = slices.IndexFunc(b.Shapes, func(s Shape) bool { return s.Literal == string(word) })
		if shape < 0 {
			return r.fault(b.Origin, "a line that starts with %s", quote(word))
		}
	}
	for _, v := range b.Shapes[shape].Vars {
		n, err := r.length(v.Len, b)
		for i := int64(0); i < n && err == nil; i++ {
			err = r.readValue(v, i, n)
		}
		if err != nil {
			return err
		}
		r.nextSlot = v.Slot + 1
	}
	r.current.EndRow(b, shape)
	return r.endRow(b)
}

// endRow moves past a row. An input may leave out a row that has no values, but not more such rows than it has
// bytes. Otherwise a short input with a huge count could keep the reader busy.
func (r *reader) endRow(b *Block) *InputError {
	switch {
	case r.endLine():
		return nil
	case r.started:
		return r.fault(b.Origin, "the extra value %s", quote(r.word()))
	}
	r.omitted++
	if !r.hasSize(r.omitted - int64(len(r.spec.Blocks))) {
		return r.missing(b, "a line")
	}
	return nil
}

func (r *reader) next() []byte {
	if r.lenient {
		r.skipBlankLines()
	}
	return r.word()
}

func (r *reader) missing(b *Block, what string) *InputError {
	place := "line"
	if !r.started && r.restIsBlank() {
		place = "file"
	}
	return r.fault(b.Origin, "the end of the %s in place of %s", place, what)
}

// readValue reads value i of the n that v has on this line.
func (r *reader) readValue(v *Var, i, n int64) *InputError {
	word := r.next()
	switch {
	case len(word) == 0 && v.Len != nil:
		return r.missing(v.Block, fmt.Sprintf("%s[%d] of %d", v.Name, i+v.First, v.First+n-1))
	case len(word) == 0:
		return r.missing(v.Block, v.Name)
	case v.Kind == String:
		r.current.Add(v, int64(len(word)), word)
		if !r.lenient {
			if i := slices.IndexFunc(word, func(b byte) bool { return !v.allowed[b] }); i >= 0 {
				return r.fault(v.declared, "%s at position %d of %s", quote(word[i:i+1]), i+1, v.Name)
			}
		}
		return nil
	}
	value, ok := parseNumber(word, v.Places)
	if !ok && r.lenient {
		var err error
		value, err = strconv.ParseInt(string(word), 10, 64)
		ok = err == nil || !v.IsCount && !v.inOutput
	}
	switch {
	case ok:
		r.current.Add(v, value, nil)
		return nil
	case v.Kind == Real:
		return r.fault(v.declared, "%s = %s", v.Name, quote(word))
	case unicode.IsLetter(rune(word[0])):
		return r.fault(v.Block.Origin, "%s = %s, which is no integer (declare a string with chars),", v.Name, quote(word))
	}
	return r.fault(v.Block.Origin, "%s = %s, which is not a plain 64-bit integer,", v.Name, quote(word))
}

// finish checks that nothing follows the last sub-case.
func (r *reader) finish() *InputError {
	r.skipBlankLines()
	word := r.word()
	if len(word) == 0 {
		return nil
	}
	broken := r.spec.Blocks[len(r.spec.Blocks)-1]
	if r.spec.Count != nil {
		broken = r.spec.Count.Block
	}
	return r.fault(broken.Origin, "%s after the input should have ended", quote(word))
}

// quote prepares a word of the input for a message: it shortens a long one and escapes control characters.
func quote(word []byte) string {
	const longest = 40
	if len(word) > longest {
		return strconv.Quote(string(word[:longest])) + "..."
	}
	return strconv.Quote(string(word))
}
