package layout

import (
	"bytes"
	"slices"

	"cpjudge/judge/internal/format"
)

// A reader reads inputs by a layout whose kinds are not known. It takes every value but a count as a string.
type reader struct{ spec *format.Spec }

func newReader(lines []string) (reader, error) {
	l := Layout{Lines: lines, Kinds: map[string]format.Kind{}}
	spec, err := l.Spec()
	if err != nil {
		return reader{}, err
	}
	for _, v := range spec.Vars {
		if !v.IsCount {
			l.Kinds[v.Name] = format.String
		}
	}
	spec, err = l.Spec()
	return reader{spec}, err
}

// read calls visit with the values of each sub-case of an input. Like [format.Spec.Split], it ignores blank lines.
func (r reader) read(file string, input []byte, visit func(*format.SubCaseValues)) error {
	const batch = 1024 // decoded sub-cases take far more memory than their text
	subCases, err := r.spec.Split(file, input)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(subCases, batch) {
		decoded, err := r.spec.Decode(file, withoutBlankLines(r.spec.Join(some)))
		if err != nil {
			return err
		}
		for _, values := range decoded {
			visit(values)
		}
	}
	return nil
}

func withoutBlankLines(text []byte) []byte {
	kept := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		if !IsBlank(line) {
			kept = append(kept, line...)
		}
	}
	return kept
}

// scalar returns the value that a scalar has in a sub-case, as a word.
func scalar(values *format.SubCaseValues, v *format.Var) word {
	if v.Kind == format.String {
		return classify(values.Series[v.Slot].Text[0])
	}
	if n := values.Slots[v.Slot]; n == int64(word(n)) && n >= 0 {
		return word(n)
	}
	return otherNumber
}
