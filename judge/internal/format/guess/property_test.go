package guess_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/guess"
)

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Fatalf(format string, args ...any)
}

// checkUsable checks that spec, with the guessed lines, accepts the inputs and can be generated from.
func checkUsable(t failer, spec *format.Spec, inputs [][]byte, guessed []string) *gen.Generator {
	text := strings.Join(guessed, "\n")
	narrowed, err := spec.Where(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	if warnings := narrowed.Warnings(); len(warnings) > 0 {
		t.Fatalf("%q", warnings)
	}
	for _, input := range inputs {
		if err := narrowed.Validate("input", input); err != nil {
			t.Fatalf("%v\n%s\n%s", err, text, input)
		}
	}
	generator, err := gen.New(narrowed)
	if err == nil {
		_, err = generator.Generate(gen.Request{Seed: 99})
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return generator
}

// problem is a layout with its types, and the constraints that are hidden from the guesser.
type problem struct{ layout, hidden string }

func problems() []problem {
	return []problem{
		{"T cases / N K / A[N] / ---", "T <= 99; 1 <= K <= N <= 1e5; |A_i| <= 1e18"},
		{"T cases / N / A[N] / B[N] / ---", "T <= 99; 2 <= N <= 50; N % 2 = 0; perm(A); 0 <= B <= 99; sorted(B)"},
		{"T cases / N Q / N-1 lines: U V / Q lines: L R / ---", "T <= 99; 1 <= N, Q <= 99; tree(N, U, V); 1 <= L <= R <= N"},
		{"T cases / N M / M lines: U V W / ---", "T <= 99; 1 <= N, M <= 99; simple(N, U, V); connected(N, U, V); 1 <= W <= 1e9"},
		{`T cases / N M / N lines: S / --- / chars(S, "!-~")`, `T <= 99; 1 <= N, M <= 30; chars(S, ".#"); len(S) = M`},
		{`T cases / S / P / --- / chars(S, P, "!-~")`, `T <= 99; chars(S, P, "a-z"); len(P) <= len(S) <= 99`},
		{"T cases / N M / X Y / A B / ---", "T <= 99; 1 <= X, A <= N <= 9; 1 <= Y, B <= M <= 9; (X, Y) != (A, B)"},
		{"T cases / N M / N lines: A[M] / ---", "T <= 99; 1 <= N, M <= 20; 1 <= A <= 999; distinct(A)"},
		{"T cases / N Q / Q lines: 1 I V | 2 L R / ---", "T <= 99; 1 <= N, Q <= 99; 1 <= I <= N; |V| <= 9; 1 <= L <= R <= N"},
		{"T cases / N / N lines: K A[K] P / --- / real(P, 2)", "T <= 99; 1 <= N <= 9; 0 <= K <= N; 1 <= A <= N; 0 <= P <= 1"},
	}
}

// specs gives what the guesser is told, and the whole truth.
func (p problem) specs(t testing.TB) (told, truth *format.Spec) {
	return parse(t, p.layout), parse(t, p.layout+" / "+p.hidden)
}

func generate(t failer, spec *format.Spec, request gen.Request) []byte {
	generator, err := gen.New(spec)
	if err != nil {
		t.Fatalf("%v", err)
	}
	input, err := generator.Generate(request)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return input.Text
}

func TestLinesAcceptTheInputsAndGenerate(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(r *rapid.T) {
		told, truth := rapid.SampledFrom(problems()).Draw(r, "problem").specs(t)
		inputs := [][]byte{generate(r, truth, gen.Request{
			Seed:      rapid.Uint64().Draw(r, "seed"),
			Size:      rapid.Int64Range(1, 12).Draw(r, "size"),
			Magnitude: rapid.Int64Range(0, 9).Draw(r, "magnitude"),
			SubCases:  rapid.IntRange(1, 6).Draw(r, "sub-cases"),
		})}
		checkUsable(r, told, inputs, guess.Constraints(told, inputs, told.Vars))
	})
}

func TestManyCasesRevealEveryGuarantee(t *testing.T) {
	for _, p := range problems() {
		told, truth := p.specs(t)
		inputs := [][]byte{generate(t, truth, gen.Request{Size: 9, SubCases: 60})}
		guessed := guess.Constraints(told, inputs, told.Vars)
		generator := checkUsable(t, told, inputs, guessed)
		for seed := range uint64(10) {
			input, err := generator.Generate(gen.Request{Seed: seed, Max: seed%2 == 0})
			if err == nil {
				err = truth.Validate("generated", input.Text)
			}
			if err != nil {
				t.Fatalf("%s: %v\n%s", p.layout, err, strings.Join(guessed, "\n"))
			}
			if len(input.Text) > 4*len(inputs[0]) {
				t.Errorf("%s: made %d bytes from a case of %d", p.layout, len(input.Text), len(inputs[0]))
			}
		}
	}
}

func TestTheLastOfManySubCasesCounts(t *testing.T) {
	spec := parse(t, "T cases / L R")
	inputs := [][]byte{lines("3001 / " + strings.Repeat("1 2 / 3 3 / 2 9 / ", 1000) + "50 4")}
	checkUsable(t, spec, inputs, guess.Constraints(spec, inputs, spec.Vars))
}

func FuzzConstraints(f *testing.F) {
	for i, p := range problems() {
		_, truth := p.specs(f)
		f.Add(uint8(i), generate(f, truth, gen.Request{Size: 3, Magnitude: 5, SubCases: 2}))
	}
	f.Add(uint8(0), lines("2 / 2 -9223372036854775808 / 9223372036854775807 0 / 1 9223372036854775807 / -9223372036854775808"))
	f.Add(uint8(0), lines("0"))
	f.Fuzz(func(t *testing.T, which uint8, input []byte) {
		spec := parse(t, problems()[int(which)%len(problems())].layout)
		if spec.Validate("input", input) == nil {
			checkUsable(t, spec, [][]byte{input}, guess.Constraints(spec, [][]byte{input}, spec.Vars))
		}
	})
}

// BenchmarkConstraints times the guessing, and as a baseline the validating of the same input.
func BenchmarkConstraints(b *testing.B) {
	var names []string
	for i := range 100 {
		names = append(names, fmt.Sprint("X", i))
	}
	points := problem{"T cases / N M / X Y / A B / ---", "1 <= T <= 1e6; 1 <= X, A <= N <= 1e5; 1 <= Y, B <= M <= 1e5"}
	tree := problem{"N / A[N] / N-1 lines: U V / ---", "1 <= N <= 2e5; perm(A); tree(N, U, V)"}
	wide := problem{"T cases / " + strings.Join(names, " ") + " / ---", fmt.Sprintf("T <= 1e4; 1 <= %s <= 999; %s", strings.Join(names, ", "), strings.Join(names, " <= "))}
	for _, tc := range []struct {
		name string
		problem
		request gen.Request
	}{
		{"sample", points, gen.Request{SubCases: 5, Magnitude: 9}},
		{"many sub-cases", points, gen.Request{SubCases: 100_000}},
		{"one large sub-case", tree, gen.Request{Max: true}},
		{"100 names", wide, gen.Request{SubCases: 5000}},
	} {
		told, truth := tc.specs(b)
		input := generate(b, truth, tc.request)
		b.Run(tc.name+"/validate", func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			for b.Loop() {
				if err := truth.Validate("input", input); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(tc.name+"/guess", func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			for b.Loop() {
				guess.Constraints(told, [][]byte{input}, told.Vars)
			}
		})
	}
}
