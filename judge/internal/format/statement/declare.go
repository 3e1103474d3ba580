package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
)

// A line is a line of the layout, as the statement declares it.
type line struct {
	rows   string // the N of "each of the next N lines", or ""
	fields []*field
}

// A field is a single value or an array.
type field struct {
	name      string // "" while the statement has not named it
	length    string // the N of A[N], or the 2..N of P[2..N]; "" for a single value
	isString  bool
	isNumber  bool
	isCount   bool   // it is called "the number of" something
	isUnnamed bool   // it stands for the rows that the statement announces and does not describe
	letters   string // the N of "N characters", which may be one string or N of them
}

// A declarer goes through the sentences about the input, and collects the values that they introduce.
type declarer struct {
	*Statement
	isCount, declaresNothing, countsCases, shape, rows, gloss, quantity, continues, picture *regexp.Regexp
	simplifier                                                                              prose.Rewriter

	announcer   *sentence // the one that announced pendingRows
	pendingRows string    // a count of rows that have been announced, and not yet described
}

func newDeclarer(s *Statement) *declarer {
	const nouns = `(?P<noun>int(?:er|e)gers?|numbers?|values?|elements|digits?|decimals?|strings?|words?|characters?|letters?|symbols?|array|sequence|permutation)\b`
	return &declarer{
		Statement:       s,
		isCount:         compile(`(?:number|count|amount|no\.) of {words}(?:{case}|queries|games)|{term} {case}|multiple {case}|{case}_`),
		declaresNothing: compile(`^(?:if|otherwise|let|here|note|in hacks|for this|similarly|you (?:need|should|must))\b|{guarantee}|^(?:the )?{term}-th (?:integer|number|character|element|value|digit|symbol)|\bsum of {words}{term}`),
		countsCases:     compile(`(?:number|count|amount|no\.) of {words}{case}`),
		shape:           compile(`^(?:[^⟦⟪]{0,40} )?"?[⟦⟪](?P<type>\d|[+?!-]|[a-z]{2,8})(?:⟫ ⟦| )?(?P<names>(?:\b\pL+(?:_i)? ?)*)[⟧⟫]"?\s*(?:[:—(-]|$|\.$)`),
		rows: compile(`(?P<count>{term}) (?:more |further |additional |subsequent |following |next )?(?:lines?|rows|strings?, each)\b` +
			`|(?:next|following|then) (?P<word>{number}) (?:more )?(?:lines|rows)|(?P<count>{term}) (?:queries|edges|operations|updates|events|requests|descriptions) (?:then )?follow`),
		// These words declare nothing, and could be taken for words that do.
		simplifier: prose.NewRewriter([][2]string{
			{`(⟦[^⟧]*⟧)|\((?:⟦[^⟧]*⟧|[^()⟦])*\)`, "$1"},
			{`(?i)\bfor (?:each|all|every) (?:valid )?⟦[ij]⟧,?|(?:the )?⟦[ij]⟧-?th\b`, "each"},
			{`(?i)\b(?:an?|one) (?:single |separate |new )?(?:line|string containing)\b`, "line"},
			{`(?i)\b(line|row|edge|query) ⟦[ij]⟧`, "$1"},
			{`\b(contains?|containing|consists?|holds?|with|gives?)\b`, "· $1"}, // a quantity does not reach across a verb
			{`\s+(,?) *`, "$1 "},
		}),
		gloss:     compile(` — | - |\b(?:denot|describ|represent|indicat|mean|specify)(?:ing|es?|s)\b|\b(?:where|which|respectively)\b|⟧\)?[,:] (?:the|an?|number)\b`),
		quantity:  compile(`(?:\b(?P<word>{number}|an? pair of|pairs of)|(?P<count>{term})) (?:(?:\w[\w-]{3,}|odd|non),? ){0,4}?` + nouns),
		continues: compile(`(?:followed by|then)(?: a space and)? $`),
		picture:   compile(`^⟦[^⟧<>=,]*(?:\{[^{}]*\}[^⟧<>=,]*)*⟧$`),
	}
}

