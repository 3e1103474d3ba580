// Package statement reads what a problem's statement says about the input. It knows stock phrases, not English,
// so it checks every reading against the problem's cases, and reports each sentence that it made nothing of.
//
// Take this statement, with the sample "1\n2\n11\n":
//
//	The first line has t (1 ≤ t ≤ 100), the number of test cases. Each starts with a line with n (1 ≤ n ≤ 50).
//	The next line has a binary string s of length n. It is guaranteed that s is a palindrome.
//
// [Parse] cuts it into sentences, and finds the values that they declare: t, n and the string s (declare.go).
// [Statement.Layout] arranges those in lines that fit the sample (arrange.go). If no arrangement fits, the
// cases supply the layout, and [Statement.Name] gives it the statement's names.
//
// [Statement.Read] then goes through the sentences. The comparisons are constraints as they stand (formula.go).
// The phrase "of length n" gives len(s) = n (phrases.go), and "binary" gives chars(s, "01") (alphabet.go).
// A clause that holds only at times, such as one after "if", is set aside before any of those (hedges.go).
// Nothing matches the last sentence, so it is reported, and s is marked as doubted (doubts.go).
//
// The patterns work on the text of package prose, in which ⟦n⟧ is a formula and ⟪x⟫ is a quoted word.
package statement

import "cpjudge/judge/internal/format/statement/prose"

// Statement is a problem's statement, cut into sentences.
type Statement struct {
	sentences []*sentence
	isWhole   bool // no limit cut it short
	names     nameFinder
	arrays    map[string]bool // the names that occur with a position, as a does in a_i

	count string  // the T of `T cases`, or ""
	lines []*line // the other values that it declares

	lastRows   string // the count of the rows that it announces last, or ""
	lastRowsAt int    // how many of lines come before those
}

type sentence struct {
	prose.Sentence
	text     string   // with its formulas in their plain spelling
	declares []*field // the values that it introduces
	shape    string   // the form of query that it shows, such as "1 l r", or ""
	// describesLines is set if it says how many lines or sub-cases there are, or what is on them.
	describesLines bool
}

// Parse reads a statement in Markdown, TeX, HTML or plain text. An empty one declares and says nothing.
func Parse(source []byte) *Statement {
	s := &Statement{names: newNameFinder(), isWhole: true}
	if len(source) == 0 {
		return s
	}
	speller := newSpeller()
	sentences, isWhole := prose.Sentences(source)
	for _, each := range sentences {
		s.sentences = append(s.sentences, &sentence{Sentence: each, text: speller.plain(each.Text)})
	}
	s.isWhole, s.arrays = isWhole, s.findArrays()
	newDeclarer(s).declareAll()
	return s
}

// fields lists the values that the statement declares after the count of sub-cases, in order.
func (s *Statement) fields() []*field {
	var fields []*field
	for _, l := range s.lines {
		fields = append(fields, l.fields...)
	}
	return fields
}
