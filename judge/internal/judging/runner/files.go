package runner

import (
	"cmp"
	"fmt"
	"io"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// outputFileWatch sees what a program writes in a problem that names an output file.
type outputFileWatch struct {
	name    string
	printed bool // the program wrote to stdout, which is not judged
}

// redirect makes the output file go where command sends stdout. What the program prints instead goes with its stderr.
func (o *outputFileWatch) redirect(command *proc.Command) {
	stray := cmp.Or(command.Stderr, io.Discard)
	command.ReadOutputFile = command.ReadStdout
	command.ReadStdout = func(stdout io.Reader) {
		n, _ := io.Copy(stray, stdout) // a closed terminal must not change the verdict
		o.printed = n > 0
	}
}

// applyTo turns a run that ended well into WA, unless it left a plain file.
func (o *outputFileWatch) applyTo(result Result, left proc.FileKind) Result {
	if result.Verdict != verdict.AC {
		return result
	}
	if o.printed && len(result.printed) == 0 {
		result.Evidence.Hint = fmt.Sprintf("the program printed to stdout, but in this problem it must write to %s", o.name)
	}
	switch left {
	case proc.PlainFile:
	case proc.NoFile:
		result.Verdict, result.Reason = verdict.WA, "the program did not create its output file "+o.name
	default:
		// A program could leak a hidden case through the kind of file, so that goes in Evidence, not in Reason.
		result.Verdict, result.Reason = verdict.WA, fmt.Sprintf("the output file %s is not a plain file", o.name)
		result.Evidence.Message = "it is " + string(left)
	}
	return result
}
