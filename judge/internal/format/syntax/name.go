package syntax

import (
	"slices"
	"strings"
	"unicode"
)

// letters are the names that stand for a position in a subscript.
const letters = "ijk"

// IsLetter reports whether name is i, j or k.
func IsLetter(name string) bool { return len(name) == 1 && strings.Contains(letters, name) }

// The lowered characters of aᵢ₊₁, and their plain forms.
const (
	lowered   = "ᵢⱼₙₘ₀₁₂₃₄₅₆₇₈₉₊₋"
	unlowered = "ijnm0123456789+-"
)

// nameSize measures a name with its subscript, which may be in braces or lowered: A_{i,j}, Aᵢ₊₁.
func nameSize(s string) int {
	size := prefixSize(s, func(r rune) bool {
		return unicode.IsLetter(r) || isDigit(r) || r == '_' || strings.ContainsRune(lowered, r)
	})
	if size > 0 && strings.HasPrefix(s[size-1:], "_{") {
		inside := prefixSize(s[size:], func(r rune) bool { return r != '}' && unicode.IsPrint(r) })
		if strings.HasPrefix(s[size+inside:], "}") {
			size += inside + 1
		}
	}
	return size
}

// CutSubscript splits A_i, A_{i+1} or Aᵢ into A and the text of its subscript. Any other name is returned whole.
func CutSubscript(name string) (base, subscript string) {
	base = strings.TrimRight(name, lowered)
	if base != name {
		return base, strings.Map(unlower, name[len(base):])
	}
	before, _, _ := strings.Cut(name, "{")
	i := strings.LastIndex(before, "_")
	if i < 0 {
		return name, ""
	}
	subscript = name[i+1:]
	if strings.HasPrefix(subscript, "{") {
		subscript = strings.TrimSuffix(subscript[1:], "}")
	}
	return name[:i], subscript
}

func unlower(r rune) rune { return rune(unlowered[slices.Index([]rune(lowered), r)]) }

// Letters returns the letters of a subscript that has nothing else, such as "ij" for "i, j". Otherwise it returns "".
func Letters(subscript string) string {
	subscript = strings.NewReplacer("{", "", "}", "", ",", "", " ", "").Replace(subscript)
	if strings.Trim(subscript, letters) != "" {
		return ""
	}
	return subscript
}

// ParseSubscript reads the text of a subscript of the statement at origin: one expression for each dimension.
func (f *File) ParseSubscript(origin Origin, subscript string) ([]*Expr, error) {
	subscript = separateLetters(subscript)
	tokens, err := (&lexer{Origin: origin, names: f.names}).tokensOf(subscript)
	p := &parser{Origin: origin, source: subscript, tokens: tokens, err: err}
	items := p.list()
	p.expectEnd("a comma or the end of the subscript")
	return items, p.err
}

// separateLetters turns the subscript "ij" into "i,j", and leaves any other kind as it is.
func separateLetters(subscript string) string {
	if plain := Letters(subscript); plain != "" {
		return strings.Join(strings.Split(plain, ""), ",")
	}
	return subscript
}
