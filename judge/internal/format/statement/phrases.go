package statement

import "slices"

// A use says where a phrase counts, and how.
type use uint8

const (
	inRules   use = iota // in the Input and Constraints sections, and wherever the statement says "guaranteed"
	inStory              // in the legend too, since cases seldom have such a property by chance
	asHint               // in the legend too, but it only suggests its meaning, so taking that is reported as a guess
	asGuess              // like inRules, but it does not name its subject, so taking it is reported as a guess
	ifNeeded             // only for a value that has no lower bound in the end
	ifUnsized            // in the legend too, but only for a string that has no length yet
)

// A phrase is a stock way to state a constraint.
type phrase struct {
	example string // words that it matches
	about   topic
	use     use
	// means is the constraint. {it} stands for a subject, {1}, {2} and {3} for the items of that, and {x} and {y} for
	// the pattern's groups. Of several readings, split by " or ", the first that the cases allow is taken.
	means    string
	patterns patterns
}

// patterns are the ways to write a phrase. They may use the parts that compile lists, and those below.
type patterns []string

const (
	named = `(?P<it>{terms})` // the subjects, where the phrase names them
	termX = `(?P<x>{term})`
	termY = `(?P<y>{term})`

	isA     = `(?:-?s)?,? (?:is|are|will be|must be|has to be) (?:guaranteed to be |always |both |all |an? )*`
	hasNo   = `(?:\bno|\bnot|n't|neither|without|cannot)\b {words}`
	values  = `(?:(?:[\w-]{4,}|non) ){0,3}?(?:integers?|numbers?|values?|elements?|array|sequence|list)[,:]? (?:— )?`
	between = `(?:between|from|in the range(?: from)?) ` + termX + ` (?:and|to|through) ` + termY
	span    = termX + ` to ` + termY
)

// phrases lists the phrases in the order in which they are tried. Each hides the words that it matches from the later ones.
func phrases() []phrase {
	return slices.Concat(permissions(), graphPhrases(), sequencePhrases(), divisibilityPhrases(), stringPhrases(), boundPhrases())
}

// permissions are the phrases that restrict nothing. They come first, to hide words such as "distinct" from the others.
func permissions() []phrase {
	return []phrase{
		{"not necessarily distinct", anything, inStory, "", patterns{
			`(?:not|n't) (?:necessarily|always|have to be|need to be|guaranteed)\b[^,;)]*`,
			`\bno guarantee\b[^,;)]*`,
		}},
		{"may contain loops", anything, inStory, "", patterns{
			`\b(?:may|might|can) (?:also |possibly )?(?:be (?:equal|the same|repeated|disconnected)|repeat|contain|have|coincide)\b(?:\([^)]*\)|[^,;)])*`,
			`[\w -]+ (?:is|are) (?:also )?(?:allowed|possible|permitted)(?:$|[,.;)])`,
			`\bto be sorted`,
		}},
		{"all values are integers", anything, inRules, "", patterns{
			`all {words}(?:values|numbers) {words}are integers`,
			named + ` (?:is an integer|are (?:all )?integers)`,
			`in (?:an? )?(?:arbitrary|any) order`,
			`can be (?:shown|proved|proven)\b.*`,
			`\((?:that is|i\.e|in other words|there is no pair|formally)(?:{formula}|[^)⟦])*\)`,
		}},
	}
}

