package report

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html"

	"cpjudge/judge/internal/rules/verdict"
)

// markup lists the names of the tags and attributes in a page.
func markup(page io.Reader) (names []string) {
	for tokens := html.NewTokenizer(page); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken {
			names = append(names, token.Data)
			for _, attribute := range token.Attr {
				names = append(names, token.Data+" "+attribute.Key)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// allPages joins every kind of page, with s in every text.
func allPages(t *testing.T, s string) (pages string) {
	for _, results := range soaked(s) {
		pages += rendered(t, HTML, results).String()
	}
	for _, page := range feedbackPages(t, "class", soaked(s)[2]) {
		pages += page
	}
	return pages
}

func FuzzHTMLKeepsTextAsText(f *testing.F) {
	addAwkwardTexts(f)
	f.Fuzz(func(t *testing.T, s string) {
		page := allPages(t, s)
		if !utf8.ValidString(page) {
			t.Error("a page is not UTF-8")
		}
		plain := markup(strings.NewReader(allPages(t, "x")))
		for _, name := range markup(strings.NewReader(page)) {
			if !slices.Contains(plain, name) {
				t.Errorf("the text became the markup %q", name)
			}
		}
	})
}

func TestHTMLOfALargeClass(t *testing.T) {
	run := verdict.Run{Problem: "p", Submission: "s", Verdict: verdict.WA, TimeLimit: time.Second}
	for i := range 500 {
		run.Cases = append(run.Cases, verdict.Case{Name: strconv.Itoa(i), Verdict: verdict.WA, CPU: time.Second / 4})
	}
	page := rendered(t, HTML, Results{Command: "grade", Runs: slices.Repeat([]verdict.Run{run}, 20)}).String()
	if cells := strings.Count(page, `<td class="c WA" style="--t:25%"`); cells != 20*500 {
		t.Errorf("%d cells with a quarter of a bar, want all %d", cells, 20*500)
	}
	if listed := strings.Count(page, `<td class="message">`); listed != 20*maxListedFails {
		t.Errorf("%d cases listed, want %d", listed, 20*maxListedFails)
	}
}
