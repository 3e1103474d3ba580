package pack

import (
	"fmt"
	"strings"
)

// UnusedName returns the first of name, name-2, name-3 and so on that is not taken.
func UnusedName(name string, taken func(string) bool) string {
	unused := name
	for n := 2; taken(unused); n++ {
		unused = fmt.Sprintf("%s-%d", name, n)
	}
	return unused
}

// NameSet holds the names that are taken in one folder. It ignores letter case, as some file systems do.
type NameSet map[string]bool

// Add takes the UnusedName for name, and returns it.
func (s NameSet) Add(name string) string {
	name = UnusedName(name, func(name string) bool { return s[strings.ToLower(name)] })
	s[strings.ToLower(name)] = true
	return name
}
