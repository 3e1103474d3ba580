package title

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// FileName returns the title's words, in any script, joined by hyphens and cut to maxBytes: "Zoë O'Neil" becomes
// "Zoë-O-Neil". It has no dot. Unless it is "", it is valid as a file name on every system, also with an extension.
func FileName(title string, maxBytes int) string {
	words := strings.FieldsFunc(norm.NFC.String(title), func(r rune) bool {
		invisible := unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		return invisible || r != '_' && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	})
	name := strings.Join(words, "-")
	name = strings.TrimRight(strings.ToValidUTF8(name[:min(len(name), maxBytes)], ""), "-")
	if isDevice(Folded(name)) {
		return name + "_"
	}
	return name
}

// Folded is the same for any two names that some file system takes for one, since it ignores case or normalization.
func Folded(name string) string {
	// Windows compares in upper case, where the dotless i meets the dotted one.
	return norm.NFD.String(cases.Fold().String(strings.ToUpper(norm.NFD.String(name))))
}
