package check

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func BenchmarkCompare(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	lines := func(line func() string) string {
		var s strings.Builder
		for s.Len() < 8<<20 {
			s.WriteString(line() + "\n")
		}
		return s.String()
	}
	answers := lines(func() string { return [...]string{"YES", "NO"}[rng.IntN(2)] })
	numbers := lines(func() string { return fmt.Sprint(rng.IntN(1e9), rng.IntN(1e3)) })
	reals := lines(func() string { return fmt.Sprintf("%.7f", rng.Float64()) })
	token := strings.Repeat("7", 8<<20)
	for _, bb := range []struct {
		name      string
		rules     Rules
		want, got string
	}{
		{"identical", Rules{}, answers, strings.Clone(answers)},
		{"one token", Rules{}, token, strings.Clone(token)},
		{"letter case", Rules{IgnoreCase: true}, answers, strings.ToLower(answers)},
		{"short lines CRLF", Rules{}, answers, strings.ReplaceAll(answers, "\n", "\r\n")},
		{"short lines joined", Rules{}, answers, strings.ReplaceAll(answers, "\n", " ")},
		{"short lines by line", Rules{Mode: Lines}, answers, strings.ReplaceAll(answers, "\n", " \n")},
		{"doubled spaces", Rules{}, numbers, strings.ReplaceAll(numbers, " ", "  ")},
		{"spaces in expected", Rules{}, strings.ReplaceAll(numbers, "\n", " \n"), numbers},
		{"tolerance", within(1e-6), reals, strings.ReplaceAll(reals, "\n", "1\n")},
		{"tiny", Rules{}, "Yes\nNo\nNo\n", "Yes\nNo\nNo\n"},
	} {
		b.Run(bb.name, func(b *testing.B) {
			b.SetBytes(int64(len(bb.got)))
			b.ReportAllocs()
			var want, got strings.Reader
			for b.Loop() {
				want.Reset(bb.want)
				got.Reset(bb.got)
				if m, err := bb.rules.Compare(&want, &got); m != nil || err != nil {
					b.Fatal(m, err)
				}
			}
		})
	}
	b.Run("baseline bytes.Fields", func(b *testing.B) {
		b.SetBytes(int64(len(answers)))
		for b.Loop() {
			for range bytes.FieldsSeq([]byte(answers)) { //nolint:revive // splitting alone is the baseline
			}
		}
	})
}