func graphPhrases() []phrase {
	const (
		links   = `(?:edges?|roads?|paths?|corridors?|connections?|links?|bridges?|flights?|routes?|friendships?|pairs?)`
		loops   = `(?:self[- ]?)?loops?`
		repeats = `(?:multi(?:ple|-)? ?|parallel |duplicated? |repeated )` + links
	)
	return []phrase{
		{"the edges form a tree", treeEdges, inStory, "tree({it})", patterns{`\btrees?\b`}},
		{"a road between u and v", treeEdges, asHint, "tree({it})", patterns{`\b(?:edges?|roads?|connect(?:s|ing|ed by|ed with))\b`}},
		{"no loops or multiple edges", edges, inStory, "simple({it})", patterns{
			hasNo + loops + `,? {words}` + repeats,
			hasNo + repeats + `,? {words}` + loops,
			`\bsimple,? {words}graph`,
			`graph {words}simple\b`,
		}},
		{"no road appears twice", edges, inStory, "simple({it}) or distinct(({2}, {3}))", patterns{
			hasNo + repeats,
			`at most one (?:` + links + `|\w+ (?:between|connect|join))`,
			`\bno {words}` + links + ` {words}(?:twice|more than once|repeat)`,
			`\b` + links + ` (?:are|is) {words}{distinct}`,
		}},
		{"without self-loops", edges, inStory, "{2} != {3}", patterns{hasNo + loops, `no ` + links + ` {words}to itself`}},
		{"one can get to every other city", edges, inStory, "connected({it})", patterns{
			`(?:^|[^⟧] )(?:is|are|be) connected(?:$|[,.;(]| and| \(| —)`,
			`\bconnected,? {words}graph`,
			`graph {words}connected(?:$|[,.;])`,
			`(?:is|exists) a (?:path|route|way) between (?:any|every|each) (?:pair|two)`,
			`(?:reach|go|travel|get|reachable|reached) {words}(?:any|every|each|all) (?:other|pair|two)`,
		}},
	}
}

func sequencePhrases() []phrase {
	const (
		places = `(?:pairs?|points?|cells?|positions?|coordinates|locations?|segments?|intervals?|ranges?|squares?|tuples?|triples?)`
		given  = `(?:(?:given |sorted |listed |arranged )?in (?:the |an? )?)?`
	)
	apart := patterns{
		`\bno two\b[^,;]*?(?:same (?:` + places + `|place|spot)|coincide|overlap)`,
		places + `\b[^;]{0,60}?\bare {words}{distinct}`,
		`{distinct} ` + places,
		places + ` do(?: not|n't) coincide`,
	}
	return []phrase{
		{"p is a permutation", sequence, inStory, "perm({it})", patterns{named + isA + `permutations?\b`, `permutation ` + named}},
		{"the elements of the permutation", sequence, inRules, "perm({it})", patterns{`permutation`}},
		{"recall what a permutation is", sequence, asHint, "perm({it})", patterns{`permutation`}},
		{"no two stones coincide", point, inRules, "distinct(({it}))", apart},
		{"the two cells are different", pointPair, inRules, "{1} != {2}", apart},
		{"no two adjacent values are equal", chain, inRules, "{it}_i != {it}_{i+1}", patterns{
			`no two (?:adjacent|consecutive|neighbou?r\w+) {words}(?:equal|same)`,
			`(?:adjacent|consecutive|neighbou?ring) (?:` + named + ` )?{words}are {words}{distinct}`,
		}},
		{"all the numbers are different", matrix, inRules, "distinct(all({it})) or distinct({it})", patterns{
			`(?:all|every|each) {words}(?:numbers|values|elements|entries|integers) {words}{distinct}`,
		}},
		{"two distinct integers u and v", termPair, inRules, "{1} != {2}", patterns{`\b(?:two|three|four) {words}{distinct} ` + values + named}},
		{"a_i are pairwise distinct", sequence, inStory, "distinct({it})", patterns{
			named + isA + `{words}{distinct}`,
			`{distinct} ` + values + named,
			named + `,? {words}(?:contains?|containing|has|of|with) {distinct} (?:elements|integers|numbers|values)`,
		}},
		{"there are no duplicates", sequence, inRules, "distinct({it})", patterns{
			`{distinct}(?: space| integers| numbers| values| elements| positive| strings| words| within|$|[,.;)])`,
			`no two {words}(?:are equal|the same|are identical)`,
			`no (?:duplicates|repeated)`,
		}},
		{"strictly increasing", sequence, inRules, "sorted({it}); distinct({it})", patterns{given + `strictly (?:increasing|ascending)(?: order)?`}},
		{"strictly decreasing", sequence, inRules, "{it}_i > {it}_{i+1}", patterns{given + `strictly (?:decreasing|descending)(?: order)?`}},
		{"in non-decreasing order", sequence, inRules, "sorted({it})", patterns{given + `non-?(?:decreasing|descending)(?: order)?`}},
		{"in descending order", sequence, inRules, "{it}_i >= {it}_{i+1}", patterns{given + `(?:non-?increasing|descending|decreasing)(?: order)?`}},
		{"in ascending order", sequence, inRules, "sorted({it})", patterns{given + `(?:ascending|increasing)(?: order)?`, `\bsorted\b`}},
		{"given a sorted array b", sequence, inStory, "sorted({it})", patterns{`given {words}(?:sorted|non-?decreasing|increasing) ` + values + named}},
		{"at least one query of type 2", queryType, inRules, "count({it}) >= 1", patterns{
			`at least one {words}(?:type {term}|(?:first|second|third|fourth) (?:type|kind))`,
		}},
		{"n and m are different", termPair, inRules, "{1} != {2}", patterns{named + isA + `{words}{distinct}`}},
	}
}

