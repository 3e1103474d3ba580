package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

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
		result.Evidence.Hint, result.Evidence.Diff = cmp.Or(result.Evidence.Hint, mismatch.Hint), mismatch.Diff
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
	return w.askChecker(ctx, test, files, result)
}

// askChecker runs the checker on files, and returns result with its verdict applied.
func (w *Worker) askChecker(ctx context.Context, test Test, files protocol.Files, result Result) (Result, error) {
	checker := w.checkerRole()
	call := checker.newCall(files)
	call.Args = append(call.Args, w.job.Protocol.CheckerFlags(w.job.Polygon.Place(test.Case), checker.usage, w.job.CheckerArgs)...)
	if w.job.Protocol == protocol.Kattis {
		output, err := os.Open(files.Output)
		if err != nil {
			return result, err
		}
		defer output.Close()
		call.Stdin = output
	}
	run, err := checker.call(ctx, call)
	if err != nil {
		return result, err
	}
	return checker.readVerdict(run, files).applyTo(result), nil
}