func (d *declarer) declareAll() {
	for _, s := range d.sentences {
		s.shape = d.shapeIn(s.text)
		if s.shape != "" {
			s.describesLines = true
		} else if s.Section == prose.Input && !d.declaresNothing.MatchString(s.text) {
			d.declare(s)
		}
	}
	d.endRows()
	d.nameTheRest()
}

// shapeIn returns the form of query that a sentence starts with, as the layout writes it, or "".
func (d *declarer) shapeIn(text string) string {
	match := d.shape.FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	shape, names := group(d.shape, match, "type"), d.names.inFormula(group(d.shape, match, "names"))
	isNumber, isFirstWord := '0' <= shape[0] && shape[0] <= '9', strings.IndexAny(text, "⟦⟪") <= 1
	switch {
	case len(names) == 0 && (!isFirstWord || d.lastRows == "" && len(d.queryShapes()) == 0), !isNumber && len(names) == 0 && len(shape) == 1:
		return ""
	case !isNumber:
		shape = `"` + shape + `"`
	}
	for _, m := range names {
		shape += " " + m.base
	}
	return shape
}

// endRows gives a value to the rows that were announced and never described.
func (d *declarer) endRows() {
	if d.pendingRows != "" {
		f := &field{isUnnamed: true}
		d.announcer.declares = append(d.announcer.declares, f)
		d.addLine([]*field{f})
	}
}

func (d *declarer) declare(s *sentence) {
	text := strings.TrimSpace(d.simplifier.Apply(s.text))
	if d.picture.MatchString(text) {
		s.describesLines = true
		d.declarePicture(s, d.names.formulas(text)[0])
		return
	}
	if d.count == "" && len(d.lines) == 0 && d.countsCases.MatchString(text) {
		count := append(d.listedFields(text, nil), &field{name: "T"})[0]
		d.count, s.declares, s.describesLines = count.name, []*field{count}, true
	}
	// In "a line N Q, followed by Q lines X Y", the part before the rows declares their count.
	if at := d.rows.FindStringIndex(text); at != nil && (!d.gloss.MatchString(text[:at[0]]) || strings.Contains(text, "follow")) {
		count := d.countIn(d.rows, d.rows.FindStringSubmatch(text))
		d.declareLines(s, text[:at[0]], false)
		s.describesLines, text = true, "lines"+text[at[1]:]
		if d.isKnown(count) {
			if count != d.pendingRows {
				d.endRows()
			}
			d.announcer, d.pendingRows, d.lastRows, d.lastRowsAt = s, count, count, len(d.lines)
		}
	}
	d.declareLines(s, text, true)
}

// declareLines adds the values in a part of a sentence. It may invent a value that has no name only if mayInvent is set.
func (d *declarer) declareLines(s *sentence, text string, mayInvent bool) {
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "⟧, then ⟦", "⟧\n⟦"), "\n") {
		isAboutLine := strings.Contains(s.text, "line") || strings.Contains(s.text, "row") || len(d.lines) == 0 || d.pendingRows != ""
		fields := d.fieldsIn(part, mayInvent && isAboutLine && !d.countsCases.MatchString(part))
		if len(fields) == 0 {
			continue
		}
		fields[0].isCount = strings.Contains(s.text, "number of")
		s.declares, s.describesLines = append(s.declares, fields...), true
		d.addLine(fields)
	}
}

func (d *declarer) addLine(fields []*field) {
	isFirst := d.count == "" && len(d.lines) == 0
	mentionsCount := func(s *sentence) bool { return s.Section == prose.Input && d.isCount.MatchString(s.text) }
	if isFirst && len(fields) == 1 && fields[0].length == "" && !fields[0].isString && slices.ContainsFunc(d.sentences, mentionsCount) {
		d.count = cmp.Or(fields[0].name, "T")
		return
	}
	d.lines, d.pendingRows = append(d.lines, &line{d.pendingRows, fields}), ""
}