func divisibilityPhrases() []phrase {
	const summed = `\b(?:sum|total)(?: of {words}` + named + `|(?: [a-z]+){0,8}?)`
	return []phrase{
		{"their sum is even", sequence, inRules, "sum({it}) % 2 = 0", patterns{summed + isA + `even\b`}},
		{"their sum is divisible by n", sequence, inRules, "sum({it}) % {x} = 0", patterns{summed + isA + `(?:divisible by|multiple of) ` + termX}},
		{"n is even", term, inStory, "{it} % 2 = 0", patterns{named + isA + `even\b`, `given {words}even ` + values + named}},
		{"n is odd", term, inStory, "{it} % 2 = 1", patterns{named + isA + `odd\b`, `given {words}odd ` + values + named}},
		{"an even integer n", term, inRules, "{it} % 2 = 0", patterns{`\beven ` + values + named, `both (?:are )?even`}},
		{"an odd integer n", term, inRules, "{it} % 2 = 1", patterns{`\bodd ` + values + named, `both (?:are )?odd`}},
		{"n is a multiple of k", term, inRules, "{it} % {x} = 0", patterns{
			named + isA + `(?:divisible by|multiple of) ` + termX,
			termX + ` divides ` + named,
		}},
	}
}

func stringPhrases() []phrase {
	const (
		length  = `lengths? (?:of {words}(?:` + named + ` )?)?{words}`
		letters = ` {words}(?:characters|letters|symbols|digits|brackets|bits)\b`
		subject = `(?:` + named + `,? {words})?`
	)
	return []phrase{
		{"its length is from 1 to 50", word, inRules, "{x} <= len({it}) <= {y}", patterns{length + between, between + letters, span + letters}},
		{"at most 50 letters", word, inRules, "1 <= len({it}) <= {x}", patterns{length + `{at most} ` + termX, `(?:{at most}|\bno\b.* longer than) ` + termX + letters}},
		{"c is a lowercase letter", word, inRules, "len({it}) = 1", patterns{named + ` is an? {words}(?:letter|character|symbol)\b`}},
		{"at least 2 letters", word, inRules, "len({it}) >= {x}", patterns{length + `{at least} ` + termX, `{at least} ` + termX + letters}},
		{"s has length n", word, ifUnsized, "len({it}) = {x}", patterns{
			subject + `(?:of|with|has|have|having) (?:the |an? |equal |same )*(?:length|size) (?:of |exactly |equal to )?` + termX,
		}},
		{"s of n letters", word, ifUnsized, "len({it}) = {x}", patterns{subject + termX + letters}},
		{"n, the length of s", word, ifUnsized, "len({it}) = {x}", patterns{
			termX + `[^⟦]{0,40}(?:{comparison}[^⟦]{0,20})?(?:lengths? of|number of (?:characters|letters) (?:of|in)) {words}(?:` + named + `|string|word)`,
		}},
		{"of the same length", wordPair, inStory, "len({1}) = len({2})", patterns{`(?:of|have|has|with) (?:the )?(?:same|equal) lengths?`}},
		{"of even length", word, inStory, "len({it}) % 2 = 0", patterns{`(?:of|(?:^|\bstring )(?:{term} )?has) (?:an )?even length`, length + `is even`}},
		{"without leading zeros", word, inRules, `{it}_1 != "0"`, patterns{hasNo + `leading zero`, `first digit (?:of {words}(?:` + named + ` )?)?is (?:not |non-?)zero`}},
	}
}

