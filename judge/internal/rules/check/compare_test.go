package check

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

func compare(t *testing.T, r Rules, want, got string) *Mismatch {
	t.Helper()
	m, err := r.Compare(strings.NewReader(want), strings.NewReader(got))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func within(t float64) Rules { return Rules{AbsTolerance: &t, RelTolerance: &t} }

func TestMessage(t *testing.T) {
	lines, exact := Rules{Mode: Lines}, Rules{Mode: Exact}
	long := strings.Repeat("7", 3*maxPiece)
	tests := []struct {
		rules              Rules
		want, got, message string // no message: accepted
	}{
		{Rules{}, "2\n", "2\r\n", ""},
		{Rules{}, "2\n", "2", ""},
		{Rules{}, "2\n", "2 \n\n\n", ""},
		{Rules{}, "2\n", "\n2\n", ""},
		{Rules{}, "", "\n", ""},
		{Rules{}, "2\n", "", "output ended; expected 2"},
		{Rules{}, "2\n", "2 3", "the output should have ended; got the extra token 3"},
		{Rules{}, "2\n", "02", "line 1: expected 2, got 02"},
		{Rules{}, "2\n", "2.0", "line 1: expected 2, got 2.0"},
		{Rules{}, "2\n", "2\xff", `line 1: expected 2, got 2\xff`},
		{Rules{}, "2\n", "2\x00", `line 1: expected 2, got 2\x00`},
		{Rules{}, "1 2\n", "1\u00a02", `line 1: expected 1, got 1\u00a02`},
		{Rules{}, "Yes\nNo\nYes\n", "Yes No No", "line 3: expected Yes, got No"},
		{Rules{}, long + "\n", long + "8", "line 1: expected ..." + long[:40] + ", got ..." + long[:39] + "8"},
		{Rules{}, long + "1" + long, long + "2" + long, fmt.Sprintf("line 1: expected ...%[1]s1%[2]s..., got ...%[1]s2%[2]s...", long[:20], long[:19])},
		{Rules{IgnoreCase: true}, "Yes\n", "yES", ""},
		{Rules{IgnoreCase: true}, "k\n", "\u212a", "line 1: expected k, got \u212a"},
		{Rules{IgnoreCase: true}, "[\n", "{", "line 1: expected [, got {"},
		{lines, "1 2\n3\n", " 1\t2 \r\n3\n\n \n", ""},
		{lines, "2\n", "\n2\n", "line 1: expected 2, got a newline"},
		{lines, "1\n2\n", "1 2\n", "line 1: expected a newline, got 2"},
		{exact, "1 2\n", "1 2\n", ""},
		{exact, "2\n", "2", "output ended; expected a newline"},
		{exact, "2\n", "2\r\n", `line 1: expected a newline, got \r`},
		{exact, "2\n", "2\n ", "the output should have ended; got a space"},
		{Rules{Mode: Exact, IgnoreCase: true, AbsTolerance: new(0.0)}, "Yes 2\n", "YES 2.0\n", ""},
	}
	for _, tt := range tests {
		var message string
		if m := compare(t, tt.rules, tt.want, tt.got); m != nil {
			message = m.Message
		}
		if message != tt.message {
			t.Errorf("%.20q against %.20q under %+v:\n got %q\nwant %q", tt.got, tt.want, tt.rules, message, tt.message)
		}
	}
}

func TestTolerance(t *testing.T) {
	abs, rel := Rules{AbsTolerance: new(1e-6)}, Rules{RelTolerance: new(1e-6)}
	long, zeros := strings.Repeat("1", maxNumber), strings.Repeat("0", 20_000)
	const huge = "99999999999999999999"
	tests := []struct {
		rules     Rules
		want, got string
		accepted  bool
	}{
		{within(1e-6), "2.0", "2", true},
		{within(1e-6), "0.0", "-0.0000001", true},
		{within(1e-6), "2.0", "nan", false},
		{within(1e-6), "1e999", "inf", false},
		{within(1e-6), "2", "0x2", false},
		{within(1e-6), "10", "1_0", false},
		{within(1e-6), "0.5", "1/2", false},
		{within(1e-6), "0", ".", false},
		{within(1e-6), "0", "0e", false},
		{within(1e-6), "1e400", "2e400", false},
		{within(1e-6), "1e400", "1.0000001e400", true},
		{within(1e-6), "1e308", "-1e308", false},
		{within(1e-6), "1", "1e999999999", false},
		{within(1e-6), long + "1.0", long + "1.00", false},
		{within(1e-6), "100", "1e0000000002", true},
		{within(1e-6), "100", "1e+-2", false},
		{within(1e-6), "1", "1" + zeros + "e-20000", true},
		{within(1e-6), "0", "1" + zeros + "e-20000", false},
		{within(1e-6), "1", "0." + zeros + "1e20001", true},
		{within(1e-6), "1." + zeros + "1", "1." + zeros + "2", true},
		{within(1e-6), "1", "1." + zeros + "x", false},
		{within(0), "0", "0e" + huge, true},
		{within(0), "0", "1e-" + huge, false},
		{within(0), "10e" + huge, "1e100000000000000000000", true},
		{rel, "1e" + huge, "1.000001e" + huge, true},
		{rel, "1e" + huge, "1e" + huge + "9", false},
		{abs, "0.000001", "1e-" + huge, true},
		{abs, "0.000001", "-1e-" + huge, false},
		{abs, "0.123456", "0.123457", true},
		{abs, "0.123456", "0.12345700000000000000001", false},
		{abs, "9007199254740992", "9007199254740993", false},
		{rel, "1000000", "1000001", true},
		{rel, "999999", "1000000", false},
		{rel, "0", "1e-400", false},
		{within(0), "10", "010", true},
		{within(0), "0.5", "+.50", true},
		{within(0), "100", "1.E2", true},
		{within(0), "0", "-0.0", true},
		{within(0), "1.0e400", "1.0e4000", false},
		{within(0), "0.1", "0.10000000000000000001", false},
		{within(-1), "1", "1.5", false},
	}
	for _, tt := range tests {
		if m := compare(t, tt.rules, tt.want, tt.got); (m == nil) != tt.accepted {
			t.Errorf("%.30s against %.30s: got %+v, want accepted = %t", tt.got, tt.want, m, tt.accepted)
		}
	}
}

func TestThreeWrongLinesOfMany(t *testing.T) {
	answers := func(wrong ...int) string {
		lines := strings.SplitAfter(strings.Repeat("YES\nNO\n", 5000), "\n")
		for _, line := range wrong {
			lines[line-1] = "NO\n"
		}
		return strings.Join(lines, "")
	}
	want := &Mismatch{
		Line: 601, Message: "line 601: expected YES, got NO", Lines: []int{601, 5001, 9999},
		Diff: "--- expected\n+++ got\n@@ -599,5 +599,5 @@\n YES\n NO\n-YES\n+NO\n NO\n YES\n",
	}
	if diff := cmp.Diff(want, compare(t, Rules{}, answers(), answers(601, 5001, 9999))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFailedReadIsNoVerdict(t *testing.T) {
	broken := errors.New("broken")
	failing := func() io.Reader { return io.MultiReader(strings.NewReader("2\n"), iotest.ErrReader(broken)) }
	for _, other := range []string{"2\n", "2\n3\n"} {
		if m, err := (Rules{}).Compare(failing(), strings.NewReader(other)); m != nil || !errors.Is(err, broken) {
			t.Errorf("expected fails: got %v, %v", m, err)
		}
		if m, err := (Rules{}).Compare(strings.NewReader(other), failing()); m != nil || !errors.Is(err, broken) {
			t.Errorf("output fails: got %v, %v", m, err)
		}
	}
}

func TestMemoryDoesNotGrow(t *testing.T) {
	const size = 8 << 20
	for _, unit := range []string{"7", "\n", "7 "} {
		body := strings.Repeat(unit, size/len(unit))
		want, got := body+"1", body+"2"
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m := compare(t, Rules{Mode: Lines}, want, got)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; m == nil || allocated > size/2 {
			t.Errorf("%q repeated: allocated %d bytes for %+v", unit, allocated, m)
		}
	}
}

func TestUnmarshalMode(t *testing.T) {
	var m Mode
	if err := m.UnmarshalText([]byte("lines")); err != nil || m != Lines {
		t.Errorf("got %q, %v", m, err)
	}
	const want = `unknown check "token": use "tokens", "lines" or "exact"`
	if err := m.UnmarshalText([]byte("token")); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
