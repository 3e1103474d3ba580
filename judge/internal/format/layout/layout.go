package layout

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
)

const maxBytes = 256 << 20 // of all the cases together

// The errors of [Find] and [CutInputs].
var (
	ErrNone     = errors.New("none of the layouts that a format can describe fits every case")
	ErrGaveUp   = errors.New("the search for a layout that fits every case gave up")
	ErrNoCount  = errors.New("the input does not begin with a count of sub-cases")
	errTooLarge = fmt.Errorf("%w: the cases are over %d MiB together", ErrGaveUp, maxBytes>>20)
)

// Case is an input and its answer, which may be nil.
type Case struct{ Input, Answer []byte }

// Layout says which values an input has on which lines.
type Layout struct {
	Lines  []string               // the part of a format.txt above ---, such as "T cases", "N K", "A[N]"
	Kinds  map[string]format.Kind // by name; a missing name is an Integer
	Places map[string]int         // the most digits seen after the point, for each Real
}

// Find returns a few layouts that explain every case, the simplest first.
// Those after the first are nearly as simple, so the cases do not rule them out.
func Find(cases []Case) ([]Layout, error) {
	const maxLayouts = 4
	starts, err := newStarts(cases)
	if err != nil {
		return nil, err
	}
	matches, err := findMatches(starts, false)
	var layouts []Layout
	for _, m := range matches[:min(len(matches), maxLayouts)] {
		if l, err := Fit(m.lines(), cases); err == nil {
			layouts = append(layouts, l.withDefaultNames())
		}
	}
	if len(layouts) == 0 {
		return nil, cmp.Or(err, ErrNone)
	}
	return layouts, nil
}

// Fit checks lines that come from elsewhere, such as a statement, against the cases, and finds their kinds.
func Fit(lines []string, cases []Case) (Layout, error) {
	r, err := newReader(lines)
	if err != nil {
		return Layout{}, err
	}
	tallies := newTallies(r.spec)
	for i, c := range cases {
		if err := r.read(fmt.Sprintf("case %d", i+1), c.Input, tallies.add); err != nil {
			return Layout{}, err
		}
	}
	l := Layout{Lines: slices.Clone(lines), Kinds: map[string]format.Kind{}, Places: map[string]int{}}
	for _, t := range tallies {
		kind := t.kind()
		if kind != format.Integer {
			l.Kinds[t.Name] = kind
		}
		if kind == format.Real {
			l.Places[t.Name] = t.places
		}
	}
	return l, nil
}

// Of returns the lines of a format's layout, without its kinds.
func Of(spec *format.Spec) Layout {
	var l Layout
	if spec.HasSubCases() {
		l.Lines = append(l.Lines, spec.Count.Block.Text)
	}
	for _, b := range spec.Blocks {
		l.Lines = append(l.Lines, b.Text)
	}
	return l
}

// Spec compiles the layout, with no constraints but its Declarations.
func (l Layout) Spec() (*format.Spec, error) {
	return format.Parse("layout", []byte(strings.Join(slices.Concat(l.Lines, []string{"---"}, l.Declarations(nil)), "\n")))
}

// Declarations returns the loosest constraints that declare the layout's strings and decimals, apart from those in declared.
func (l Layout) Declarations(declared []string) []string {
	var declarations []string
	for _, name := range slices.Sorted(maps.Keys(l.Kinds)) {
		switch {
		case slices.Contains(declared, name):
		case l.Kinds[name] == format.String:
			declarations = append(declarations, fmt.Sprintf(`chars(%s, "!-~")`, name))
		case l.Kinds[name] == format.Real:
			declarations = append(declarations, fmt.Sprintf("real(%s, %d)", name, max(1, l.Places[name])))
		}
	}
	return declarations
}

// HasRows reports whether a line of the layout is repeated, as in "M lines: U V".
func (l Layout) HasRows() bool {
	return slices.ContainsFunc(l.Lines, func(line string) bool { return strings.Contains(line, " lines:") })
}

// Rename returns l with each name that is a key of names replaced by its value. Names may be swapped.
func (l Layout) Rename(names map[string]string) Layout {
	rename := func(name string) string { return cmp.Or(names[name], name) }
	quotedOrName := regexp.MustCompile(`"[^"]*"|\pL[\pL\d]*(_\{[^}]*\}|[\pL\d_]*)`)
	renamed := Layout{Kinds: map[string]format.Kind{}, Places: map[string]int{}}
	for _, line := range l.Lines {
		renamed.Lines = append(renamed.Lines, quotedOrName.ReplaceAllStringFunc(line, rename))
	}
	for name, kind := range l.Kinds {
		renamed.Kinds[rename(name)] = kind
	}
	for name, places := range l.Places {
		renamed.Places[rename(name)] = places
	}
	return renamed
}
