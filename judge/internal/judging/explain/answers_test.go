package explain

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAnswerLengths(t *testing.T) {
	for text, want := range map[string][][]int{
		"YES\n1 2\nNO\nYES\n3\n4\n": {{2, 1, 3}},
		"2\n1 2\n3 4\n-1\n1\n5 6\n": {{3, 1, 2}},
		"3\n7 8 9\n0\n2\n4 4\n":     {{2, 1, 2}},
		"YES\nNO\nNO\nYES\n":        nil,
		"1 2\nYES\nNO\nYES\n":       nil,
	} {
		if diff := cmp.Diff(want, answerLengths([]byte(text), 3)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestBlankLinesStayWhereTheFileHasThem(t *testing.T) {
	for text, want := range map[string]string{"\na\n\nb\n\nc\n": "\nb\n", "a\n\nb\n\nc\n": "b\n\n"} {
		if got := string(uncut([]byte(text), 3).line(1)); got != want {
			t.Errorf("the second line of %q is %q, want %q", text, got, want)
		}
	}
}
