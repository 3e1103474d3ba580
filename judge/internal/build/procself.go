package build

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/proc"
)

// procSelf returns proc.Self, for the list of what the job's compiler and program may read. That can make each run
// slower, so the built-in languages go without it, unless a sanitizer is asked for. Any other runtime may need it.
func (j *job) procSelf() []string {
	sanitizes := func(word string) bool { return strings.Contains(word, "sanitize") }
	if j.Language.Base.Name == "" || slices.ContainsFunc(j.Language.Compile, sanitizes) {
		return []string{proc.Self}
	}
	return nil
}
