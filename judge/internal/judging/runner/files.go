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
	files   proc.NamedFiles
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
	result.Evidence.Hint = cmp.Or(result.Evidence.Hint, o.hint(result, left))
	if result.Verdict != verdict.AC {
		return result
	}
	switch left {
	case proc.PlainFile:
	case proc.NoFile:
		result.Verdict, result.Reason = verdict.WA, "the program did not create its output file "+o.files.Output
	default:
		// A program could leak a hidden case through the kind of file, so that goes in Evidence, not in Reason.
		result.Verdict, result.Reason = verdict.WA, fmt.Sprintf("the output file %s is not a plain file", o.files.Output)
		result.Evidence.Message = "it is " + string(left)
	}
	return result
}

// hint is for a program that seems to use the standard streams. With nothing on stdin, it may crash or loop before it prints.
func (o *outputFileWatch) hint(result Result, left proc.FileKind) string {
	switch {
	case result.Verdict == verdict.AC && o.printed && len(result.printed) == 0:
		return "the program printed to stdout, but in this problem it must write to " + o.files.Output
	case left == proc.NoFile && o.files.Input != "":
		return fmt.Sprintf("in this problem stdin is empty: the program must read %s and write to %s", o.files.Input, o.files.Output)
	}
	return ""
}
