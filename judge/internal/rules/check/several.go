package check

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file tells whether a rejected output may be another right answer. Only a checker can know.

// maxExamined is how much of each text, from the first difference on, is looked at as a whole.
const maxExamined = 16 << 10

// An answer is the lines of a text that are not blank, as their tokens in lower case.
type answer [][]string

// hintAtSeveralAnswers must be called at the first difference. It returns "" if the output seems simply wrong.
func (c *comparer) hintAtSeveralAnswers(leeway Leeway) string {
	const nextStep = "; --checker FILE can judge that"
	if leeway.OneAnswer && !leeway.SeveralAnswers {
		return ""
	}
	want, wantIsWhole := c.want.aroundHere()
	got, gotIsWhole := c.got.aroundHere()
	isWhole := wantIsWhole && gotIsWhole
	switch {
	case len(want) == 0 || len(got) == 0 || !mayStandFor(got, want, isWhole):
		return ""
	case leeway.SeveralAnswers:
		return "the statement allows several answers, so this one may be right" + nextStep
	case !isWhole:
		return ""
	case !leeway.Known && isRearranged(got, want): // a statement would say that the order is free
		return "the same values are in another order, which may be right too" + nextStep
	case want.hasConstruction(), want.isCountedLists() && got.isCountedLists():
		return "only the examples differ, so there may be several right answers" + nextStep
	}
	return ""
}

// aroundHere returns the text from its start or, if that is forgotten, from the start of the current line.
// It reports whether that goes on to the end.
func (s *source) aroundHere() (lines answer, isWhole bool) {
	ahead := string(s.peek(maxExamined))
	before, fromStart := s.history()
	if !fromStart {
		before = before[bytes.LastIndexByte(before, '\n')+1:]
	}
	for line := range strings.Lines(strings.ToLower(string(before) + ahead)) {
		if tokens := strings.Fields(line); len(tokens) > 0 {
			lines = append(lines, tokens)
		}
	}
	return lines, len(ahead) < maxExamined
}

// mayStandFor reports whether got has what all right answers have in common with want.
func mayStandFor(got, want answer, isWhole bool) bool {
	gotTokens, wantTokens := slices.Concat(got...), slices.Concat(want...)
	shared := min(len(gotTokens), len(wantTokens))
	if slices.Equal(gotTokens[:shared], wantTokens[:shared]) {
		return false // it stops early, or prints more
	}
	if slices.ContainsFunc(gotTokens, isWord) && !slices.ContainsFunc(wantTokens, isWord) {
		return false // such as a line for debugging
	}
	gotClaims, wantClaims := got.claims(), want.claims()
	if !isWhole {
		shared = min(len(gotClaims), len(wantClaims))
		gotClaims, wantClaims = gotClaims[:shared], wantClaims[:shared]
	}
	return slices.Equal(gotClaims, wantClaims)
}

func isWord(token string) bool {
	_, isNumber := approximate([]byte(token))
	return !isNumber && strings.ContainsFunc(token, unicode.IsLetter)
}

// saysPossible and saysImpossible recognize the lines that say whether a sub-case has a solution.
func saysPossible(line []string) bool { return line[0] == "yes" || line[0] == "possible" }

func saysImpossible(line []string) bool {
	return line[0] == "no" || line[0] == "impossible" || line[0] == "-1" && len(line) == 1
}

// claims lists what the lines say of whether there is a solution. All right answers agree on that.
func (a answer) claims() []bool {
	var claims []bool
	for _, line := range a {
		if saysPossible(line) || saysImpossible(line) {
			claims = append(claims, saysPossible(line))
		}
	}
	return claims
}

// hasConstruction reports whether an answer says where there is a solution, and shows one that is more than a number.
func (a answer) hasConstruction() bool {
	isExample := func(line []string) bool {
		if saysPossible(line) || saysImpossible(line) {
			return len(line) > 2
		}
		_, isNumber := approximate([]byte(line[0]))
		return len(line) > 1 || !isNumber && len(line[0]) > 1
	}
	return len(a.claims()) > 0 && slices.ContainsFunc(a, isExample)
}

// isCountedLists reports whether an answer has, for each sub-case with a solution, a count and then that many items.
// Those are nearly always the steps or the parts of an example. They are on one line, or each has a line of several tokens.
func (a answer) isCountedLists() bool {
	hasList := false
	for rest := a; len(rest) > 0; rest = rest[1:] {
		count, err := strconv.Atoi(rest[0][0])
		switch {
		case len(rest[0]) > 1:
			return false
		case saysPossible(rest[0]), saysImpossible(rest[0]), err == nil && count == 0:
		case err != nil || count < 0 || len(rest) == 1:
			return false
		case count < len(rest) && !slices.ContainsFunc(rest[1:count+1], func(line []string) bool { return len(line) == 1 }):
			rest, hasList = rest[count:], true
		case len(rest[1]) == count:
			rest, hasList = rest[1:], hasList || count > 1
		default:
			return false
		}
	}
	return hasList
}

// isRearranged reports whether got differs from want only in the order within lines, and the order of lines with several tokens.
func isRearranged(got, want answer) bool {
	if len(got) != len(want) {
		return false
	}
	var gotMoved, wantMoved []string
	sorted := func(line []string) string { return strings.Join(slices.Sorted(slices.Values(line)), " ") }
	for i := range want {
		switch {
		case slices.Equal(got[i], want[i]):
		case len(want[i]) == 1 || len(got[i]) != len(want[i]):
			return false
		default:
			gotMoved, wantMoved = append(gotMoved, sorted(got[i])), append(wantMoved, sorted(want[i]))
		}
	}
	slices.Sort(gotMoved)
	slices.Sort(wantMoved)
	return slices.Equal(gotMoved, wantMoved)
}
