package verdict

// Counterexample is a complete input that a program was seen to fail, whichever command found it.
type Counterexample struct {
	Verdict  Verdict
	Input    string
	Expected string
	Got      string
	Evidence Evidence

	Answer    AnswerKind // where Expected came from
	Shrinking Shrinking
	Hidden    bool // it was cut from a hidden case, so it is saved as one
}

// AnswerKind says how far the expected output of a Counterexample can be trusted.
type AnswerKind int

// The kinds of expected output.
const (
	TrustedAnswer     AnswerKind = iota // from a stored case, the oracle or the reference; or the problem needs none
	UnconfirmedAnswer                   // from one of two programs that are being compared
	NoAnswer                            // the problem needs one, but no program gave it
)

// Shrinking says what came of the search for a smaller input that fails in the same way.
type Shrinking int

// The results of shrinking.
const (
	NotShrunk    Shrinking = iota // the input is a stored case, or a part of one
	PartlyShrunk                  // the search ended early, so a smaller input may exist
	Minimal                       // no smaller input nearby fails
	StateCarried                  // minimal, yet it has several sub-cases: one leaves state that breaks another
	Flaky                         // it did not fail when it was run again
)
