package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// check runs the program, and has its output checked: by the checker if there is one, else against the expected file.
func (w *Worker) check(ctx context.Context, test Test) (Result, error) {
	try := w.checkByComparing
	if w.job.Checker != nil {
		try = w.checkByChecker
	}
	result, err := try(ctx, test)
	if result.Verdict != verdict.AC {
		result = result.withThreadCrash()
	}
	return result, err
}

// checkByComparing checks the output against the expected file while the program is still printing it.
func (w *Worker) checkByComparing(ctx context.Context, test Test) (Result, error) {
	if test.Answer.Missing() {
		return Result{}, errors.New("no expected file; write one beside the input, or run `judge add --solve`")
	}
	var mismatch *check.Mismatch
	result, err := w.feed(ctx, test, func(output io.Reader) error {
		expected, err := test.Answer.Open(w.job.Check.Verbatim())
		if err != nil {
			return err
		}
		defer expected.Close()
		mismatch, err = w.job.Check.Compare(expected, output)
		if err != nil {
			return fmt.Errorf("cannot compare the output: %w", err)
		}
		return nil
	})
	if err == nil && result.Verdict == verdict.AC && mismatch != nil {
		result.Verdict, result.Line = verdict.WA, mismatch.Line
		result.Evidence.Message = mismatch.Message + otherDifferingLines(mismatch)
		result.Evidence.Hint, result.Evidence.Diff = mismatch.Hint, mismatch.Diff
	}
	return result, err
}

// otherDifferingLines returns text like "; also lines 4, 9", or "" if only one line differs.
func otherDifferingLines(mismatch *check.Mismatch) string {
	if len(mismatch.Lines) < 2 {
		return ""
	}
	var numbers []string
	for _, line := range mismatch.Lines[1:] {
		numbers = append(numbers, strconv.Itoa(line))
	}
	list := strings.Join(numbers, ", ")
	switch {
	case mismatch.More:
		return "; also lines " + list + " and more"
	case len(numbers) == 1:
		return "; also line " + list
	}
	return "; also lines " + list
}

// checkByChecker saves the output to a file, and has the checker judge it.
func (w *Worker) checkByChecker(ctx context.Context, test Test) (Result, error) {
	files, err := w.checker.writeFiles(test, w.job.Check.Verbatim())
	if err != nil {
		return Result{}, err
	}
	result, err := w.feed(ctx, test, func(output io.Reader) error {
		file, err := os.Create(files.Output)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, output)
		return errors.Join(err, file.Close())
	})
	if err != nil || result.Verdict != verdict.AC {
		return result, err
	}
	return w.askChecker(ctx, files, result)
}

// askChecker runs the checker on files, and returns result with its verdict applied.
func (w *Worker) askChecker(ctx context.Context, files protocol.Files, result Result) (Result, error) {
	var stdin casefile.Data
	if w.job.Protocol == protocol.Kattis {
		stdin = casefile.File(files.Output)
	}
	run, err := w.checker.call(ctx, stdin, w.job.Protocol.Args(files, w.job.CheckerArgs))
	if err != nil {
		return result, err
	}
	return w.readVerdict("checker", w.job.Checker, run, files).applyTo(result), nil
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

// A toolVerdict is what a checker or an interactor decided about an output.
type toolVerdict struct {
	verdict verdict.Verdict
	reason  string // for a JE, what the tool did wrong
	message string // all that the tool said
	crash   string // for a JE, the summary of a stack trace in message
}

// readVerdict works out what a tool's exit status and messages mean. Its role is "checker" or "interactor".
func (w *Worker) readVerdict(role string, tool *build.Program, run ToolRun, files protocol.Files) toolVerdict {
	v, fault := verdict.JE, run.Failure
	if fault == "" {
		v, fault = w.job.Protocol.Verdict(run.Status, run.Stderr)
	}
	r := toolVerdict{verdict: v, message: strings.TrimSpace(readFeedback(files) + "\n" + run.Stderr)}
	if v == verdict.JE {
		r.reason = fmt.Sprintf("the %s %s", role, fault)
		r.crash = tool.CrashSummary(r.message)
	} else if r.message == "" {
		r.message = "rejected by the " + role
	}
	return r
}

// applyTo puts a rejection or a JE in place of the verdict that the program's own run earned.
func (r toolVerdict) applyTo(result Result) Result {
	if r.verdict == verdict.AC {
		return result
	}
	result.Verdict, result.Reason = r.verdict, r.reason
	first, _, _ := strings.Cut(r.message, "\n")
	result.Evidence.Message = text.Excerpt(first, 1, 200)
	if r.verdict == verdict.JE {
		result.Evidence.Stderr = r.message
		result.Evidence.Message = cmp.Or(r.crash, result.Evidence.Message)
	}
	return result
}

// readFeedback returns the message that a Kattis program left, if any.
func readFeedback(files protocol.Files) string {
	const maxFeedback = 16 << 10
	path := filepath.Join(files.Feedback, protocol.FeedbackFile)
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
