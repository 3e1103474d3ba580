package check

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// count returns the numbers from first to last, each followed by end.
func count(first, last int, end string) string {
	var b strings.Builder
	for i := first; i <= last; i++ {
		fmt.Fprint(&b, i, end)
	}
	return b.String()
}

func TestDiff(t *testing.T) {
	row := strings.Repeat("1 ", 1<<19)
	tests := []struct {
		name            string
		rules           Rules
		want, got, diff string
	}{
		{"empty output", Rules{}, "2\n", "", "@@ -1 +0,0 @@\n-2\n"},
		{"extra token", Rules{}, "2\n", "2 3", "@@ -1 +1 @@\n-2\n+2 3\n"},
		{"extra line", Rules{}, "2\n", "2\n3\n", "@@ -1 +1,2 @@\n 2\n+3\n"},
		{
			"missing line", Rules{}, count(1, 999, "\n"), count(1, 499, "\n") + count(501, 999, "\n"),
			"@@ -498,5 +498,4 @@\n 498\n 499\n-500\n 501\n 502\n",
		},
		{
			"a debug line before each answer", Rules{}, count(1, 99, "\n"), "x\n" + count(1, 99, "\nx\n"),
			"@@ -1,5 +1,10 @@\n+x\n 1\n+x\n 2\n+x\n 3\n+x\n 4\n+x\n 5\n...\n",
		},
		{
			"one wrong among equal lines", Rules{}, strings.Repeat("Yes\n", 99), "Yes\nNo\n" + strings.Repeat("Yes\n", 97),
			"@@ -1,4 +1,4 @@\n Yes\n-Yes\n+No\n Yes\n Yes\n",
		},
		{
			"lines that match under the rules", Rules{IgnoreCase: true, AbsTolerance: new(0.1)},
			"Yes\nYes 1\n0.5\nNo 1\n", "YES \r\nYES 2\r\n0.51\r\nno   1",
			"@@ -1,4 +1,4 @@\n Yes\n-Yes 1\n+YES 2\n 0.5\n No 1\n",
		},
		{
			"other line breaks", Rules{}, count(1, 9999, "\n"), "1 2 0 " + count(4, 9999, " "),
			"@@ -1,3 +1 @@\n-1\n-2\n-3\n+" + ("1 2 0 " + count(4, 99, " "))[:80] + "...\n",
		},
		{"a line broken elsewhere", Rules{}, "1 2 3\n4 5\n", "1 2\n3 9 5\n", "@@ -1,2 +1,2 @@\n-1 2 3\n-4 5\n+1 2\n+3 9 5\n"},
		{
			"one line for many, wrong far along it", Rules{}, strings.Repeat("1\n", 9999), row[:9998] + "7 " + row[:9998],
			"@@ -4997,4 +1 @@\n-1\n-1\n-1\n-1\n+..." + row[:40] + "7 " + row[:38] + "...\n",
		},
		{
			"blank lines that do not matter", Rules{}, count(1, 99, "\n"), "1\n\n2\n\n0\n\n" + count(4, 99, "\n\n"),
			"@@ -2,4 +3,7 @@\n 2\n-3\n+0\n 4\n 5\n",
		},
		{
			"after a long line that is spaced differently", Rules{}, count(1, 999, " ") + "\n2\n", count(1, 999, "  ") + "\n3\n",
			"@@ -1,2 +1,2 @@\n ... " + count(796, 814, " ") + "...\n-2\n+3\n",
		},
		{
			"everything wrong", Rules{}, count(1, 999, "\n"), count(1001, 1999, "\n"),
			"@@ -1,5 +1,5 @@\n-1\n-2\n-3\n-4\n-5\n+1001\n+1002\n+1003\n+1004\n+1005\n...\n",
		},
		{
			"end of a long line", Rules{}, row + "2\n", row + "3\n",
			"@@ -1 +1 @@\n-..." + row[1:80] + "2\n+..." + row[1:80] + "3\n",
		},
		{"terminal codes", Rules{}, "2\n", "\x1b[2J\xff\n", "@@ -1 +1 @@\n-2\n+\\x1b[2J\\xff\n"},
		{"blank line", Rules{Mode: Lines}, "2\n", "\n2\n", "@@ -1 +1,2 @@\n+\n 2\n"},
		{
			"white space", Rules{Mode: Exact}, "1\n2\n3\n", "1 \n2\r\n3",
			"@@ -1,3 +1,3 @@\n-1\n-2\n-3\n+1\\x20\n+2\\r\n+3 (no newline)\n",
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got := compare(t, tt.rules, tt.want, tt.got).Diff
			if diff := cmp.Diff("--- expected\n+++ got\n"+tt.diff, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

// Short lines of 0 and 1 often match by chance.
func TestDiffReachesTheWrongTokenWhereverLinesBreak(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		bits := rng.Perm(1 + rng.IntN(200))
		place := rng.IntN(len(bits))
		write := func(middle string) string {
			var b strings.Builder
			for i, bit := range bits {
				if i == place {
					b.WriteString(middle + " ")
				}
				fmt.Fprint(&b, bit%2, []string{" ", "\n", "\n\n"}[rng.IntN(3)])
			}
			return b.String()
		}
		diff := compare(t, Rules{}, write("RIGHT"), write("WRONG")).Diff
		if !strings.Contains(diff, "RIGHT") || !strings.Contains(diff, "WRONG") {
			t.Fatalf("the diff does not reach the difference:\n%s", diff)
		}
	}
}
