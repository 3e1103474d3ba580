// Package check compares a program's output with the expected output, in
// memory that does not grow with either.
package check

import "fmt"

// A Mode says how much white space matters. The zero value means [Tokens].
// White space is ASCII: space, tab, LF, VT, FF and CR.
type Mode string

// The modes, from the most lenient to the strictest.
const (
	Tokens Mode = "tokens" // the amount and kind of white space do not matter
	Lines  Mode = "lines"  // each line has the same tokens; blank lines at the end do not matter
	Exact  Mode = "exact"  // the white space is the same too
)

// UnmarshalText sets m to the mode of that name.
func (m *Mode) UnmarshalText(name []byte) error {
	switch mode := Mode(name); mode {
	case Tokens, Lines, Exact:
		*m = mode
		return nil
	default:
		return fmt.Errorf("unknown check %q: use %q, %q or %q", name, Tokens, Lines, Exact)
	}
}

// Rules say when an output is right. The zero value requires the same tokens. A token is a run of bytes that are not
// white space.
type Rules struct {
	Mode Mode
	// IgnoreCase makes the ASCII letters match in either case.
	IgnoreCase bool
	// If either tolerance is set, even to 0, decimal numbers are compared by value, and match when they are within
	// either one. RelTolerance is a fraction of the expected number. A token of 64 KiB or more is compared as text.
	AbsTolerance, RelTolerance *float64
	// Statement only shapes a Mismatch's Hint, so it is left out when Rules are encoded.
	// If it is nil, no hint speaks of the statement or of several right answers.
	Statement Statement `json:"-"`
}

// A Mismatch describes a rejected output. Its text is escaped for a terminal.
type Mismatch struct {
	Line    int    // of the first difference in the expected output, from 1
	Message string // the first difference, on one line
	Hint    string // why the output may be right all the same, and what would accept it; at most 100 columns
	Lines   []int  // the first few lines of the expected output that differ
	More    bool   // whether later lines differ too
	Diff    string // a unified diff of the first differences, which fits a screen
}

// Verbatim reports whether case files are taken byte for byte, without being cleaned first.
func (r Rules) Verbatim() bool { return r.Mode == Exact }
