package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// A role is a Tool in the part of the checker or the interactor. Both are called alike, and give their verdicts alike.
type role struct {
	*Tool
	name  string
	usage protocol.Usage
	terms Terms
}

func (w *Worker) checkerRole() role {
	return role{w.checker, "checker", w.job.CheckerUsage, w.job.Terms}
}

func (w *Worker) interactorRole() role {
	return role{w.interactor, "interactor", w.job.InteractorUsage, w.job.Terms}
}

// writeFiles writes a test's files into an emptied folder that only the tool can see.
func (t *Tool) writeFiles(test Test, verbatim bool) (protocol.Files, error) {
	if t.dir == "" {
		dir, err := tempdir.Make("", "judge-tool-")
		if err != nil {
			return protocol.Files{}, err
		}
		t.dir, t.write = dir, []string{dir}
	}
	dir := filepath.Join(t.dir, "case")
	files := protocol.Files{
		Input:    filepath.Join(dir, "input"),
		Answer:   filepath.Join(dir, "answer"),
		Output:   filepath.Join(dir, "output"),
		Feedback: filepath.Join(dir, "feedback"),
	}
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(files.Feedback, 0o777)); err != nil {
		return files, err
	}
	if err := test.Input.Save(files.Input, verbatim); err != nil {
		return files, err
	}
	return files, test.Answer.Save(files.Answer, verbatim)
}

// newCall returns the call that gives files to the tool.
func (r role) newCall(files protocol.Files) ToolCall {
	call := ToolCall{Args: r.terms.Protocol.Args(files, r.terms.CheckerArgs), TimeLimit: r.terms.ToolTimeLimit()}
	if r.usage.Library && r.messageFile() != "" {
		call.dir = files.Feedback // testlib.h writes its report file in the working folder
	}
	return call
}

func (r role) messageFile() string { return r.terms.Protocol.MessageFile(r.terms.CheckerArgs, r.usage) }

const maxSummaryWidth = 200

// A toolVerdict is what a checker or an interactor decided about an output.
type toolVerdict struct {
	verdict verdict.Verdict
	reason  string // for a JE, what the tool did wrong
	summary string // one line of message
	message string // all that the tool said
}

// readVerdict works out what the tool's exit status and messages mean.
func (r role) readVerdict(run ToolRun, files protocol.Files) toolVerdict {
	decision := protocol.Decision{Verdict: verdict.JE, Fault: run.Failure}
	if run.Failure == "" {
		decision = r.terms.Protocol.Decide(run.Status, run.Stderr, r.usage)
		decision.Fault = run.withCause(decision.Fault)
	}
	v := toolVerdict{verdict: decision.Verdict, message: strings.TrimSpace(r.readFeedback(files) + "\n" + run.Stderr)}
	first, _, _ := strings.Cut(v.message, "\n")
	words, start := text.Excerpt(decision.Words, 1, maxSummaryWidth), text.Excerpt(first, 1, maxSummaryWidth)
	if v.verdict == verdict.JE {
		v.reason = fmt.Sprintf("the %s %s", r.name, decision.Fault)
		v.summary = cmp.Or(words, r.program.CrashSummary(v.message), start)
	} else {
		v.summary = cmp.Or(words, start, "rejected by the "+r.name)
	}
	return v
}

// applyTo puts a rejection or a JE in place of the verdict that the program's own run earned.
func (v toolVerdict) applyTo(result Result) Result {
	if v.verdict == verdict.AC {
		return result
	}
	result.Verdict, result.Reason, result.Evidence.Message = v.verdict, v.reason, v.summary
	if v.verdict == verdict.JE {
		result.Evidence.Stderr = v.message
	}
	return result
}

// readFeedback returns the message that the tool left in a file, if any.
func (r role) readFeedback(files protocol.Files) string {
	const maxFeedback = 16 << 10
	path := filepath.Join(files.Feedback, r.messageFile())
	if !isPlainFile(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	message, _ := io.ReadAll(io.LimitReader(file, maxFeedback)) // a part of a message is better than none
	return string(message)
}

// isPlainFile must be true before the judge reads a file that a tool wrote,
// since a symbolic link could make it read something outside the tool's sandbox.
func isPlainFile(path string) bool {
	folder, err1 := os.Lstat(filepath.Dir(path))
	file, err2 := os.Lstat(path)
	return err1 == nil && err2 == nil && folder.IsDir() && file.Mode().IsRegular()
}
