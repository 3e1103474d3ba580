package mutate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"cpjudge/judge/internal/build"
)

func changes(mutants []Mutant, kinds ...Kind) []string {
	var list []string
	for _, m := range mutants {
		if len(kinds) == 0 || slices.Contains(kinds, m.Kind) {
			list = append(list, m.Change)
		}
	}
	return list
}

func TestMistakes(t *testing.T) {
	builder := newBuilder(t)
	inGo := func(body string) string { return "package main\nvar n, m int\nfunc main() {\n" + body + "\n}\n" }
	inC := func(body string) string { return "int main() {\n" + body + "\n}\n" }
	for _, test := range []struct {
		name, file, code string
		kind             Kind // or "" for all
		want             []string
	}{
		{"strings cannot be subtracted", "a.go", inGo(`s := "a"; s += "b"; println(s + s)`), "", nil},
		{"an index out of a fixed array", "a.go", inGo("var a [2]int; println(a[1])"), "", []string{"1 to 0"}},
		{"a compared 1e18", "a.go", inGo("println(n <= 1e18)"), Constant, []string{"1e18 to 999999999999999999.0", "1e18 to 1000000000000000001.0"}},
		{"a shifted infinity", "a.go", inGo("println(1 << 60)"), "", []string{"60 to 30"}},
		{"a negative number", "a.go", inGo("println(-1)"), "", []string{"-1 to -2", "-1 to 0"}},
		{"a chain", "a.go", inGo("a, b, c := n > 0, n > 1, n > 2; println(a && b && c)"), Condition, []string{"drop a &&", "drop && b", "drop && c"}},
		{"a capacity", "a.go", inGo("println(make(map[int]int, n+1), make([]int, n, 2*n))"), "", []string{"size n one short"}},
		{"a wide variable", "a.go", inGo("var x int64; x++; println(x)"), Narrow, []string{"int64 to int32"}},
		{"an assertion", "a.go", inGo(`if n < 1 { panic("n") }`), "", nil},
		{"a table", "a.go", inGo("println([]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})"), "", nil},
		{"streams, pointers and templates", "a.cpp", inC("map<int, vector<int>> *p, &&q = f<int>(); cin >> p->a; cout << *p << (char *)r;"), "", nil},
		{"a raw string", "a.cpp", inC(`puts(R"(" 1 < 2 ")");`), "", nil},
		{"int is long long", "a.cpp", "#define int long long\nsigned main() { int n; }", "", []string{"long long to int everywhere", "int to int32_t"}},
		{"code that is turned off", "a.c", inC("#ifndef ONLINE_JUDGE\na++;\n#else\nb--;\n#endif\n#if 0\nc++;\n#endif"), "", []string{"-- to ++"}},
		{"slack", "a.c", "int a[100010], b[1005], c[26], d[1 << 18];\n" + inC("f(a, b, c, d);"), "", []string{
			"size 100010 to 99999", "size 100010 to 50005", "size 1005 to 999", "size 1005 to 502", "size 26 to 25", "size 1 << 18 to 262143", "size 1 << 18 to 131072",
		}},
		{"resets after a comma", "a.cpp", inC("int a = 0, b = 0; g.clear(), b = 0; v.assign(n, 0);"), Reset, []string{"drop g.clear()", "drop b = 0", "assign to resize"}},
		{"a queue that is emptied", "a.cpp", inC("while (t--) { queue<int> q; q.push(s); while (!q.empty()) q.pop(); }"), Reset, nil},
		{"a queue that is left", "a.cpp", inC("while (t--) { queue<int> q; q.push(s); while (!q.empty()) break; }"), Reset, []string{"keep q between sub-cases"}},
		{"a program inside exit", "a.py", "def go(): return n < m\nexit(go())", Boundary, []string{"< to <="}},
		{"a program inside a test of scanf", "a.c", inC(`if (scanf("%d", &n) == 1) { n++; }`), Operator, []string{"++ to --"}},
		{"a program inside new", "a.js", "class A { constructor() { n++ } }\nnew A()", "", []string{"++ to --"}},
		{"solve as a lambda", "a.js", "const solve = () => { let sum = 0; f(sum) }\nwhile (t--) solve()", Reset, []string{"keep sum between sub-cases"}},
		{"a raw string with a delimiter", "a.cpp", inC(`puts(R"x()" 1 < 2 )x"); n++;`), "", []string{"++ to --"}},
		{"a class that nothing names", "Sol.java", "class Sol { public static void main(String[] a) { n++; } }", "", []string{"++ to --"}},
		{"input that is part of the solution", "a.c", "void input() { n = read(); n++; }\nvoid print() { m--; putchar(c); }\n" + inC("input(); print();"), "", []string{"++ to --", "-- to ++"}},
		{"a reader of digits", "a.c", "int read() { while (c >= '0') x = x * 10 + c - '0', c = getchar(); }\n" + inC("read();"), "", nil},
		{"an operator's method", "a.rs", "impl Add for M { fn add(self, o: M) -> M { M(self.x + o.x) } }\nfn main() { M::new(); }", "", []string{"+ to -"}},
		{"a Java declaration", "Main.java", "class Main { void main() { long a = 0; long[] b = new long[n]; a = a + x; b[i] += x; } }", Narrow, []string{"long a to int", "long b to int"}},
		{"a loop inside try", "Main.java", "class Main { void main() { try { while (f()) { int sum = 0; g(sum); } } catch (E e) {} } }", Reset, []string{"keep sum between sub-cases"}},
		{"a variable for printf", "a.c", inC(`long long a = 0; a = x; printf("%lld", a);`), Narrow, []string{"long long a to int"}},
		{"a product when int is long long", "a.cpp", "#define int long long\nsigned main() { int a; f(&a); g(a * a); }", Narrow, []string{"long long to int everywhere", "a * a in 32 bits"}},
		{"sizes behind other names", "a.cpp", "typedef vector<int> vi;\n" + inC("vi a(n); array<int, 26> b; array<int, 2> c; p = malloc(sizeof(int) * m);"), Size, []string{
			"size n one short", "size 26 to 25", "size m one short",
		}},
		{"a reset in a macro", "a.c", "#define zero(a) memset(a, 0, sizeof a)\n" + inC("zero(d);"), Reset, []string{"drop zero(d)"}},
		{"a max with no min", "a.c", "#define MAX(a, b) f(a, b)\n" + inC("MAX(n, m);"), "", []string{"MAX to MIN"}},
		{"a solver of any name", "a.cpp", inC("auto one = [&] { int sum = 0; f(sum); }; while (t--) one();"), Reset, []string{"keep sum between sub-cases"}},
		{"a solver in a closure", "a.go", inGo("one := func() { sum := 0; println(sum) }\nfor range n { one() }"), Reset, []string{"keep sum between sub-cases"}},
		{"a flag", "a.go", inGo("for range n {\nok := true\nif m > n {\nok = false\n}\nprintln(ok)\n}"), Reset, []string{"keep ok between sub-cases", "drop ok = false"}},
		{"several at once", "a.py", "for _ in t:\n  a, b = 0, f()\n  c = d = 0\n  print(a, b, c, d)", Reset, []string{
			"keep a between sub-cases", "keep c between sub-cases", "keep d between sub-cases",
		}},
		{"conditions in expressions", "a.py", "print([a if b else c for a in d if e])", "", []string{"take b as true", "take b as false", "drop the guard e"}},
		{"a ternary and a filter", "a.js", "f(a ? b?.c : d.filter(g))", "", []string{"take a as true", "take a as false", "drop .filter(g)"}},
		{"a short loop", "a.c", inC("while (f()) g(); while (t--) h();"), Condition, []string{"drop while f() and its body", "while to if"}},
		{"an added modulus and a clamp", "a.go", inGo("println((n+m)%m, (m+n)%m, max(n, 0))"), Condition, []string{"drop + m", "max(n, 0) to n"}},
		{"a running maximum", "a.py", "low, best = -inf, -10**18\nbest = max(best, x, low)", Constant, []string{"start best at 0"}},
		{"a search", "a.go", "package main\nimport \"sort\"\nfunc main() { n := len(\"\"); println(sort.SearchInts(nil, n)) }", "", []string{"SearchInts to an upper bound"}},
		{"a power", "a.py", "print(n <= 10**9)", Constant, []string{"10**9 to 999999999", "10**9 to 1000000001"}},
		{"BigInt", "a.js", "console.log(BigInt(n) * 2n)", Narrow, []string{"BigInt to Number everywhere"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			mutants := mutantsOf(t, builder, filepath.Join(write(t, map[string]string{test.file: test.code}), test.file))
			got := changes(mutants)
			if test.kind != "" {
				got = changes(mutants, test.kind)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("changes (-want +got):\n%s", diff)
			}
		})
	}
}

