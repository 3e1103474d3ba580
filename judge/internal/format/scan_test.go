package format_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/tools/txtar"

	"cpjudge/judge/internal/format"
)

// streamBlock is how much of a stream the validator reads at a time.
const streamBlock = 64 << 10

func checkStreamAgrees(t *testing.T, s *format.Spec, input string) {
	t.Helper()
	want := s.Validate("in", []byte(input))
	got := s.ValidateStream("in", iotest.HalfReader(strings.NewReader(input)))
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("on %.200q\nthe stream gives %v\nmemory gives     %v", strings.TrimLeft(input, " "), got, want)
	}
}

func TestStreamAgreesWhereverABlockEnds(t *testing.T) {
	shapes(t, func(_ string, archive *txtar.Archive) {
		s := parse(t, string(archive.Files[0].Data))
		for _, file := range archive.Files[1:3] {
			for cut := range min(len(file.Data), 40) + 1 {
				checkStreamAgrees(t, s, strings.Repeat(" ", streamBlock-cut)+string(file.Data))
			}
		}
	})
}

func TestStreamAgreesAcrossManyBlocks(t *testing.T) {
	const many = 3 * streamBlock
	blank, word := strings.Repeat("\n", many), strings.Repeat("a", many)
	for _, test := range []struct{ format, input, want string }{
		{"T cases; N; ---; total(N) <= 1e5", fmt.Sprintln(many) + strings.Repeat("1\n", many), "in:100002: total(N) = 196608"},
		{"S; T; ---; chars(S, T, \"a-z\"); S != T", word + "\n" + word, "in:2: S = "},
		{"N; N lines: S; ---; chars(S, \"a-z\"); distinct(S)", "3\nb\n" + word + "\nb\n", "in:4: "},
		{"N; M", "1\n" + blank, "the end of the file"},
		{"N; M", "1\n" + blank + "2", "the end of the line"},
		{"N", "1\n" + blank + "2", "after the input should have ended"},
		// The empty rows that an input may leave out are limited by its whole size, not by what has been read so far.
		{"N M; N lines: A[M]; X", "100000 0\n7\n" + blank, "<nil>"},
		{"N M; N lines: A[M]; X", "900000 0\n7\n" + blank, "in place of a line"},
	} {
		s := parse(t, test.format)
		checkStreamAgrees(t, s, test.input)
		if err := s.ValidateStream("in", strings.NewReader(test.input)); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s: got %v, want %q", test.format, err, test.want)
		}
	}
}

func TestFailedReadIsNotBlamedOnTheInput(t *testing.T) {
	for _, start := range []string{"2\n1", "2\n1 1\n"} {
		input := io.MultiReader(strings.NewReader(start), iotest.ErrReader(io.ErrUnexpectedEOF))
		if err := parse(t, "N; A[N]").ValidateStream("in", input); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("after %q: got %v, want the reader's error", start, err)
		}
	}
}
