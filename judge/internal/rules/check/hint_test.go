package check

import (
	"strings"
	"testing"
)

type fixedStatement Leeway

func (s fixedStatement) Leeway() Leeway { return Leeway(s) }

func stated(l Leeway) Rules {
	l.Known = true
	return Rules{Statement: fixedStatement(l)}
}

func TestHint(t *testing.T) {
	several, unstated := stated(Leeway{SeveralAnswers: true}), Rules{Statement: fixedStatement{}}
	millionth := 1e-6
	tests := []struct {
		rules           Rules
		want, got, hint string
	}{
		{Rules{}, "Yes\nNo\n", "YES\nNO\n", "ignore_case"},
		{Rules{}, "0.5\n", "0.500000001\n", "-e 1e-09"},
		{Rules{}, "0.5 0.5\n", "0.5000001 0.50\n", "-e 1e-06"},
		{Rules{}, "2\n", "2.0\n", "abs_tolerance = 0"},
		{Rules{Mode: Lines}, "1 2\n", "1\n2\n", "white space"},
		{Rules{Mode: Exact}, "1\n", "1", "white space"},
		{Rules{Mode: Lines}, "1 2\n", "1\n3\n", ""},
		{Rules{}, strings.Repeat("Yes\n", 99) + "No\n", strings.Repeat("YES\n", 100), ""},
		{Rules{}, "Yes\nNo\n", "YES\n", ""},
		{Rules{}, "Yes\n", "YES\nNO\n", ""},
		{Rules{}, "Yes 2\n", "YES 2.0\n", ""},
		{Rules{}, "1000000007\n", "1000000008\n", ""},
		{Rules{}, "0.5\n", "0.6\n", ""},
		{Rules{}, "1 2\n", "2 1\n", ""},
		{Rules{}, "0.333 2.67\n", "0.3333333 2.6666667\n", "(or -e 0.01) accept"},
		{Rules{}, "0.333\n", "0.3343\n", ""},
		{Rules{}, "0.33\n", "0.34\n", ""},
		{Rules{}, "0.3333333\n", "0.33\n", "print more digits, or set a tolerance (-e 0.01)"},
		{Rules{}, "1234.567891\n", "1234.57\n", "print more digits, or set a tolerance (-e 0.0001)"},
		{Rules{RelTolerance: &millionth}, "12345678.9\n", "1.23457e+07\n", "not within the tolerance; print more digits"},

		{stated(Leeway{AbsError: 1e-2, RelError: 1e-2}), "0.5 7\n", "0.505 7.0\n", "error of 1e-2; -e 1e-2 accepts"},
		{stated(Leeway{AbsError: 1e-6}), "0.5\n", "0.500001\n", "; abs_tolerance = 1e-6 (problem.toml) accepts"},
		{stated(Leeway{RelError: 1e-12}), "0.5\n", "0.50\n", "; rel_tolerance = 1e-12 (problem.toml) accepts"},
		{stated(Leeway{AbsError: 1e-9}), "0.5 3.141592653\n", "0.50 3.14159\n", "not within the statement's 1e-9"},
		{stated(Leeway{AbsError: 1e-9}), "0.5 3.14\n", "0.50 4\n", "hides some differences"},
		{stated(Leeway{AbsError: 1e-9}), "0.5\n", "0.6\n", ""},
		{stated(Leeway{AnyLetterCase: true}), "Yes\n", "YES\n", "--ignore-case (or ignore_case = true) accepts"},
		{stated(Leeway{AnyLetterCase: true}), "Yes\nNo\n", "YES\nYES\n", "--ignore-case hides"},
		{stated(Leeway{AnyLetterCase: true}), "Yes\n", "No\n", ""},
		{stated(Leeway{AnyLetterCase: true, AbsError: 2.5e-10}), "Yes 1\n", "YES 1.0\n", "--ignore-case and abs_tolerance = 2.5e-10"},

		{several, "3\n", "4\n", "statement allows several answers"},
		{several, "Yes\n1 2\n-1\n", "YES\n7\n-1\n", "--checker FILE"},
		{several, "1\n" + strings.Repeat("NO\n", 9999), "2 2\n" + strings.Repeat("NO\n", 9999), "--checker FILE"},
		{several, "YES\n1 2\nNO\n", "YES\n2 3\nYES\n1 1\n", ""},
		{several, "1 2\n", "-1\n", ""},
		{several, "1 2\n3 4\n", "1 2\n", ""},
		{several, "1 2\n", "", ""},
		{several, "1 2\n", "n=2\n1 2\n", ""},
		{several, "Yes\n1\n", "YES\n1\n", "ignore_case"},
		{stated(Leeway{}), "1 2\n", "2 1\n", ""},
		{stated(Leeway{}), "YES\n1 2\nNO\n", "YES\n2 1\nNO\n", "only the examples differ"},
		{stated(Leeway{OneAnswer: true}), "YES\n1 2\nNO\n", "YES\n2 1\nNO\n", ""},

		{unstated, "3\n1 2 3\n", "3\n3 1 2\n", "another order"},
		{unstated, "1 2\n3 4\n", "4 3\n1 2\n", "another order"},
		{unstated, "YES\n1 2\nNO\n", "YES\n5 6\nNO\n", "only the examples differ"},
		{unstated, "-1\nabc\n", "-1\nxyz\n", "only the examples differ"},
		{unstated, "2\n1 2\n2 3\n0\n", "1\n1 3\n0\n", "only the examples differ"},
		{unstated, "2\n1 2\n2 3\n", "3\n1 3\n", ""},
		{unstated, "1\n2\n", "2\n1\n", ""},
		{unstated, "YES\nNO\n", "NO\nYES\n", ""},
		{unstated, "YES\n5\n-1\n", "YES\n6\n-1\n", ""},
		{unstated, "1 2 3\n", "1 2 4\n", ""},
	}
	for _, tt := range tests {
		hint := compare(t, tt.rules, tt.want, tt.got).Hint
		if !strings.Contains(hint, tt.hint) || tt.hint == "" && hint != "" || len(hint) > 100 {
			t.Errorf("%.20q against %.20q: hint %q, want %q", tt.got, tt.want, hint, tt.hint)
		}
	}
}

// FuzzHint checks that a statement changes nothing but the hint.
func FuzzHint(f *testing.F) {
	f.Add("YES\n2\n1 2\n-1\n0.5", "yes\n3\n2 1\n\u00a0\n0.50", true)
	f.Add("9\n1 2\n", "-3\n\n", false)
	f.Fuzz(func(t *testing.T, want, got string, isKnown bool) {
		rules := Rules{Statement: fixedStatement{}}
		if isKnown {
			rules = stated(Leeway{SeveralAnswers: true, AnyLetterCase: true, AbsError: 1})
		}
		plain, hinted := compare(t, Rules{}, want, got), compare(t, rules, want, got)
		if (plain == nil) != (hinted == nil) || plain != nil && (plain.Message != hinted.Message || plain.Diff != hinted.Diff) {
			t.Errorf("got %+v with a statement, and %+v without", hinted, plain)
		}
	})
}
