package statement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/statement/prose"
)

// doubts collects what a reader is unsure of.
type doubts struct {
	reader   *reader
	messages []string
	names    []string // of the values that may have a guarantee which was not read
	broken   []string // the readings of the current sentence that a case breaks

	remark, restriction, aboutAnswer *regexp.Regexp
}

func newDoubts(r *reader) *doubts {
	return &doubts{
		reader: r,
		// These sentences explain the input or announce its parts, and restrict nothing.
		remark: compile(`^(?:if|otherwise|here|where|let|note|see|for example|it is the|input is given)\b|^[^a-z]*$` +
			`|{case}\b.*\b(?:follow|describ|description|given|lines?\b|consists? of|is as)` +
			`|(?:follow|describ|description|multiple|several|more|lines?\b|independent).*{case}\b` +
			`|\b(?:time|memory) limit|\bnumbered\b|direction(?:al)?\b|\bdenoted by\b|{number} lines|\bformat\b`),
		restriction: compile(`\b(?:at (?:least|most)|exactly|exceed|distinct|different|unique|only|no|never|cannot|prime|must|is always)\b`),
		aboutAnswer: compile(`\b(?:exists?|possible|answer|solution)\b`),
	}
}

func (d *doubts) say(message string) {
	if !slices.Contains(d.messages, message) {
		d.messages = append(d.messages, message)
	}
}

// sayRaised reports a number or a name that was read as a power.
func (d *doubts) sayRaised(written, read string) {
	d.say(fmt.Sprintf("read %s as %s, since copying from a browser loses exponents", written, read))
}

// sayGuessed reports a constraint that a sentence does not state outright.
func (d *doubts) sayGuessed(constraint string, from *sentence) {
	d.say(fmt.Sprintf("guessed `%s` from: %s", constraint, from))
}

func (d *doubts) doubt(vars []*format.Var) {
	for _, v := range vars {
		if !slices.Contains(d.names, v.Name) {
			d.names = append(d.names, v.Name)
		}
	}
}

// reportSentence reports the guesses in the current sentence, and the sentence itself if a part that may matter is unread.
func (d *doubts) reportSentence(gaveConstraint bool) {
	r, s, broken := d.reader, d.reader.current, d.broken
	d.broken = nil
	for _, power := range s.Powers {
		if gaveConstraint {
			d.sayRaised(power.Written, power.Read)
		}
	}
	isRule := s.Section != prose.Input || r.guarantee.MatchString(s.text)
	isUntouched := r.rest == s.text && !s.describesLines
	restricts := r.comparison.MatchString(r.rest) || !s.describesLines && d.restriction.MatchString(r.rest)
	isRemark := d.remark.MatchString(s.text) && !r.guarantee.MatchString(s.text) && (!isRule || !restricts)
	switch {
	case len(broken) > 0:
		d.say(fmt.Sprintf("left out `%s`, since a case breaks it; it was read from: %s", strings.Join(broken, "`, `"), s))
		d.doubt(d.concerned())
	case r.isStory(), isRemark, !restricts && !isUntouched, isUntouched && strings.HasSuffix(s.text, ":"):
	default:
		d.say("not understood: " + s.String())
		// No property of the values would make up for a promise that an answer exists.
		if (restricts || isRule) && !d.aboutAnswer.MatchString(r.rest) {
			d.doubt(d.concerned())
		}
	}
}

// concerned returns the values that the unread part of the current sentence may be about.
func (d *doubts) concerned() []*format.Var {
	r := d.reader
	if r.current.Section == prose.Legend {
		return r.varsIn(r.rest)
	}
	return r.about(func(*format.Var) bool { return true }, r.rest)
}

// reportEnd doubts what the whole statement has left open. boundedByFallback lists the values that got a fallback.
func (d *doubts) reportEnd(boundedByFallback []*format.Var) {
	r := d.reader
	d.doubt(r.accepted.unbounded())
	// A string that only a total bounds may have its length in an earlier value.
	d.doubt(keep(boundedByFallback, func(v *format.Var) bool {
		return isString(v) && slices.ContainsFunc(r.accepted.spec.Vars[:v.Slot], func(n *format.Var) bool { return !n.IsCount && !isString(n) })
	}))
	if !r.isWhole {
		d.say(fmt.Sprintf("the statement is too long to be read whole; keep to its input and constraints, in at most %d KiB", prose.MaxBytes>>10))
	}
}