// fieldsIn reads the values that a clause lists. Each quantity, such as "two integers", takes the names after it.
func (d *declarer) fieldsIn(text string, mayInvent bool) []*field {
	glossAt, glossEnd := len(text), len(text)
	if at := d.gloss.FindStringIndex(text); at != nil {
		glossAt, glossEnd = at[0], at[1]
		if strings.HasPrefix(text[glossAt:], "⟧") {
			glossAt += len("⟧")
		}
	}
	var starts []int
	for _, at := range d.quantity.FindAllStringIndex(text, -1) {
		joined := strings.HasSuffix(text[:at[0]], "and ") || strings.HasSuffix(text[:at[0]], ", ")
		if at[1] <= glossAt && (starts == nil || joined) || d.continues.MatchString(text[:at[0]]) {
			starts = append(starts, at[0])
		}
	}
	starts = append(starts, len(text))
	fields := d.listedFields(text[:min(starts[0], glossAt)], nil)
	for i, start := range starts[:len(starts)-1] {
		// In "a string s of n letters", the second quantity only describes the first.
		if i > 0 || len(fields) == 0 || strings.HasSuffix(text[:start], "and ") || d.continues.MatchString(text[:start]) {
			fields = append(fields, d.countedFields(text[start:starts[i+1]], fields, mayInvent)...)
		}
	}
	// In "M lines describe the edges: two integers u and v", the values come after what looks like their meaning.
	if rest := text[glossEnd:]; len(fields) == 0 && rest != "" && (d.pendingRows != "" || d.quantity.MatchString(rest)) {
		return d.fieldsIn(rest, mayInvent && strings.Contains(text[:glossAt], "contain"))
	}
	return fields
}

// countedFields reads a quantity, such as "two integers" or "n numbers", and the names that follow it.
func (d *declarer) countedFields(text string, before []*field, mayInvent bool) []*field {
	match := d.quantity.FindStringSubmatch(text)
	count, noun := d.countIn(d.quantity, match), strings.ToLower(group(d.quantity, match, "noun"))
	rest := text[len(match[0]):]
	if count == "1" && strings.HasPrefix(rest, " of ") && d.quantity.MatchString(rest) && !strings.HasPrefix(noun, "string") {
		return d.countedFields(rest[d.quantity.FindStringIndex(rest)[0]:], before, mayInvent) // "a sequence of n integers"
	}
	named := d.listedFields(rest, before)
	number, err := strconv.Atoi(count)
	fields := named[:min(max(number, 1), len(named))]
	switch {
	case len(fields) == 0 && !mayInvent:
		return nil
	case len(fields) > 0 && fields[0].length != "":
		fields = fields[:1]
		if count == "1" && (noun == "string" || noun == "word") { // the string s_1 s_2 ... s_n
			fields[0].letters, fields[0].length = fields[0].length, ""
		}
	case err != nil || number > len(fields) && number > 1:
		fields = append(fields, &field{})[:1]
		fields[0].name, _, _ = strings.Cut(fields[0].name, "_")
		fields[0].length = count
	case len(fields) == 0:
		fields = []*field{{}}
	}
	isLetter := strings.HasPrefix(noun, "character") || strings.HasPrefix(noun, "letter") || strings.HasPrefix(noun, "symbol")
	for _, f := range fields {
		f.isString = isLetter || strings.HasPrefix(noun, "string") || strings.HasPrefix(noun, "word")
		f.isNumber = strings.HasPrefix(noun, "int")
		if isLetter || noun == "digits" {
			f.letters = cmp.Or(f.length, "1")
		}
	}
	return fields
}

// listedFields makes a field of each new name in text, apart from those in comparisons.
func (d *declarer) listedFields(text string, before []*field) []*field {
	var fields []*field
	add := func(f *field) {
		if !d.isDeclared(f.name, slices.Concat(before, fields)) && !isPosition(f.name) {
			fields = append(fields, f)
		}
	}
	for _, formula := range d.names.formulas(text) {
		if first, last, isList := d.names.listIn(strings.NewReplacer(" <= ", ", ", " < ", ", ").Replace(formula)); isList {
			for _, m := range d.names.inFormula(formula[:strings.Index(formula, first.base+"_")]) {
				add(&field{name: d.nameOf(m)})
			}
			add(&field{name: first.base, length: d.lengthOf(first, last)})
		} else if !strings.ContainsAny(formula, "<>=+*/^|") {
			for _, m := range d.names.inFormula(formula) {
				add(&field{name: d.nameOf(m)})
			}
		}
	}
	return fields
}

