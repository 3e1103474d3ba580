package plan

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/format"
)

// outputPart is one sub-case's part of an output.
type outputPart struct {
	answers []string // one for each line; none if the lines cannot be told apart
	bytes   int
}

// splitAnswers divides an output among the sub-cases. If the format does not say how, or is wrong about it, each
// sub-case is taken to have one line, or else one line that is a word, as in YES and then a construction.
func splitAnswers(output []byte, subcases []format.SubCase, ignoreCase bool) []outputPart {
	text := string(output)
	if ignoreCase {
		text = strings.ToLower(text)
	}
	lines, stated := slices.Collect(strings.Lines(text)), 0
	for _, subcase := range subcases {
		stated += subcase.OutputLines
	}
	parts := make([]outputPart, len(subcases))
	if stated == len(lines) && subcases[0].OutputLines >= 0 {
		for i, subcase := range subcases {
			parts[i].answers, lines = lines[:subcase.OutputLines], lines[subcase.OutputLines:]
			for j, line := range parts[i].answers {
				parts[i].answers[j], parts[i].bytes = answerOn(line), parts[i].bytes+len(line)
			}
		}
		return parts
	}
	for i, line := range lines {
		lines[i] = answerOn(line)
	}
	if len(subcases) == 1 {
		lines = lines[:min(1, len(lines))]
	} else if len(lines) != len(subcases) {
		lines = slices.DeleteFunc(lines, func(answer string) bool { return !isWord(answer) })
	}
	for i := range parts {
		parts[i].bytes = len(output) / len(parts)
		if len(lines) == len(parts) {
			parts[i].answers = lines[i : i+1]
		}
	}
	return parts
}

// answerOn is a line without its outer spaces. Of a line such as "YES 3 4" it is only the word.
func answerOn(line string) string {
	line = strings.TrimSpace(line)
	if first, _, _ := strings.Cut(line, " "); isWord(first) {
		return first
	}
	return line
}

func isWord(answer string) bool {
	return answer != "" && !strings.ContainsFunc(answer, func(r rune) bool { return !unicode.IsLetter(r) })
}

// A kind is what sub-cases are mixed by: one of a few notable answers, such as YES or -1, or one of these two.
type kind string

const (
	ordinary kind = "\nordinary" // any other answer; no answer holds a newline
	mixed    kind = "\nmixed"    // several lines, among which no kind prevails
)

// notable is the set of answers that are each a kind of their own.
type notable map[string]bool

// notableIn finds the notable answers of some candidates: all of them if they are few, and otherwise
// the frequent ones, the words if those are few, and -1 if no other is negative.
func notableIn(candidates []candidate) notable {
	const few, frequentOneIn = 8, 5
	counts, all := map[string]int{}, 0
	for _, c := range candidates {
		all += len(c.answers)
		for _, answer := range c.answers {
			counts[answer]++
		}
	}
	words, negatives := 0, 0
	for answer := range counts {
		if isWord(answer) {
			words++
		} else if strings.HasPrefix(answer, "-") {
			negatives++
		}
	}
	found := notable{}
	for answer, count := range counts {
		areFew := len(counts) <= few && 2*len(counts) <= all
		if areFew || count > 1 && count*frequentOneIn >= all || isWord(answer) && words <= few || answer == "-1" && negatives == 1 {
			found[answer] = true
		}
	}
	return found
}

// kindOf returns the kind that more than four in five of c's answers have, or else mixed.
func (n notable) kindOf(c candidate) kind {
	if len(c.answers) == 0 {
		return ordinary
	}
	if len(c.answers) == 1 {
		return n.kindOfAnswer(c.answers[0])
	}
	counts := map[kind]int{}
	for _, answer := range c.answers {
		counts[n.kindOfAnswer(answer)]++
	}
	for k, count := range counts {
		if 5*count > 4*len(c.answers) {
			return k
		}
	}
	return mixed
}

func (n notable) kindOfAnswer(answer string) kind {
	if n[answer] {
		return kind(answer)
	}
	return ordinary
}

// byKind groups candidates, and keeps their order within each kind.
type byKind map[kind][]candidate

func (n notable) group(candidates []candidate) byKind {
	groups := byKind{}
	for _, c := range candidates {
		k := n.kindOf(c)
		groups[k] = append(groups[k], c)
	}
	return groups
}

// kinds lists the kinds in a fixed order, with mixed first.
func (b byKind) kinds() []kind { return slices.Sorted(maps.Keys(b)) }

// isRare reports whether a kind has less than half of an equal share among so many kinds.
func (b byKind) isRare(k kind, kinds int) bool {
	all := 0
	for _, candidates := range b {
		all += len(candidates)
	}
	return 2*kinds*len(b[k]) < all
}
