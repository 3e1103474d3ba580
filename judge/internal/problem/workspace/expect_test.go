package workspace

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/rules/verdict"
)

func TestWhatAnExpectationAllows(t *testing.T) {
	const anyFailure = "WA TLE MLE OLE RE"
	for line, want := range map[string]struct{ overall, mayEarn string }{
		``:                                     {"AC", "free small large"},
		`a = "WA"`:                             {"WA", "free"},
		`a = ["RE", "OLE"]`:                    {"RE OLE", "free"},
		`a = ["WA", "AC"]`:                     {"WA AC", "free small large"},
		`a = "TLE"`:                            {"TLE", "free small large"},
		`a = ["RE", "MLE"]`:                    {"RE MLE", "free small large"},
		`a = { small = "AC" }`:                 {"AC " + anyFailure, "free small large"},
		`a = { large = "TLE" }`:                {anyFailure, "free small"},
		`a = { large = "WA" }`:                 {anyFailure, "free"},
		`a = { free = "WA" }`:                  {anyFailure, ""},
		`a = { small = "AC", large = "WA" }`:   {anyFailure, "free small"},
		`a = { small = ["AC", "WA"] }`:         {"AC " + anyFailure, "free small large"},
		`a = { small = "WA", large = "TLE" } `: {anyFailure, "free"},
	} {
		settings, err := ParseSettings(SettingsFile, []byte("[groups]\nfree = 0\nsmall = 30\nlarge = 70\n[expect]\n"+line))
		if err != nil {
			t.Fatal(err)
		}
		p := Problem{Settings: settings}
		if got := verdict.Join(p.Expected("a"), " "); got != want.overall {
			t.Errorf("%s: allows %s overall, want %s", line, got, want.overall)
		}
		var mayEarn []string
		for _, group := range p.Groups {
			if p.MayEarn("a", group.Name) {
				mayEarn = append(mayEarn, group.Name)
			}
		}
		if got := strings.Join(mayEarn, " "); got != want.mayEarn {
			t.Errorf("%s: may earn %q, want %q", line, got, want.mayEarn)
		}
	}
}