func boundPhrases() []phrase {
	const (
		numbers  = `(?:integers|numbers|values|integer each|s, (?:each|all)),? {words}`
		nameless = `[^⟦]*\b(?:is|are|lies?|ranges?) {words}` // the start of a sentence that has no formula so far
	)
	return []phrase{
		{"six digits after the point", decimal, inRules, "real({it}, {x})", patterns{
			`(?:` + termX + `|(?P<word>{number})) (?:decimal places|decimals?\b|digits? after)`,
		}},
		{"x does not exceed 9 by absolute value", term, inRules, "|{it}| <= {x}", patterns{
			`absolute values? of {words}` + named + ` {words}{at most} ` + termX,
			named + ` {words}{at most} ` + termX + ` (?:by|in) absolute value`,
		}},
		// These bounds are not those of n, so they come before the phrases that take a name.
		{"n integers from 1 to 9", term, inRules, "{x} <= {it} <= {y}", patterns{numbers + between}},
		{"n integers up to 9", term, inRules, "{it} <= {x}", patterns{numbers + `{at most} ` + termX}},
		{"n integers, each less than 9", term, inRules, "{it} < {x}", patterns{numbers + `{less than} ` + termX}},
		{"each mark is between 0 and 9", unlimited, asGuess, "{x} <= {it} <= {y}", patterns{`^` + nameless + between, numbers + between}},
		{"all three are at most 9", unlimited, asGuess, "{it} <= {x}", patterns{`^(?:all|both|each|every)\b` + nameless + `{at most} ` + termX}},

		{"k is strictly between 1 and n", term, inRules, "{x} < {it} < {y}", patterns{
			named + isA + `strictly ` + between,
			named + isA + between + `,? \(?exclusive`,
		}},
		{"k is between 1 and n", term, inRules, "{x} <= {it} <= {y}", patterns{
			named + `[),]* {words}` + between,
			`\((?:` + between + `|` + span + `)\)`,
			named + `,? {words}{at least} ` + termX + ` and {words}{at most} ` + termY,
		}},
		{"k is either 0 or 1", term, inRules, `{it} \in \{{x}, {y}\}`, patterns{named + isA + `(?:either )?` + termX + ` or ` + termY}},
		{"k is at most n", term, inRules, "{it} <= {x}", patterns{named + `,? \(?{words}{at most} ` + termX, `{at most} ` + termX + `(?:[,.)]|$)`}},
		{"k is at least 2", term, inRules, "{x} <= {it}", patterns{named + `,? \(?{words}{at least} ` + termX, `{at least} ` + termX + `(?:[,.)]|$)`}},
		{"k is less than n", term, inRules, "{it} < {x}", patterns{named + isA + `{less than} ` + termX}},
		{"n is greater than k", term, inRules, "{x} < {it}", patterns{named + isA + `(?:strictly )?(?:greater|larger|more) than ` + termX}},
		{"k is not equal to n", term, inRules, "{it} != {x}", patterns{named + isA + `not equal to ` + termX}},
		{"a non-zero integer x", term, inRules, "{it} != 0", patterns{`\bnon-?zero ` + values + named, named + isA + `non-?zero`}},
		{"a positive integer n", term, ifNeeded, "1 <= {it}", patterns{`\bpositive ` + values + named, named + isA + `positive`, `\bpositive (?:integer|number)`}},
		{"n is non-negative", term, ifNeeded, "0 <= {it}", patterns{`\bnon-?negative ` + values + named, named + isA + `non-?negative`, `\bnon-?negative (?:integer|number)`}},
	}
}