func TestPlaceIsTheUsersInEveryEncoding(t *testing.T) {
	builder := newBuilder(t)
	for name, code := range map[string]string{
		"solve.go": "package longname\nimport (\"fmt\"; \"io\")\nconst limit = 1e9 + 7\nfunc Solve(in io.Reader, out io.Writer) {\n\tfmt.Println(\"é\", max(limit, 5))\n}\n",
		"solve.py": "\n\nLIMIT = 10**9 + 7\nif True:\n\tprint(      \"é\", max(LIMIT, 5))",
	} {
		windows := strings.ReplaceAll(code, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		must(t, err)
		for _, written := range []string{code, windows, "\ufeff" + windows, utf16} {
			path := filepath.Join(write(t, map[string]string{name: written}), name)
			mutants := mutantsOf(t, builder, path)
			got := mutants[slices.IndexFunc(mutants, func(m Mutant) bool { return m.Kind == MinMax })]
			want := Mutant{
				File: path, Line: 5, Column: 19, Kind: MinMax, Change: "max to min", Code: strings.TrimSpace(strings.Split(code, "\n")[4]),
				Constants: []int64{5, 1_000_000_007},
				Source:    build.Source{Path: path, Edited: map[string][]byte{path: []byte(strings.TrimSuffix(strings.Replace(code, "max", "min", 1), "\n") + "\n")}},
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%q (-want +got):\n%s", written, diff)
			}
			if after, _ := os.ReadFile(path); string(after) != written {
				t.Errorf("%s was written to", name)
			}
		}
	}
}

func TestOnlyTheProgramsOwnFolderIsMutated(t *testing.T) {
	dir := write(t, map[string]string{
		"go.mod":           "module m\ngo 1.22\nrequire other v0.0.0\nreplace other => ./p/other\n",
		"lib/lib.go":       "package lib\nfunc F(n int) int { return n + 1 }\n",
		"p/other/go.mod":   "module other\ngo 1.22\n",
		"p/other/other.go": "package other\nfunc F(n int) int { return n + 1 }\n",
		"p/part/part.go":   "package part\nfunc F(n int) int { return n + 1 }\n",
		"p/solve_test.go":  "package p\nvar _ = 1 + 1\n",
		"p/solve.go":       "package p\nimport (\"io\"; \"m/lib\"; \"m/p/part\"; \"other\")\nfunc Solve(io.Reader, io.Writer) { println(lib.F(part.F(other.F(0)))) }\n",
		"lib/lib.h":        "int f(int n) { return callback(n) + 1; }\n",
		"c/own.h":          "int callback(int n) { return n + 1; }\n",
		"c/main.c":         "#include \"own.h\"\n#include \"../lib/lib.h\"\nint main() { f(0); }\n",
		"r/data.txt":       "1 + 1\n",
		"r/main.rs":        "fn main() { println!(\"{} {}\", include_str!(\"data.txt\"), 0); }\n",
	})
	builder := newBuilder(t)
	for path, want := range map[string][]string{"p": {"part.go", "solve.go"}, "c/main.c": {"main.c", "own.h"}, "r": {"main.rs"}} {
		var got []string
		for _, m := range mutantsOf(t, builder, filepath.Join(dir, path)) {
			got = append(got, filepath.Base(m.File))
		}
		if got = slices.Compact(got); !slices.Equal(got, want) {
			t.Errorf("%s: mutated %v, want %v", path, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	builder := newBuilder(t)
	for name, test := range map[string]struct{ code, want string }{
		"a.kt":     {"fun main() {}", "a.kt cannot be mutated: it is in kotlin, and the judge makes mutants only in Go, C,"},
		"large.py": {strings.Repeat("#\n", maxFileSize), "larger than 1 MiB"},
	} {
		_, err := Mutants(t.Context(), builder, build.Source{Path: filepath.Join(write(t, map[string]string{name: test.code}), name)})
		if !errors.Is(err, ErrNoMutations) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want ErrNoMutations with %q", name, err, test.want)
		}
	}
}

func TestTooManyMutantsAreSampled(t *testing.T) {
	builder := newBuilder(t)
	const last = "min(a, b)\n"
	heavy := strings.Repeat("f(7)\n", 400) + "#" + strings.Repeat(" ", 200<<10) + "\n" + last
	for code, want := range map[string]int{strings.Repeat("f(7)\n", maxMutants/2) + last: maxMutants, heavy: maxCopies / len(heavy)} {
		mutants := mutantsOf(t, builder, filepath.Join(write(t, map[string]string{"a.py": code}), "a.py"))
		if rare := changes(mutants, MinMax); len(mutants) != want || len(rare) != 1 {
			t.Errorf("got %d mutants, with %q; want %d, with the only one of its kind", len(mutants), rare, want)
		}
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Mutants(ctx, newBuilder(t), build.Source{Path: filepath.Join(write(t, map[string]string{"a.py": "f(7)"}), "a.py")})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
