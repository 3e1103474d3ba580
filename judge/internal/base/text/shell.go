package text

import (
	"fmt"
	"strings"
	"unicode"
)

// ShellCommand joins words into a command line that can be pasted into a Unix shell.
// It has only visible characters, so [Escape] leaves it as it is.
func ShellCommand(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}

func shellWord(word string) string {
	switch {
	case Escape(word) != word:
		return printedWord(word)
	case word == "", word[0] == '=', strings.ContainsFunc(word, isSpecialInShell): // zsh expands =name
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

func isSpecialInShell(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=+,@", r)
}

// printedWord has printf make a word that cannot be shown as it is. Unlike $'...', that works in every shell.
// But a shell drops the newlines at the end of what printf prints, so for those there is no other way.
func printedWord(word string) string {
	start := strings.TrimRight(word, "\n")
	var format strings.Builder
	for i, b := range []byte(start) {
		if b < ' ' || b > '~' || strings.ContainsRune(`\%'!`, rune(b)) || i == 0 && b == '-' {
			fmt.Fprintf(&format, `\%03o`, b)
		} else {
			format.WriteByte(b)
		}
	}
	return `"$(printf '` + format.String() + `')"` + strings.Repeat(`$'\n'`, len(word)-len(start))
}
