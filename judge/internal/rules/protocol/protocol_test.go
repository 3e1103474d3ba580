package protocol

import (
	"testing"

	"cpjudge/judge/internal/rules/verdict"
)

func TestVerdict(t *testing.T) {
	for _, test := range []struct {
		protocol Protocol
		status   int
		stderr   string
		want     verdict.Verdict
	}{
		{Testlib, 0, "ok 3 numbers\n", verdict.AC},
		{Testlib, 0, "", verdict.AC},
		{Testlib, 1, "wrong answer 1st numbers differ\n", verdict.WA},
		{Testlib, 1, "reading\nwrong answer\n", verdict.WA},
		{Testlib, 1, "ok so far\npoints read\nwrong answer\n", verdict.WA},
		{Testlib, 1, "ok\n", verdict.JE},
		{Testlib, 2, "wrong output format Expected integer\n", verdict.WA},
		{Testlib, 8, "unexpected eof\n", verdict.WA},
		{Testlib, 0, "partially correct (0) half\n", verdict.WA},
		{Testlib, 3, "partially correct (3)\n", verdict.WA},
		{Testlib, 0, "wrong answer\n", verdict.JE},
		{Testlib, 1, "", verdict.JE},
		{Testlib, 1, "Traceback (most recent call last):\nValueError: \nwrong answer\n", verdict.JE},
		{Testlib, 2, "panic: index out of range\n", verdict.JE},
		{Testlib, 3, "FAIL the jury's answer is worse\n", verdict.JE},
		{Testlib, 7, "points 0.5\n", verdict.JE},
		{Testlib, 139, "wrong answer\n", verdict.JE},
		{Kattis, 42, "", verdict.AC},
		{Kattis, 43, "", verdict.WA},
		{Kattis, 0, "", verdict.JE},
		{Kattis, 1, "wrong answer", verdict.JE},
	} {
		got, fault := test.protocol.Verdict(test.status, test.stderr)
		if got != test.want || (fault != "") != (got == verdict.JE) {
			t.Errorf("%s exit %d %q: got %s (%q), want %s", test.protocol, test.status, test.stderr, got, fault, test.want)
		}
	}
}
