package build

import (
	"slices"
	"testing"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/proc"
)

func TestWhoMayReadProcSelf(t *testing.T) {
	c := language.Builtin().Of("a.c").Base
	for _, row := range []struct {
		language language.Language
		want     bool
	}{
		{language.Language{Base: c, Compile: []string{"clang", "-O2"}}, false},
		{language.Language{Base: c, Compile: []string{"gcc", "-fsanitize=address"}}, true},
		{language.Language{Run: []string{"./start-mono"}}, true},
	} {
		j := job{Submission: &language.Submission{Language: &row.language}}
		if got := slices.Contains(j.procSelf(), proc.Self); got != row.want {
			t.Errorf("%q and %q: got %v", row.language.Compile, row.language.Run, got)
		}
	}
}
