package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
)

// maxFields bounds the work. No real statement declares half as many values.
const maxFields = 40

// A line is a line of the layout, as the statement declares it.
type line struct {
	rows   string // the N of "each of the next N lines", or ""
	fields []*field
	// mayAlsoHold lists the other new names in its sentence. In "N, the length of S" the line holds no S,
	// but in "the amount A, the rate P" it holds P.
	mayAlsoHold []*field
}

// A declarer goes through the sentences about the input, and collects the values that they introduce.
type declarer struct {
	*Statement
	clauses                                           clausePatterns
	simplifier                                        prose.Rewriter
	declaresNothing, countsCases, hasCases, namesLine *regexp.Regexp
	rows, picture, shape                              *regexp.Regexp

	pendingRows string    // a count of rows that have been announced, and not yet described
	announcer   *sentence // the one that announced them
}

func newDeclarer(s *Statement) *declarer {
	const item = `(?:integer|number|character|element|value|digit|symbol)`
	return &declarer{
		Statement: s,
		clauses:   newClausePatterns(),
		// It removes the words that declare nothing and could be taken for words that do, and puts each line's clause on a line.
		simplifier: prose.NewRewriter([][2]string{
			{`(⟦[^⟧]*⟧)|\((?:⟦[^⟧]*⟧|[^()⟦])*\)`, "$1"},
			{`(?i)\bfor (?:each|all|every) (?:valid )?⟦[ij]⟧,?|(?:the )?⟦[ij]⟧-?th\b`, "each"},
			{`(?i)\b(?:an?|one) (?:single |separate |new )?(?:line|string containing)\b`, "line"},
			{`(?:between|from) ⟦[^⟧]*⟧ (?:and|to) ⟦[^⟧]*⟧|at (?:most|least) ⟦[^⟧]*⟧`, "some"},
			{`(?i)\b(line|row|edge|query) ⟦[ij]⟧`, "$1"},
			{`\b((?:has|have|holds?|contains?|gives?|[Tt]hen|followed by) ⟦[^⟧<>=]*⟧ [a-z]{3,}s)\b`, "$1 values"}, // "has N marks"
			{`\b(contains?|containing|consists?|holds?|with|gives?)\b`, "· $1"},                                   // a quantity does not reach across a verb
			{`\s+(,?) *`, "$1 "},
			{`⟧, then ⟦`, "⟧\n⟦"},
			{`(?:,|,? and) (?:then )?line\b`, "\nline"},
			{` on (?:line|the next(?: line)?),`, "\n"},
			{`(?:[,;]|,? and) the (?:second|third|fourth|next|last)\b`, "\nline"},
		}),
		declaresNothing: compile(`^(?:if|otherwise|let|here|note|in hacks|for this|similarly|you (?:need|should|must))\b|{guarantee}` +
			`|^(?:the )?{term}-th ` + item + `|^the ` + item + ` (?:{term} )?(?:\({formula}\) )?(?:in|at) (?:the )?{term}-th` +
			`|\bsum of {words}{term}.*(?:{at most}|exceed)`),
		countsCases: compile(`(?:number|count|amount|no\.) of {words}{case}`),
		hasCases:    compile(`(?:number|count|amount) of {words}(?:queries|games)|{term} {case}|multiple {case}|{case}_`),
		namesLine:   compile(`line|row|^the (?:first|second|third|fourth|next|last) (?:one )?(?:has|·)`),
		rows: compile(`(?P<count>{term}) (?:more |further |additional |subsequent |following |next )?(?:lines?|rows|strings?, each)\b` +
			`|(?:next|following|then) (?P<word>{number}) (?:more )?(?:lines|rows)` +
			`|(?P<count>{term}) (?:queries|edges|operations|updates|events|requests|descriptions) (?:then )?follow`),
		picture: compile(`^⟦[^⟧<>=,]*(?:\{[^{}]*\}[^⟧<>=,]*)*⟧$`),
		shape: compile(`^(?P<lead>[^⟦⟪]{0,40} )?"?[⟦⟪](?P<type>\d|[+?!-]|[a-z]{2,8})(?:⟫ ⟦| )?(?P<names>(?:\b\pL+\d?(?:_i)? ?)*)[⟧⟫]"?` +
			`(?P<mark>\s*(?:[:—(-]|\.?$))?`),
	}
}

func (d *declarer) declareAll() {
	for _, s := range d.sentences {
		s.shape = d.shapeIn(s.text)
		if s.shape != "" {
			s.describesLines = true
			d.renameReusedColumns(s)
		} else if s.Section == prose.Input && !d.declaresNothing.MatchString(s.text) {
			wasAtStart := d.isAtStart()
			d.declare(s)
			if wasAtStart && d.count != "" {
				d.renameReusedCount(s)
			}
		}
	}
	d.endRows()
	d.nameTheRest()
}

