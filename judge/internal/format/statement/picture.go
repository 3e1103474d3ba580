package statement

import (
	"maps"
	"slices"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
)

// declarePicture reads a line of a picture of the input, such as "A_1 A_2 ... A_N". Rows are drawn as
// their first and their last, "U_1 V_1" and "U_M V_M", so the last tells their count.
func (d *declarer) declarePicture(s *sentence, marked string) {
	s.describesLines = true
	mentions := d.names.inText(marked)
	if len(mentions) == 0 {
		return
	}
	last := mentions[len(mentions)-1]
	row := splitList(last.subscript)[0]
	isLast := func(f *field) bool { return f.name == last.base }
	switch {
	case slices.Contains([]string{"case", "test", "testcase", "query"}, strings.ToLower(last.base)): // a later picture shows one
		d.announceRows(s, row)
	case len(d.lines) > 0 && row != "" && slices.ContainsFunc(d.lines[len(d.lines)-1].fields, isLast):
		d.lines[len(d.lines)-1].rows = row
	default:
		fields := d.listedFields(marked, nil)
		for _, f := range fields {
			if base, _, _ := strings.Cut(f.name, "_"); d.arrays[base] || d.isDrawnToLast(base) {
				f.name = base
			}
		}
		if len(fields) > 0 {
			d.addLine(s, &line{fields: fields})
		}
	}
}

// isDrawnToLast reports whether a name occurs with a declared count as its subscript, as U does in U_M.
func (d *declarer) isDrawnToLast(name string) bool {
	return slices.ContainsFunc(d.sentences, func(s *sentence) bool {
		return slices.ContainsFunc(d.names.inText(s.text), func(m mention) bool {
			count := strings.TrimRight(m.subscript, "+-0123456789")
			return m.base == name && count != "" && d.isDeclared(count, nil)
		})
	})
}

// shapeIn returns the form of query that a sentence shows, such as "1 l r: reverse the range",
// as the layout writes it. It returns "" for any other sentence.
func (d *declarer) shapeIn(text string) string {
	match := d.shape.FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	shape, names := group(d.shape, match, "type"), d.names.inFormula(group(d.shape, match, "names"))
	isNumber, isFirst := '0' <= shape[0] && shape[0] <= '9', group(d.shape, match, "lead") == ""
	isSetOff := match[d.shape.SubexpIndex("mark")] != "" || len(match[0]) == len(text)
	isExpected := d.pendingRows != "" || len(d.queryShapes()) > 0
	// The fewer names it has, the more it takes to tell it from any other formula.
	switch {
	case len(names) > 0 && (isSetOff || isFirst && isExpected):
	case isSetOff && isFirst && isExpected && (isNumber || len(shape) > 1):
	default:
		return ""
	}
	if !isNumber {
		shape = `"` + shape + `"`
	}
	for _, m := range names {
		shape += " " + m.base
	}
	return shape
}

// queryShapes lists the forms of query that the statement shows. Of several for one type, it takes the fullest.
func (s *Statement) queryShapes() []string {
	byType := map[string]string{}
	add := func(shape string) {
		if literal, _, _ := strings.Cut(shape, " "); len(shape) > len(byType[literal]) {
			byType[literal] = shape
		}
	}
	for _, sentence := range s.sentences {
		add(sentence.shape)
		for _, match := range s.names.query.FindAllStringSubmatch(sentence.text, -1) {
			if literal := match[1]; sentence.Section != prose.Other && byType[literal] == "" {
				add(literal + match[2])
			}
		}
	}
	return slices.Sorted(maps.Values(byType))
}
