package prose

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The property tests are seeded, so that they are the same on every run.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func read(statement string) []Sentence {
	sentences, _ := Sentences([]byte(statement))
	return sentences
}

func texts(statement string) []string {
	var texts []string
	for _, s := range read(statement) {
		texts = append(texts, s.Text)
	}
	return texts
}

func TestMarksFormulasAndWords(t *testing.T) {
	for name, test := range map[string]struct{ statement, want string }{
		"Markdown":              {"Read **one** line: $n$ ($1 \\le n$), then `#` or '.'.", "Read one line: ⟦n⟧ (⟦1 \\le n⟧), then ⟪#⟫ or ⟪.⟫."},
		"code as formulas":      {"Read `n`, with `1 <= n <= 9`, and a `#`.", "Read ⟦n⟧, with ⟦1 <= n <= 9⟧, and a ⟪#⟫."},
		"no markup":             {"Read a line with N (1 ≤ N, M ≤ 100, N is even).", "Read a line with ⟦N⟧ (⟦1 ≤ N, M ≤ 100⟧, ⟦N⟧ is even)."},
		"a name called a":       {"Read a pair a and b.", "Read a pair ⟦a⟧ and ⟦b⟧."},
		"long names":            {"Here 0 <= start < end <= 60.", "Here ⟦0 <= start < end <= 60⟧."},
		"an aside in a span":    {"Read $t (1 \\le t)$ now.", "Read ⟦t⟧ (⟦1 \\le t⟧) now."},
		"a list in pieces":      {"Read $a_1$, $a_2$, ..., $a_n$ now.", "Read ⟦a_1, a_2, ..., a_n⟧ now."},
		"two formulas":          {"So $a \\le b$, $c \\le d$.", "So ⟦a \\le b⟧, ⟦c \\le d⟧."},
		"TeX":                   {"\\InputFile\nRead \\emph{one} $s$~--- all ``\\texttt{x}''. % not this", "Read one ⟦s⟧ — all ⟪x⟫."},
		"a wrapped formula":     {"Read $1 \\le\nn$ now.", "Read ⟦1 \\le n⟧ now."},
		"an ordinal":            {"Take the $i^{th}$ row.", "Take the ⟦i⟧-th row."},
		"Unicode":               {"So 1\u00a0≤\u00a0𝐴ᵢ ≤ 10⁹.", "So ⟦1 ≤ A_{i} ≤ 10⁹⟧."},
		"HTML scripts":          {"<p>So 1 &le; a<sub>i</sub> &lt; 10<sup>9</sup>.<script>x=1</script>", "So ⟦1 ≤ a_{i} < 10^{9}⟧."},
		"MathJax":               {`<p>So <span class="MathJax">n≤9</span><script type="math/tex">n \le 9</script>.`, "So ⟦n \\le 9⟧."},
		"KaTeX":                 {`<p>So <math><semantics><mi>n</mi><annotation>n \le 9</annotation></semantics></math><span class="katex-html">n≤9</span>.`, "So ⟦n \\le 9⟧."},
		"MathML":                {"<p>So <math><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><msup><mn>10</mn><mn>9</mn></msup></math>.", "So ⟦a_{i}≤10^{9}⟧."},
		"copied":                {"Read a1,a2,…,an (1≤ai≤2⋅105).", "Read ⟦a_{1},a_{2},…,a_{n}⟧ (⟦1≤a_{i}≤2⋅10^5⟧)."},
		"copied neighbours":     {"So ai<ai+1<230.", "So ⟦a_{i}<a_{i+1}<2^30⟧."},
		"copied with breaks":    {"Read n\n (1≤n≤104\n) now.", "Read ⟦n⟧ (⟦1≤n≤10^4⟧) now."},
		"copied twice":          {"Read nn (1≤n≤111≤n≤11) now.", "Read ⟦n⟧ (⟦1≤n≤11⟧) now."},
		"copied with its TeX":   {"Read nnn (n≤105n \\le 10^5n≤105) now.", "Read ⟦n⟧ (⟦n \\le 10^5⟧) now."},
		"copied sign by sign":   {"So \nA\ni\n≤\n10\n9\nA \ni\n\u200b\n ≤10 \n9\n  holds.", "So ⟦A_{i}≤10^{9}⟧ holds."},
		"honest 105":            {"So n ≤ 105 and m ≤ 10^5.", "So ⟦n ≤ 105⟧ and ⟦m ≤ 10^5⟧."},
		"honest 105 in TeX":     {"So $n \\le 105$.", "So ⟦n \\le 105⟧."},
		"a spaced power":        {"So n <= 10 ** 5.", "So ⟦n <= 10^5⟧."},
		"honest 11":             {"So n ≤ 11 and m ≤ 2020.", "So ⟦n ≤ 11⟧ and ⟦m ≤ 2020⟧."},
		"the package's marks":   {"So ⟦n⟫ is small.", "So ⟦n⟧ is small."},
		"a row of a table":      {"| Name | Range |\n|---|---|\n| N | 1 ≤ N |", "⟦N⟧; ⟦1 ≤ N⟧"},
		"a stop that is quoted": {"A cell is `.` or `!`, i.e. free.", "A cell is ⟪.⟫ or ⟪!⟫, i.e. free."},
	} {
		if diff := cmp.Diff([]string{test.want}, texts(test.statement)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFindsSections(t *testing.T) {
	want := []Section{Legend, Input, Constraints}
	for name, statement := range map[string]string{
		"Markdown": "Story.\n## Input\nRead.\n## Output\nPrint.\n### Constraints\n- Small.\n### Notes\n- Smaller.",
		"parts":    "Story.\n# Input\n## Line 1\nRead.\n# Limits and guarantees\nSmall.\n# Credits\nSmaller.",
		"inline":   "Story.\n\n**Input:** Read.\n\nOutput: Print.\n\nLimits:\nSmall.\n\nExample:\nSmaller.",
		"TeX":      "Story.\n\\section*{Input}\nRead.\n\\OutputFile\nPrint.\n\\section{Constraints}\nSmall.\n\\Note\nSmaller.",
		"HTML":     `<div>Story.<div class="section-title">Input</div>Read.<h3>Output</h3>Print.<h3>Constraints</h3>Small.<h3>Sample 1</h3>Smaller.`,
		"browser":  "input\nstandard input\nStory.\nInput\nRead.\nOutput\nPrint.\nConstraints\nSmall.\nInput\nSmaller.",
	} {
		var got []Section
		for _, s := range read(statement) {
			got = append(got, s.Section)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got the sections %v for %q, want %v", name, got, texts(statement), want)
		}
	}
}

func TestTellsSubtasksAndKeepsGuarantees(t *testing.T) {
	var got []Section
	for _, s := range read("# Input\nRead. For 30 points, it is small.\n# Output\nPrint. It is guaranteed to fit.\n# Scoring\nSmaller.") {
		got = append(got, s.Section)
	}
	if want := []Section{Input, Subtasks, Legend, Subtasks}; !slices.Equal(got, want) {
		t.Errorf("got the sections %v, want %v", got, want)
	}
}

func TestSaysWhenALimitIsPassed(t *testing.T) {
	for statement, want := range map[string]bool{
		strings.Repeat("Short.\n", maxSentences):                       true,
		strings.Repeat("Short.\n", maxSentences+1):                     false,
		strings.Repeat("long ", maxSentenceBytes/4):                    false,
		"# Output\n" + strings.Repeat("1\n", MaxBytes/2):               false,
		"![](data:" + strings.Repeat("A", MaxBytes) + ")":              true,
		"<html><script>" + strings.Repeat("x", MaxBytes) + "</script>": true,
	} {
		if _, isWhole := Sentences([]byte(statement)); isWhole != want {
			t.Errorf("isWhole is %v for %.20q", isWhole, statement)
		}
	}
}

func TestEveryCopyOfABoundIsRaised(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, exponent := rapid.SampledFrom([]string{"n", "K", "x"}).Draw(t, "name"), rapid.IntRange(2, 18).Draw(t, "exponent")
		flat := fmt.Sprintf("1≤%s≤10%d", name, exponent)
		copied := rapid.SampledFrom([]string{flat, flat + flat, flat + "\n"}).Draw(t, "copied")
		got := read("Read it (" + copied + ").")
		want := Sentence{Input, fmt.Sprintf("Read it (⟦1≤%s≤10^%d⟧).", name, exponent), []Power{{fmt.Sprint(10, "", exponent), fmt.Sprint("10^", exponent)}}}
		if diff := cmp.Diff([]Sentence{want}, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func FuzzSentences(f *testing.F) {
	for _, seed := range []string{"# Input\n$n$ ($1 \\le n$) `a`", "<p><math><msub></msub></math><pre><var>N", "1\n≤\n1≤n1≤n", "| a |\n|-|\n```\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, statement []byte) {
		for _, s := range read(string(statement)) {
			if s.Text == "" || strings.Contains(s.Text, "\n") || strings.ContainsAny(s.String(), "⟦⟧⟪⟫") {
				t.Errorf("got the sentence %q", s.Text)
			}
		}
	})
}
