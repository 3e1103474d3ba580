// Package title turns an untrusted title into a file name, a line of text or Markdown.
package title

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	maxSlugBytes = 48
	maxLineRunes = 200
)

// Slug returns the title's Latin letters and digits as lower-case words joined by hyphens: "A. Two Sum" becomes
// "a-two-sum". Unless it is "", the result is valid as a folder name on every system and in a Go import path.
func Slug(title string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(title))
	words := strings.FieldsFunc(plain, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	slug := strings.Join(words, "-")
	slug = strings.TrimRight(slug[:min(len(slug), maxSlugBytes)], "-")
	if isDevice(slug) {
		return slug + "-1"
	}
	return slug
}

// Portable returns name itself if it is valid wherever a slug is, like "Fast_2", and otherwise its slug.
func Portable(name string) string {
	const safe = "abcdefghijklmnopqrstuvwxyz0123456789-_"
	lower := strings.ToLower(name)
	plain := strings.Trim(lower, safe) == "" && len(lower) == len(name) // the Kelvin sign becomes a shorter "k"
	if !plain || len(name) > maxSlugBytes || strings.HasPrefix(name, "-") || isDevice(lower) {
		return Slug(name)
	}
	return name
}

// isDevice reports whether Windows reserves a lower-case name.
func isDevice(name string) bool {
	if len(name) == 4 && '0' <= name[3] && name[3] <= '9' {
		return name[:3] == "com" || name[:3] == "lpt"
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul"}, name)
}

// Line returns the start of the title as one line of visible characters.
func Line(title string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(title, " "), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	runes := []rune(strings.Join(words, " "))
	return strings.TrimSpace(string(runes[:min(len(runes), maxLineRunes)]))
}

// Markdown returns Line, escaped so that Markdown shows it as it is.
func Markdown(title string) string {
	var escaped strings.Builder
	for _, r := range Line(title) {
		if strings.ContainsRune("\\`*_[]<>&#~$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
