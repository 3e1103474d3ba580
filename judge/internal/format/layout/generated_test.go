package layout_test

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/layout"
)

// formats lists layouts of sub-cases with their constraints. A slash stands for a line break.
func formats() []string {
	return []string{
		"X Y/---/1 <= X, Y <= 1e9",
		"N K/A[N]/---/1 <= K <= N <= 50; 1 <= A <= 1e9",
		"N/P[N-1]/---/1 <= P <= N <= 50",
		`N/S/R/---/1 <= N <= 50; chars(S, R, "01"); len(S) = N; len(R) = N`,
		`N M/N lines: S/---/1 <= N, M <= 50; chars(S, ".#"); len(S) = M`,
		"N M/N lines: A[M]/---/1 <= N, M <= 50; 0 <= A <= 99",
		"N/N-1 lines: U V/---/2 <= N <= 50; tree(N, U, V)",
		"N/N lines: K A[K]/---/1 <= N, K <= 50; 1 <= A <= 99",
		"N Q/A[N]/Q lines: 1 I V | 2 L/---/1 <= N, Q <= 50; 1 <= I, L <= N; 1 <= A, V <= 1e9",
		"N/A[N]/N-1 lines: U V/Q/Q lines: X Y/---/2 <= N <= 50; 1 <= Q <= 50; 1 <= A <= 99; tree(N, U, V); 1 <= X, Y <= N",
	}
}

func generate(tb rapid.TB, text string, subCases int, seed uint64) (*format.Spec, []byte) {
	spec, err := format.Parse("format.txt", lines(fmt.Sprintf("T cases/%s/T = %d", text, subCases)))
	if err != nil {
		tb.Fatal(err)
	}
	generator, err := gen.New(spec)
	if err != nil {
		tb.Fatal(err)
	}
	input, err := generator.Generate(gen.Request{Seed: seed, Size: 6})
	if err != nil {
		tb.Fatal(err)
	}
	return spec, input.Text
}

// A cut is certain if it is supported and has no rival.
func TestAGeneratedInputIsCutAsItsFormatCutsItOrNotForCertain(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		spec, input := generate(t, rapid.SampledFrom(formats()).Draw(t, "format"), rapid.IntRange(1, 12).Draw(t, "T"), rapid.Uint64().Draw(t, "seed"))
		want, _ := layout.CutBy(spec, input)
		cuts, _ := layout.CutInputs([]layout.Case{{Input: input}})
		if len(cuts) == 1 && cuts[0].Certainty == layout.Certain && !slices.Equal(cuts[0].Ends, want.Ends) {
			t.Fatalf("%q is cut by %q at %v, want %v", input, cuts[0].Lines, cuts[0].Ends, want.Ends)
		}
	})
}

func TestManySubCasesAreCutForCertain(t *testing.T) {
	for _, text := range formats() {
		spec, input := generate(t, text, 200, 1)
		want, _ := layout.CutBy(spec, input)
		cuts, err := layout.CutInputs([]layout.Case{{Input: input}})
		if len(cuts) != 1 || cuts[0].Certainty != layout.Certain || !slices.Equal(cuts[0].Ends, want.Ends) {
			t.Errorf("%s: got %d cuts and %v, want just the format's", text, len(cuts), err)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, text := range []string{"2/2/7 8/1/9 > YES/1 2/NO", "3/add 5/undo/add 0.5 > 1/0", "2\r//01 x/-0 \xff > /", "2/3/1 2/3 1/1 > 1/5/0"} {
		f.Add(cases(text)[0].Input, cases(text)[0].Answer)
	}
	f.Fuzz(func(t *testing.T, input, answer []byte) {
		all := []layout.Case{{Input: input, Answer: answer}}
		found, _ := layout.Find(all)
		for _, l := range found {
			spec, err := l.Spec()
			if err != nil {
				t.Fatalf("%q: %v", l.Lines, err)
			}
			if _, err := spec.Split("", input); err != nil {
				t.Fatalf("%q: %v", l.Lines, err)
			}
			if _, err := format.Parse("", fmt.Appendf(nil, "%s\n---\n%s", joinLines(l), l.Output(all))); err != nil {
				t.Fatalf("%q: %v", l.Lines, err)
			}
		}
		cuts, _ := layout.CutInputs(all)
		for _, cut := range cuts {
			covers := func(ends []int, text []byte) bool {
				return len(ends) == len(cuts[0].Ends) && slices.IsSorted(ends) && ends[len(ends)-1] == len(text)
			}
			if !covers(cut.Ends, input) {
				t.Fatalf("the input is cut at %v", cut.Ends)
			}
			for _, each := range cut.CutAnswers(all) {
				if !covers(each.Ends, answer) {
					t.Fatalf("the answer is cut at %v", each.Ends)
				}
			}
		}
	})
}

func joinLines(l layout.Layout) (text []byte) {
	for _, line := range l.Lines {
		text = append(append(text, line...), '\n')
	}
	return text
}

// BenchmarkFind has a baseline for each size: validating the input by its true format.
func BenchmarkFind(b *testing.B) {
	for name, text := range map[string]string{"array": formats()[1], "tree and queries": formats()[9]} {
		for _, subCases := range []int{3, 1_000, 10_000, 100_000} {
			spec, input := generate(b, text, subCases, 1)
			all := []layout.Case{{Input: input, Answer: bytes.Repeat([]byte("1\n"), subCases)}}
			b.Run(fmt.Sprintf("%s/%d/validate", name, subCases), func(b *testing.B) {
				for b.Loop() {
					if err := spec.Validate("", input); err != nil {
						b.Fatal(err)
					}
				}
			})
			b.Run(fmt.Sprintf("%s/%d/find", name, subCases), func(b *testing.B) {
				for b.Loop() {
					found, err := layout.Find(all)
					if err != nil {
						b.Fatal(err)
					}
					found[0].Output(all)
				}
			})
		}
	}
}
