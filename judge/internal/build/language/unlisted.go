package language

import (
	"path/filepath"
	"slices"
	"strings"
)

// LooksLikeSource reports whether filename is a source in a language of the table, or in a well-known one that it lacks.
func (t *Table) LooksLikeSource(filename string) bool {
	const others = ".awk .cr .d .dart .ex .exs .fs .hs .jl .kts .lua .ml .nim .pas .php .pl .r .rb .scala .sh .swift .ts .zig"
	return t.Knows(filename) || slices.Contains(strings.Fields(others), strings.ToLower(filepath.Ext(filename)))
}
