package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/verdict"
)

// checkByComparing checks the output against the expected file while the program is still printing it.
func (w *Worker) checkByComparing(ctx context.Context, test Test, produce producer) (Result, error) {
	if test.Answer.Missing() {
		return Result{}, errors.New("no expected file; write one beside the input, or run `judge add --solve`")
	}
	var mismatch *check.Mismatch
	result, err := produce(ctx, test, func(output io.Reader) error {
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
