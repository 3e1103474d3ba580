package statement

// A use says where a phrase counts, and how.
type use uint8

const (
	inRules   use = iota // in the Input and Constraints sections, and wherever the statement says "guaranteed"
	inStory              // in the legend too, since cases seldom have such a property by chance
	ifNeeded             // only for a value that has no lower bound in the end
	ifUnsized            // in the legend too, but only for a string that has no length yet
)

// A phrase is a stock way to state a constraint. In means, {it} stands for what the phrase is about, and {x} and {y} for
// the groups of those names. {1}, {2} and {3} are the items of a subject. If means has several readings, split by " or ", the first that the cases allow is taken.
type phrase struct {
	pattern string
	about   topic
	use     use
	means   string
}

// phrases lists the phrases in the order in which they are tried. Each hides the words that it matches from the later ones.
func phrases() []phrase {
	const (
		it       = `(?P<it>{terms})`
		x        = `(?P<x>{term})`
		y        = `(?P<y>{term})`
		is       = `(?:-?s)?,? (?:is|are|will be|must be|has to be) (?:guaranteed to be |always |both |all |an? )*`
		values   = `(?:(?:[\w-]{4,}|non) ){0,3}?(?:integers?|numbers?|values?|elements?|array|sequence|list)[,:]? (?:— )?`
		places   = `(?:pairs?|points?|cells?|positions?|coordinates|locations?|segments?|intervals?|ranges?|squares?|tuples?|triples?)`
		links    = `(?:edges?|roads?|paths?|corridors?|connections?|links?|bridges?|flights?|routes?|friendships?|pairs?)`
		loops    = `(?:self[- ]?)?loops?`
		repeats  = `(?:multi(?:ple|-)? ?|parallel |duplicated? |repeated )` + links
		no       = `(?:\bno|\bnot|n't|neither|without|cannot)\b {words}`
		letters  = `(?:characters|letters|symbols|digits|brackets|bits)\b`
		numbers  = `(?:integers|numbers|values|integer each),? `
		between  = `(?:between|from|in the range(?: from)?) ` + x + ` (?:and|to|through) ` + y
		sortedBy = `(?:(?:given |sorted |listed |arranged )?in (?:the |an? )?)?`
	)
	return []phrase{
		// These allow something, so they state no constraint.
		{`(?:not|n't) (?:necessarily|have to be|need to be|guaranteed)\b[^,;)]*|need not\b[^,;)]*`, anything, inStory, ""},
		{`\b(?:may|might|can) (?:also |possibly )?(?:be (?:equal|the same|repeated|disconnected)|repeat|contain|have|coincide|not fit|not be connected)\b(?:\([^)]*\)|[^,;)])*`, anything, inStory, ""},
		{`in (?:an? )?(?:arbitrary|any) order|all (?:input )?(?:values|numbers){words} are integers|` + it + ` (?:is an integer|are (?:all )?integers)`, anything, inRules, ""},
		{`\((?:that is|i\.e|in other words|there is no pair|formally)(?:{formula}|[^)⟦])*\)`, anything, inRules, ""},
		{`can be (?:shown|proved|proven)\b.*`, anything, inRules, ""},

		{`\b(?:trees?|edges?|roads?|connect(?:s|ing|ed by|ed with))\b`, treeEdges, inStory, "tree({it})"},
		{no + `(?:` + loops + `,? {words}` + repeats + `|` + repeats + `,? {words}` + loops + `)|\bsimple,? {words}graph|graph {words}simple\b`, edges, inStory, "simple({it})"},
		{no + repeats + `|at most one (?:` + links + `|\w+ (?:between|connect|join))|\bno {words}` + links + ` {words}(?:twice|more than once|repeat)|\b` + links + ` (?:are|is) {words}{distinct}`, edges, inStory, "simple({it}) or distinct(({2}, {3}))"},
		{no + loops + `|no ` + links + ` {words}to itself`, edges, inStory, "{2} != {3}"},
		{`\b(?:is|are|be) connected(?:$|[,.;(]| and| \(| —)|\bconnected,? {words}graph|graph {words}connected(?:$|[,.;])|(?:reach|go|travel|get|reachable|reached) {words}(?:any|every|each|all) (?:other|pair|two)`, edges, inStory, "connected({it})"},

		{it + is + `permutations?\b|permutation ` + it + `|permutation`, sequence, inStory, "perm({it})"},
		{`\bno two\b[^,;]*?(?:same (?:` + places + `|place|spot)|coincide|overlap)|` + places + `\b[^;]{0,60}?\bare {words}{distinct}|{distinct} ` + places, point, inRules, "distinct(({it}))"},
		{`(?:all|every|each) {words}(?:numbers|values|elements|entries|integers) {words}{distinct}`, matrix, inRules, "distinct(all({it})) or distinct({it})"},
		{it + is + `{words}{distinct}|{distinct} ` + values + it + `|` + it + `,? {words}(?:contains?|containing|has|of|with) {distinct} (?:elements|integers|numbers|values)`, sequence, inStory, "distinct({it})"},
		{`{distinct}(?: space| integers| numbers| values| elements| positive| strings| words|$|[,.;)])|unique within|no two {words}(?:are equal|the same|are identical)|no (?:duplicates|repeated)`, sequence, inRules, "distinct({it})"},
		{sortedBy + `(?:strictly (?:increasing|ascending))(?: order)?`, sequence, inRules, "sorted({it}); distinct({it})"},
		{sortedBy + `(?:non-?increasing|descending|decreasing)(?: order)?`, sequence, inRules, "{it}_i >= {it}_{i+1}"},
		{sortedBy + `(?:non-?decreasing|ascending|increasing)(?: order)?|\bsorted\b`, sequence, inRules, "sorted({it})"},
		{`given {words}(?:sorted|non-?decreasing|increasing) ` + values + it, sequence, inStory, "sorted({it})"},

		{it + is + `even\b|given {words}even ` + values + it, term, inStory, "{it} % 2 = 0"},
		{it + is + `odd\b|given {words}odd ` + values + it, term, inStory, "{it} % 2 = 1"},
		{`\beven ` + values + it + `|both (?:are )?even`, term, inRules, "{it} % 2 = 0"},
		{`\bodd ` + values + it + `|both (?:are )?odd`, term, inRules, "{it} % 2 = 1"},
		{it + is + `(?:divisible by|multiple of) ` + x, term, inRules, "{it} % {x} = 0"},
		{it + is + `{words}{distinct}`, termPair, inRules, "{1} != {2}"},

		{`lengths? (?:of {words}(?:` + it + ` )?)?{words}(?:between|from) ` + x + ` (?:and|to) ` + y + `|(?:between|from) ` + x + ` (?:and|to) ` + y + ` {words}` + letters, word, inRules, "{x} <= len({it}) <= {y}"},
		{`lengths? (?:of {words}(?:` + it + ` )?)?{words}{at most} ` + x + `|(?:{at most}|\bno\b.* longer than) ` + x + ` {words}` + letters, word, inRules, "1 <= len({it}) <= {x}"},
		{`lengths? (?:of {words}(?:` + it + ` )?)?{words}{at least} ` + x + `|{at least} ` + x + ` {words}` + letters, word, inRules, "len({it}) >= {x}"},
		{`(?:` + it + `,? {words})?(?:of|with|has|have|having) (?:the |an? |equal |same )*(?:length|size) (?:of |exactly |equal to )?` + x, word, ifUnsized, "len({it}) = {x}"},
		{`(?:` + it + `,? {words})?` + x + ` {words}` + letters, word, ifUnsized, "len({it}) = {x}"},
		{x + `[^⟦]{0,40}(?:{comparison}[^⟦]{0,20})?lengths? of {words}(?:` + it + `|string|word)`, word, ifUnsized, "len({it}) = {x}"},
		{`(?:of|have|has|with) (?:the )?(?:same|equal) lengths?`, wordPair, inStory, "len({1}) = len({2})"},
		{no + `leading zero`, word, inRules, `{it}_1 != "0"`},
		{`no two (?:adjacent|consecutive|neighbou?ring) {words}(?:equal|same)|(?:adjacent|consecutive) {words}(?:are|differ) {words}(?:different|distinct)`, word, inRules, "{it}_i != {it}_{i+1}"},
		{`(?:` + x + `|(?P<word>{number})) (?:decimal places|decimals?\b|digits? after)`, decimal, inRules, "real({it}, {x})"},

		{`at least one {words}(?:type {term}|(?:first|second|third|fourth) (?:type|kind))`, queryType, inRules, "count({it}) >= 1"},

		{`absolute values? of {words}` + it + ` {words}{at most} ` + x + `|` + it + ` {words}{at most} ` + x + ` (?:by|in) absolute value`, term, inRules, "|{it}| <= {x}"},
		// In "n integers from 1 to 9" the bounds are not those of n, so these come before the phrases that take a name.
		{numbers + `{words}` + between, term, inRules, "{x} <= {it} <= {y}"},
		{numbers + `{words}{at most} ` + x, term, inRules, "{it} <= {x}"},
		{it + `[),]* {words}` + between, term, inRules, "{x} <= {it} <= {y}"},
		{it + is + `either ` + x + ` or ` + y + `|` + it + is + x + ` or ` + y, term, inRules, `{it} \in \{{x}, {y}\}`},
		{it + `,? {words}{at least} ` + x + ` and {words}{at most} ` + y, term, inRules, "{x} <= {it} <= {y}"},
		{it + `,? {words}{at most} ` + x, term, inRules, "{it} <= {x}"},
		{it + `,? {words}{at least} ` + x, term, inRules, "{x} <= {it}"},
		{`{at most} ` + x + `(?:[,.)]|$)`, term, inRules, "{it} <= {x}"},
		{`{at least} ` + x + `(?:[,.)]|$)`, term, inRules, "{x} <= {it}"},
		{`\bpositive ` + values + it + `|` + it + is + `positive|\bpositive (?:integer|number)`, term, ifNeeded, "1 <= {it}"},
		{`\bnon-?negative ` + values + it + `|` + it + is + `non-?negative|\bnon-?negative (?:integer|number)`, term, ifNeeded, "0 <= {it}"},
	}
}
