package build

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/proc"
)

// procSelf returns proc.Self, for the list of what the job's compiler and program may read. That can make each run
// slower, so a built-in language gets it only if its runtime or a sanitizer needs it. Any other language may need it.
func (j *job) procSelf() []string {
	sanitizes := func(word string) bool { return strings.Contains(word, "sanitize") }
	if j.Language.Base.Name == "" || j.Language.Base.ReadsProcSelf || slices.ContainsFunc(j.Language.Compile, sanitizes) {
		return []string{proc.Self}
	}
	return nil
}
