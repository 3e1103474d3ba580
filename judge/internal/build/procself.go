package build

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/proc"
)

// procSelf returns proc.Self, for the list of what the job's compiler and program may read, if they are known to fail
// without it. Others do not get it, because it can make each run slower.
func (j *job) procSelf() []string {
	needsIt := func(word string) bool {
		name := filepath.Base(word)
		return name == "mono" || name == "mono-sgen" || name == "dotnet" || strings.Contains(word, "-fsanitize=")
	}
	if slices.ContainsFunc(slices.Concat(j.Language.Compile, j.Language.Run), needsIt) {
		return []string{proc.Self}
	}
	return nil
}
