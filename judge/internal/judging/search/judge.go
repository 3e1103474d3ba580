package search

import (
	"context"
	"fmt"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// A Judge decides, for one input at a time, whether it shows a failure. It is the part of a search that
// differs from command to command. An error is a failure of the judge or of the problem, and ends the search.
type Judge interface {
	Try(context.Context, Attempt) (Outcome, error)
	Close()
}

// Attempt is an input to try, and the time that it may take. Where a field is zero, the problem's own limit applies.
type Attempt struct {
	Input []byte
	// AnswerTime and Deadline bound the program that gives the right answer.
	// They never stop the program on trial, since a hang would then go unseen.
	AnswerTime time.Duration
	Deadline   time.Time
	// Clock bounds the program on trial.
	Clock runner.Clock
}

// Outcome is how a program did on an input. Its verdict is Skip if the input showed nothing.
type Outcome struct {
	runner.Result
	Program    *runner.Job // whose Result it is
	Input      []byte
	Expected   []byte
	AnsweredBy *runner.Job   // the program that gave Expected; nil if none did
	TooLarge   bool          // the program that gives the answer ran out of time or memory
	Cost       time.Duration // the CPU time of the slower of the two programs
	Shrinking  verdict.Shrinking
}

// Err returns the error that a JE stands for, or nil for any other verdict.
func (o Outcome) Err() error {
	if o.Verdict != verdict.JE {
		return nil
	}
	return fmt.Errorf("cannot judge %s: %s", o.Program.Name, o.Describe())
}

// Describe gives the cause of the verdict and the start of the input, for an error message.
func (o Outcome) Describe() string {
	return o.Message() + "\nthe input was:\n" + text.Excerpt(string(o.Input), 8, 100)
}

// Counterexample returns a rejected outcome as plain data.
func (o Outcome) Counterexample() *verdict.Counterexample {
	c := &verdict.Counterexample{
		Verdict: o.Verdict, Input: string(o.Input), Expected: string(o.Expected), Got: string(o.Output),
		Evidence: o.Evidence, Shrinking: o.Shrinking,
	}
	c.Evidence.Message = o.Message()
	if o.AnsweredBy == nil && o.Program.NeedsAnswers() {
		c.Answer = verdict.NoAnswer
	}
	return c
}
