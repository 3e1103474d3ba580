package runner

import (
	"io"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Test is one input to try.
type Test struct {
	Input  casefile.Data
	Answer casefile.Data
	// Case names the stored case that the input is, or is a part of, so that the checker can be told its group.
	Case string

	// Keep is how many bytes of the output the Result holds. In an interaction,
	// the output is what the interactor wrote for the checker, if there is one.
	Keep int64
	// Stdout and Stderr get the program's output as it comes.
	Stdout, Stderr io.Writer
	// Clock, if set, replaces the job's time limit, and the time is measured only once.
	Clock Clock
	// HoldOpen makes the program wait at the end of its input, instead of seeing that end. It needs a job with no input file.
	HoldOpen bool
	// Typed, if set, takes the place of Input, and the program gets it as it comes. It too needs a job with no input file.
	Typed io.Reader

	recorder  *recorder // if set, it hears the dialogue of an interaction
	nextInput string    // the input file of the test that follows, if known
	reviewed  io.Reader // if set, this is the output, and no program is run
}

// StoredTest returns the test of a whole case.
func StoredTest(c casefile.Case) Test {
	return Test{Input: casefile.File(c.Input), Answer: casefile.File(c.Answer), Case: c.Name}
}

// TestOf returns the test that a counterexample stands for. caseName is the case that it was cut from, or "".
func TestOf(c *verdict.Counterexample, caseName string) Test {
	return Test{Input: casefile.Bytes([]byte(c.Input)), Answer: casefile.Bytes([]byte(c.Expected)), Case: caseName}
}

// Result is what came of a Test. Its verdict is Skip if the context ended first.
type Result struct {
	verdict.Case
	Output []byte // at most Test.Keep bytes
	Idle   bool   // it is a TLE by the wall clock: the program slept, or waited for input
	Line   int    // for a WA by a built-in check, the first expected line that differs

	printed []byte // the start of the output, for isBareAnswer

	// threadCrash is set if a thread crashed but the program still exited with status 0, as can
	// happen in Java and Python. It becomes the verdict unless the output is right.
	threadCrash *verdict.Case
}
