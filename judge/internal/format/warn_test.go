package format_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWarnings(t *testing.T) {
	for constraint, want := range map[string]string{
		"N <= 2⋅105":             "copied from 10^5",
		"N <= 2·105":             "copied from 10^5",
		"N <= 2×105":             "copied from 10^5",
		"N <= 3*1018":            "copied from 10^18",
		"1≤N≤109":                "copied from 10^9",
		"−109 <= N":              "copied from 10^9",
		"-1,000 <= N":            "the comma before 000",
		"N <= min(M, 1,000)":     "the comma before 000",
		"B_{i,j} = B_{j,i}":      "add `for all i, j`",
		"B_{i,i} = 0":            "add `for all i, j`",
		"A_k = 0":                "A_{(k)} for element k",
		"A_i <= 9 (0 <= i < N)":  "numbers A from 0, but the layout numbers it from 1",
		"A_2, ..., A_{N+1} <= 9": "numbers A from 2",
		`M_i \in \{0,1\}`:        "give its length, as in |M| = n",
		`A_i \in \{0,1\}`:        "",
		"A_i <= 9 (2 <= i <= N)": "",
		"A_i <= 9 for i >= 2":    "",
		"A_i <= 9 for i < N":     "",
		"B_{i,j} <= B_{i,j}":     "",
		"N <= 109":               "",
		"N ≤ 100":                "",
		"N ≤ 1000":               "",
		"N ≤ 1024":               "",
		"105 ≤ N ≤ 10^9":         "",
		"N <= 105*M":             "",
		"N <= 2*105^2":           "",
		"N <= min(1,100)":        "",
	} {
		got := strings.Join(parse(t, "N M\nA[N]\nN lines: B[N]\nk\n---\n"+constraint).Warnings(), "\n")
		if want == "" && got != "" || want != "" && (!strings.HasPrefix(got, "format.txt:6: ") || !strings.Contains(got, want)) {
			t.Errorf("%s: got %q, want %q", constraint, got, want)
		}
	}
}

func TestWarningsCoverGroupsAndWhereAndKeepTheMeaning(t *testing.T) {
	s, err := parse(t, "N\n---\nN <= 2⋅105\n[small]\nN ≤ 103").Where("N <= 5×104")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"format.txt:3: 105 in `N <= 2⋅105` is read as it stands; if it was copied from 10^5, write that",
		"--where: 104 in `N <= 5×104` is read as it stands; if it was copied from 10^4, write that",
		"format.txt:5: 103 in `N ≤ 103` is read as it stands; if it was copied from 10^3, write that",
	}
	if diff := cmp.Diff(want, s.Warnings()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if s.Validate("in", []byte("210")) != nil || s.Validate("in", []byte("211")) == nil {
		t.Error("2⋅105 is not 210")
	}
}