func (d *declarer) declare(s *sentence) {
	text := strings.TrimSpace(d.simplifier.Apply(s.text))
	if d.picture.MatchString(text) {
		d.declarePicture(s, text)
		return
	}
	if d.isAtStart() && d.countsCases.MatchString(text) {
		count := append(d.listedFields(text, nil), &field{name: "T"})[0]
		d.count, s.declares, s.describesLines = count.name, []*field{count}, true
	}
	for clause := range strings.SplitSeq(text, "\n") {
		// In "N, meaning that the hall has N rows", the rows are not those of the input.
		at := d.rows.FindStringIndex(clause)
		if at != nil && (!d.clauses.meaning.MatchString(clause[:at[0]]) || strings.Contains(clause, "follow")) {
			d.declareLine(s, clause[:at[0]], false) // as in "a line N Q, followed by Q lines X Y"
			d.announceRows(s, d.countIn(d.rows, d.rows.FindStringSubmatch(clause)))
			clause = clause[at[1]:]
		}
		isAboutLine := d.namesLine.MatchString(text) || len(d.lines) == 0 || d.pendingRows != ""
		d.declareLine(s, clause, isAboutLine && !d.countsCases.MatchString(clause))
	}
}

// isAtStart reports whether nothing has been declared yet.
func (d *declarer) isAtStart() bool { return d.count == "" && len(d.lines) == 0 }

// announceRows notes that the next line to be declared is repeated. It ignores a count such as T, or one that is unknown.
func (d *declarer) announceRows(s *sentence, count string) {
	s.describesLines = true
	isUnknown := func(m mention) bool { return m.whole() == d.count || !d.isDeclared(m.whole(), nil) }
	if count == "1" || count == d.pendingRows || slices.ContainsFunc(d.names.inFormula(count), isUnknown) {
		return
	}
	d.endRows()
	d.announcer, d.pendingRows, d.lastRows, d.lastRowsAt = s, count, count, len(d.lines)
}

// endRows gives a value to the rows that were announced and never described.
func (d *declarer) endRows() {
	if d.pendingRows != "" {
		d.addLine(d.announcer, &line{fields: []*field{{isUndescribed: true}}})
	}
}

// declareLine adds the values in a clause. It takes one that has no name only if mayBeNameless is set.
func (d *declarer) declareLine(s *sentence, clause string, mayBeNameless bool) {
	if fields := d.fieldsIn(clause, mayBeNameless); len(fields) > 0 {
		fields[0].isNumberOf = strings.Contains(s.text, "number of")
		d.addLine(s, &line{fields: fields, mayAlsoHold: d.listedFields(clause, fields)})
	}
}

func (d *declarer) addLine(s *sentence, l *line) {
	s.declares, s.describesLines = append(s.declares, l.fields...), true
	first := l.fields[0]
	mentionsCases := func(s *sentence) bool { return s.Section == prose.Input && d.hasCases.MatchString(s.text) }
	isAlone := d.isAtStart() && len(l.fields) == 1 && first.length == "" && !first.isString
	if isAlone && (strings.EqualFold(first.name, "T") || slices.ContainsFunc(d.sentences, mentionsCases)) {
		first.name = cmp.Or(first.name, "T")
		d.count = first.name
		return
	}
	l.rows, d.pendingRows = d.pendingRows, ""
	if len(d.fields())+len(l.fields) <= maxFields {
		d.lines = append(d.lines, l)
	}
}

// isDeclared reports whether a name has been declared, or is among more.
func (d *declarer) isDeclared(name string, more []*field) bool {
	return name == d.count || slices.ContainsFunc(slices.Concat(d.fields(), more), func(f *field) bool { return f.name == name })
}

// nameTheRest names each field that its own clause did not. It takes the next name of the statement that nothing
// declares, or else a letter.
func (d *declarer) nameTheRest() {
	isFree := func(name string) bool { return !d.isDeclared(name, nil) && !isPosition(name) }
	for i, s := range d.sentences {
		for _, f := range s.declares {
			if f.name != "" {
				continue
			}
			candidates := slices.Concat(d.namesFor(f, d.sentences[i:]), f.usualNames())
			if i := slices.IndexFunc(candidates, isFree); i >= 0 {
				f.name = candidates[i]
			}
		}
	}
}

// namesFor lists the names in some sentences that could be a field's.
func (d *declarer) namesFor(f *field, sentences []*sentence) []string {
	takesAnyName := f.isString || f.length == "" && !f.isUndescribed
	var names []string
	for _, s := range sentences {
		explainsValue := s.Section == prose.Input && !s.describesLines // as in "The integer x in row i is its height"
		for _, m := range d.names.inText(s.text) {
			if s.Section != prose.Legend && (takesAnyName || m.subscript != "" || explainsValue) {
				names = append(names, d.nameOf(m))
			}
		}
	}
	return names
}