// declarePicture reads a line of a picture of the input, such as "A_1 A_2 ... A_N". Rows are drawn as
// their first and last, "U_1 V_1" and "U_M V_M", and the last tells their count.
func (d *declarer) declarePicture(s *sentence, formula string) {
	mentions := d.names.inFormula(formula)
	if len(mentions) == 0 || slices.Contains([]string{"case", "test", "testcase", "query"}, strings.ToLower(mentions[0].base)) {
		return
	}
	if last := mentions[len(mentions)-1]; len(d.lines) > 0 && last.subscript != "" {
		drawn := d.lines[len(d.lines)-1]
		if slices.ContainsFunc(drawn.fields, func(f *field) bool { return f.name == last.base }) {
			drawn.rows, _, _ = strings.Cut(last.subscript, ",")
			return
		}
	}
	if s.declares = d.listedFields("⟦"+formula+"⟧", nil); len(s.declares) > 0 {
		for _, f := range s.declares {
			if base, _, _ := strings.Cut(f.name, "_"); d.arrays[base] {
				f.name = base
			}
		}
		d.addLine(s.declares)
	}
}

// nameOf returns the name that the layout gives to a mention: a for a_i, but x_1 for x_1.
func (d *declarer) nameOf(m mention) string {
	if m.isElement() || d.isDeclared(m.base, nil) && d.arrays[m.base] {
		return m.base
	}
	return m.whole()
}

// lengthOf returns the length of a list, or the span of its positions if they do not start at 1.
func (d *declarer) lengthOf(first, last mention) string {
	from, to := splitList(first.subscript), splitList(last.subscript)
	start, end := from[len(from)-1], d.countOf(to[len(to)-1])
	if start == "1" {
		return end
	}
	return start + ".." + end
}

// countIn returns the count that a pattern has matched, as a word or as a formula.
func (d *declarer) countIn(pattern *regexp.Regexp, match []string) string {
	word := strings.ToLower(group(pattern, match, "word"))
	switch {
	case word == "":
		return d.countOf(group(pattern, match, "count"))
	case strings.Contains(word, "pair"):
		return "2"
	}
	return strconv.Itoa(max(1, slices.Index(numberWords(), word))) // "a" and "single" are not listed
}

// countOf writes a formula as a count in the layout: K_i as K.
func (d *declarer) countOf(formula string) string {
	return strings.ReplaceAll(d.names.replace(formula, func(m mention, _ string) string { return d.nameOf(m) }), " ", "")
}

// isKnown reports whether a count of rows uses only values of a sub-case that have been declared.
func (d *declarer) isKnown(count string) bool {
	return count != "1" && !slices.ContainsFunc(d.names.inFormula(count), func(m mention) bool {
		return m.whole() == d.count || !d.isDeclared(m.whole(), nil)
	})
}

func (d *declarer) isDeclared(name string, more []*field) bool {
	return name == d.count || slices.ContainsFunc(slices.Concat(d.fields(), more), func(f *field) bool { return f.name == name })
}

// nameTheRest names each field that its own sentence did not. It takes the next name that nothing declares.
func (d *declarer) nameTheRest() {
	for i, s := range d.sentences {
		for _, f := range s.declares {
			if f.name != "" || !slices.Contains(d.fields(), f) {
				continue
			}
			var candidates []string
			for _, later := range d.sentences[i:] {
				for _, m := range d.names.inText(later.text) {
					if f.length == "" && !f.isUnnamed || m.subscript != "" || f.isString || later.Section == prose.Input && later.declares == nil {
						candidates = append(candidates, d.nameOf(m))
					}
				}
			}
			invented := map[bool]string{true: "S T U V W", false: "A B C D E F G H"}[f.isString || f.isUnnamed]
			candidates = append(candidates, strings.Fields(invented)...)
			if i := slices.IndexFunc(candidates, func(name string) bool { return !d.isDeclared(name, nil) && !isPosition(name) }); i >= 0 {
				f.name = candidates[i]
			}
		}
	}
}

// fields lists the values that the statement declares after the count of sub-cases, in order.
func (s *Statement) fields() []*field {
	var fields []*field
	for _, l := range s.lines {
		fields = append(fields, l.fields...)
	}
	return fields
}
