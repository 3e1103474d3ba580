package guess

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/syntax"
)

// visibleChars is the size of the alphabet "!-~", which says nothing about a string.
const visibleChars = '~' - '!' + 1

// charClass is a run of characters that problems tend to allow together.
type charClass struct {
	first, last byte
	enough      int // with this many different ones seen, those between them are taken to be allowed too
}

func charClasses() []charClass {
	return []charClass{{'a', 'z', 6}, {'A', 'Z', 8}, {'0', '9', 5}}
}

// alphabets gives a chars line for each string that lacks one. Strings with equal alphabets share a line.
func (p *problem) alphabets() (claims []*claim) {
	var alphabets []string
	sharing := map[string][]*name{}
	for _, n := range p.names {
		if n.Kind != format.String || len(n.Alphabet) != visibleChars {
			continue
		}
		alphabet := syntax.QuoteChars(n.allowedChars())
		if sharing[alphabet] == nil {
			alphabets = append(alphabets, alphabet)
		}
		sharing[alphabet] = append(sharing[alphabet], n)
	}
	for _, alphabet := range alphabets {
		for names := range slices.Chunk(sharing[alphabet], maxList) {
			list := fill(strings.Repeat("%s, ", len(names)), names...)
			claims = append(claims, &claim{text: "chars(" + list + alphabet + ")", names: names[:1], prior: 1})
		}
	}
	return claims
}

// seenChars lists the characters seen in n, in order.
func (n *name) seenChars() (chars []byte) {
	for char, seen := range n.chars {
		if seen {
			chars = append(chars, byte(char))
		}
	}
	return chars
}

// onlyChars reports whether every character seen in n is from first to last.
func (n *name) onlyChars(first, last byte) bool {
	return !slices.ContainsFunc(n.seenChars(), func(char byte) bool { return char < first || char > last })
}

// allowedChars is seenChars with the gaps filled in each class that is well represented.
func (n *name) allowedChars() []byte {
	chars := n.seenChars()
	if len(chars) == 0 {
		return []byte{'a'} // an alphabet cannot be empty
	}
	for _, class := range charClasses() {
		seen := slices.DeleteFunc(n.seenChars(), func(char byte) bool { return char < class.first || char > class.last })
		if len(seen) >= class.enough {
			for char := seen[0]; char < seen[len(seen)-1]; char++ {
				chars = append(chars, char)
			}
		}
	}
	slices.Sort(chars)
	return slices.Compact(chars)
}
