package statement

import (
	"fmt"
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
	raised   []string // such as "105 as 10^5"
	signs    signs
}

func newDoubts(r *reader) *doubts { return &doubts{reader: r, signs: newSigns()} }

func (d *doubts) say(message string) {
	if !slices.Contains(d.messages, message) {
		d.messages = append(d.messages, message)
	}
}

// sayRaised notes a number or a name that was read as a power. One message at the end lists them all.
func (d *doubts) sayRaised(written, read string) {
	if reading := written + " as " + read; !slices.Contains(d.raised, reading) {
		d.raised = append(d.raised, reading)
	}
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
	unread := r.rest + " " + r.hedged
	isUntouched := !strings.Contains(r.rest, "…") && !s.describesLines
	restricts := r.comparison.MatchString(unread) || d.signs.restricts(s, unread)
	isRemark := d.signs.remark.MatchString(s.text) && !r.guarantee.MatchString(s.text) && !restricts
	switch {
	case len(broken) > 0:
		d.say(fmt.Sprintf("left out `%s`, since a case breaks it; it was read from: %s", strings.Join(broken, "`, `"), s))
		d.doubt(d.concerned(unread))
	case r.isStory(), isRemark, !restricts && !isUntouched, isUntouched && strings.HasSuffix(s.text, ":"):
	default:
		d.say("not understood: " + s.String())
		// No property of the values would make up for a promise that an answer exists.
		if (restricts || isRule) && !d.signs.aboutAnswer.MatchString(unread) {
			d.doubt(d.concerned(unread))
		}
	}
}

// concerned returns the values that the unread part of the current sentence may be about.
func (d *doubts) concerned(unread string) []*format.Var {
	r := d.reader
	if r.current.Section == prose.Legend {
		return r.varsIn(unread)
	}
	return r.about(func(*format.Var) bool { return true }, unread)
}

// reportEnd doubts what the whole statement has left open. boundedByFallback lists the values that got a fallback.
func (d *doubts) reportEnd(boundedByFallback []*format.Var) {
	r := d.reader
	below, above := r.accepted.unbounded()
	d.doubt(keep(slices.Concat(below, above), func(v *format.Var) bool { return !r.countsSubCases(v.Name) }))
	var labels []string
	for _, v := range above {
		labels = append(labels, v.Label())
	}
	if labels != nil {
		d.say("found no upper bound for " + strings.Join(labels, ", ") + ", so it is guessed from the cases")
	}
	// A string that only a total bounds may have its length in an earlier value.
	d.doubt(keep(boundedByFallback, func(v *format.Var) bool {
		return isString(v) && slices.ContainsFunc(r.accepted.spec.Vars[:v.Slot], func(n *format.Var) bool { return !n.IsCount && !isString(n) })
	}))
	if d.raised != nil {
		d.say("read " + strings.Join(d.raised, ", ") + ", since copying from a browser loses exponents")
	}
	if !r.isWhole {
		d.say(fmt.Sprintf("the statement is too long to be read whole; keep to its input and constraints, in at most %d KiB", prose.MaxBytes>>10))
	}
}
