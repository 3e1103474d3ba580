package plan

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// eachSubCase is a program that runs body for each sub-case. next reads a number, and w is the output.
func eachSubCase(body string) string {
	return `package main
import ("bufio"; "fmt"; "os"; "strconv")
func main() {
	in, w := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	defer w.Flush()
	in.Split(bufio.ScanWords)
	next := func() int { in.Scan(); n, _ := strconv.Atoi(in.Text()); return n }
	fmt.Fprint(w)
	for t := next(); t > 0; t-- {` + body + `}
}
`
}

// openWith opens a problem with a reference, settings and more files, which are pairs of a name and a text.
func openWith(t *testing.T, reference, settings string, more ...string) *harness.Problem {
	t.Helper()
	files := map[string]string{"problems/p/solve.go": reference, "problems/p/problem.toml": settings, "cases/p/.keep": ""}
	for pair := range slices.Chunk(more, 2) {
		files["problems/p/"+pair[0]] = pair[1]
	}
	return harnesstest.Open(t, files, harness.Options{})
}

// withFormat gives p a format, which is written on one line with ; between its statements.
func withFormat(t *testing.T, p *harness.Problem, text string) *harness.Problem {
	t.Helper()
	spec, err := format.Parse("format.txt", []byte(strings.ReplaceAll(text, "; ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	p.Format = spec
	return p
}

// inputsOf makes the inputs of p's plan, and checks that each is valid in its group.
func inputsOf(t *testing.T, p *harness.Problem) map[string][]byte {
	t.Helper()
	cases, err := Cases(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	made := map[string][]byte{}
	for _, c := range cases {
		input, err := c.Input(t.Context())
		if err == nil && input != nil {
			made[c.Name], err = input, p.Format.Group(casefile.GroupOf(c.Name)).Validate(c.Name, input)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return made
}

func subCasesOf(t *testing.T, p *harness.Problem, input []byte) []*format.SubCaseValues {
	t.Helper()
	subcases, err := p.Format.Decode("", input)
	if err != nil {
		t.Fatal(err)
	}
	return subcases
}

func digestOf(made map[string][]byte) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(made)) {
		fmt.Fprintf(hash, "%s\n%s", name, made[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

// Users compare stored cases with their plan in CI, so a digest in this file may never change once it is released.
func checkDigest(t *testing.T, made map[string][]byte, want string) {
	t.Helper()
	if got := digestOf(made); got != want {
		t.Errorf("the digest of %v is %s, want %s", slices.Sorted(maps.Keys(made)), got, want)
	}
}

func checkReach(t *testing.T, p *harness.Problem, made map[string][]byte) {
	t.Helper()
	for _, group := range defaultGroups(p) {
		reach, files := p.Format.Group(group).NewReach(), 0
		for name, input := range made {
			if casefile.GroupOf(name) == group && reach.Observe(bytes.NewReader(input)) == nil {
				files++
			}
		}
		if missed := reach.Missed(); len(missed) > 0 || files > folderFiles {
			t.Errorf("group %q has %d files, and misses %q", group, files, missed)
		}
	}
}

func TestDefaultPlanOfManyFormats(t *testing.T) {
	p := openWith(t, "package main\nfunc main() {}\n", "")
	for _, test := range []struct{ format, mustHave, digest string }{
		{"T cases; N K; A[N]; ---; 1 <= T <= 50; 1 <= K <= N <= 300; |A_i| <= 1e9; total(N) <= 600; [small]; N <= 20", "small/max-high", "8951f77c28cf"},
		{"N; N-1 lines: U V W; ---; 2 <= N <= 200; 1 <= W <= 1e6; tree(N, U, V)", "max-star", "131c2d3e47f1"},
		{`T cases; N M; N lines: S; ---; 5 <= T <= 20; 1 <= N, M <= 90; N*M <= 90; chars(S, ".#"); len(S) = M`, "max-only-N", "1493abe08b86"},
		{"T cases; N; A[N]; ---; 1 <= T <= 30; 1 <= N <= 30; 1 <= A <= 99; sum(A) <= 777; T*N <= 100", "max-low", "aff98d91cbc3"},
	} {
		made := inputsOf(t, withFormat(t, p, test.format))
		checkReach(t, p, made)
		checkDigest(t, made, test.digest)
		if made["hidden/"+test.mustHave] == nil {
			t.Errorf("%s: there is no %s", test.format, test.mustHave)
		}
	}

	made := inputsOf(t, withFormat(t, p, "N M; M lines: U V; ---; 2 <= N <= 50; 0 <= M <= 99; simple(N, U, V)"))
	checkReach(t, p, made)
	if !bytes.HasPrefix(made["hidden/max-path"], []byte("50 49\n")) {
		t.Errorf("a graph's path has shortcuts: %q", made["hidden/max-path"])
	}

	made = inputsOf(t, withFormat(t, p, "T cases; A B; ---; 1 <= T <= 9; 1 <= A <= B <= 3"))
	checkReach(t, p, made)
	if got := string(made["hidden/tiny-1"]); len(made) != 3 || got != "6\n1 1\n1 2\n2 2\n2 3\n1 3\n3 3\n" {
		t.Errorf("a tiny space gives %q", made)
	}

	withFormat(t, p, "T cases; N; A[N]; ---; 1 <= T <= 100; 1 <= N <= 500; 1 <= A <= 1e9")
	p.Stored.Plan = []workspace.PlanEntry{
		{Name: "all", Count: 2, Where: "N <= 3; A_i <= 2"}, {Name: "some", Count: 1, Where: "N <= 100"}, {Name: "max", Count: 3, Max: true, Where: "T <= 2"},
	}
	made = inputsOf(t, p)
	checkDigest(t, made, "31fb4db84a14")
	sizes := func(name string) (sizes []int64) {
		for _, c := range subCasesOf(t, p, made["hidden/"+name]) {
			sizes = append(sizes, c.Slots[1])
		}
		return sizes
	}
	if len(sizes("all-1")) != 2+4+8 || bytes.Equal(made["hidden/all-1"], made["hidden/all-2"]) {
		t.Errorf("all-1 is %q, and all-2 is %q", made["hidden/all-1"], made["hidden/all-2"])
	}
	if some := sizes("some"); len(some) != 100 || slices.Min(some) > 2 || slices.Max(some) != 100 || !slices.Equal(sizes("max-3"), []int64{500, 500}) {
		t.Errorf("the sizes are %v in some, and %v in max-3", some, sizes("max-3"))
	}
	p.Stored.Plan = []workspace.PlanEntry{{Name: "max", Count: 4, Max: true, Where: "T <= 2"}}
	if more := inputsOf(t, p); !bytes.Equal(more["hidden/max-3"], made["hidden/max-3"]) {
		t.Error("max-3 depends on the count, or on other entries")
	}
}

func TestRareAnswerIsMixedInAtEveryScale(t *testing.T) {
	// The digest is the same as with plain line ends.
	p := openWith(t, eachSubCase(`if next()+next() == next() { fmt.Fprint(w, "YES\r\n") } else { fmt.Fprint(w, "NO\r\n") }`), "")
	made := inputsOf(t, withFormat(t, p, "T cases; A B C; ---; 1 <= T <= 200; 1 <= A, B, C <= 1e9"))
	checkDigest(t, made, "a8d4718ec44e")
	for _, name := range []string{"hidden/wide-1", "hidden/medium-1", "hidden/max-random"} {
		subcases, yes, largeYes := subCasesOf(t, p, made[name]), 0, 0
		for _, c := range subcases {
			if a, b, sum := c.Slots[1], c.Slots[2], c.Slots[3]; a+b == sum {
				yes++
				largeYes += int(min(1, sum/1e6))
			}
		}
		if 3*yes < len(subcases) || 3*yes > 2*len(subcases) || largeYes == 0 {
			t.Errorf("%s has %d sub-cases, of which %d are YES, and %d of those large", name, len(subcases), yes, largeYes)
		}
	}
	for _, c := range subCasesOf(t, p, made["hidden/small-1"]) {
		values := c.Slots[1:4]
		line := fmt.Appendf(nil, "\n%d %d %d\n", values[0], values[1], values[2])
		if slices.Max(values) > 9 || bytes.Contains(made["hidden/tiny-1"], line) {
			t.Fatalf("small-1 has %v, which is large or tiny", values)
		}
	}
}

func TestShapesShrinkToFitTheShare(t *testing.T) {
	const bytes, n = 1_500_000, 30_000
	p := withFormat(t, openWith(t, "package main\nfunc main() {}\n", ""),
		"N Q; A[N]; Q lines: L R; ---; 1 <= N, Q <= 3e4; 0 <= A <= 1e18; 1 <= L <= R <= N")
	source, err := inputs.NewSource(t.Context(), p, inputs.Scope{})
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	s, err := newSampler(t.Context(), p, source)
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	m := &defaultMaker{sampler: s, set: newCaseSet("hidden", share{bytes: bytes})}
	if err := inTurn(t.Context(), m.addRandomShape, m.addHighestShape, m.addOtherShapes); err != nil {
		t.Fatal(err)
	}
	checkDigest(t, m.set.inputs, "c903b6aaf4ba")
	if m.set.bytesLeft < 0 {
		t.Errorf("the shapes take %d bytes too many", -m.set.bytesLeft)
	}
	for _, name := range []string{"max-random", "max-high", "max-low", "max-ascending", "max-descending", "max-alternating"} {
		c := subCasesOf(t, p, m.set.inputs[name])[0]
		size, queries, lengths := c.Slots[0], c.Slots[1], int64(0)
		for i, start := range c.Series[3].Values {
			lengths += c.Series[4].Values[i] - start
		}
		if size < 1000 || name == "max-random" && size != n || lengths/queries < size/4 {
			t.Errorf("%s has N = %d, and ranges of mean length %d", name, size, lengths/queries)
		}
	}
}

func TestReferenceSeesOnlyWhatTheValidatorAccepts(t *testing.T) {
	const text = "T cases; N; ---; 1 <= T <= 4; 1 <= N <= 1000"
	crashes := eachSubCase(`if next()%10 == 3 { os.Exit(1) }; fmt.Fprintln(w, 0)`)
	p := withFormat(t, openWith(t, crashes, "validator = 'tools/valid.go'\nprotocol = 'testlib'", "tools/valid.go", crashes), text)
	for name, input := range inputsOf(t, p) {
		if _, body, _ := bytes.Cut(input, []byte("\n")); bytes.Contains(body, []byte("3\n")) {
			t.Errorf("%s is %q", name, input)
		}
	}

	p.Own.Validator = nil
	cases, err := Cases(t.Context(), p)
	if err == nil {
		_, err = cases[0].Input(t.Context())
	}
	if err == nil || !strings.Contains(err.Error(), "the reference gets RE on an input that was tried for hidden/tiny") {
		t.Errorf("with no validator, the error is %v", err)
	}
}

func TestOnlyMaximalCasesBypassTheGenerator(t *testing.T) {
	const generator = "package main\nimport (\"fmt\"; \"os\")\nfunc main() { fmt.Println(1); fmt.Println(os.Args[1]) }\n"
	p := openWith(t, "package main\nfunc main() {}\n", `generator = "tools/gen.go"`, "tools/gen.go", generator)
	made := inputsOf(t, withFormat(t, p, "N; A[N]; ---; 1 <= N <= 50; 0 <= A <= 1e10"))
	for name, input := range made {
		if strings.HasPrefix(name, "hidden/max-") != bytes.HasPrefix(input, []byte("50\n")) {
			t.Errorf("%s is %q", name, input)
		}
	}
	if len(made) != 12 {
		t.Errorf("there are %d cases", len(made))
	}
}

func TestSplitAnswers(t *testing.T) {
	two, varies := []format.SubCase{{OutputLines: 2}, {OutputLines: 1}}, []format.SubCase{{OutputLines: -1}, {OutputLines: -1}}
	for _, test := range []struct {
		output   string
		subcases []format.SubCase
		want     string
	}{
		{"Yes\nNO \n7", two, "[yes no] [7]"},
		{"YES\n1 2\n3\nNO\n", varies, "[yes] [no]"},
		{"YES 1 2\n-1\n", varies, "[yes] [-1]"},
		{"2\n1 2\n-1\n", varies, "[] []"},
		{"", two, "[] []"},
	} {
		parts := splitAnswers([]byte(test.output), test.subcases, true)
		if got := fmt.Sprint(parts[0].answers, parts[1].answers); got != test.want {
			t.Errorf("%q gives %s, want %s", test.output, got, test.want)
		}
	}
}
