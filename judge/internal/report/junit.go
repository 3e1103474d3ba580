package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

const junitOpening = xml.Header + `<testsuites name="judge `

// No field is CDATA, because encoding/xml replaces the characters that XML forbids only in attributes and plain text.
type (
	junitRoot struct {
		XMLName xml.Name `xml:"testsuites"`
		junitTotals
		Suites junitSuites `xml:"testsuite"`
	}
	// junitSuites makes each suite when it is needed, since all those of a large class would take more memory than the results do.
	junitSuites iter.Seq[*junitSuite]
	junitSuite  struct {
		XMLName xml.Name `xml:"testsuite"`
		junitTotals
		Skipped int         `xml:"skipped,attr"` // Jenkins's xUnit schema allows this on a suite, but not on the root
		Cases   []junitCase `xml:"testcase"`
		Output  string      `xml:"system-out,omitempty"`
	}
	junitTotals struct {
		Name     string    `xml:"name,attr"`
		Tests    int       `xml:"tests,attr"`
		Failures int       `xml:"failures,attr"`
		Errors   int       `xml:"errors,attr"`
		Time     junitTime `xml:"time,attr"`
	}
	junitCase struct {
		Class   string     `xml:"classname,attr"`
		Name    string     `xml:"name,attr"`
		Time    junitTime  `xml:"time,attr"`
		Failure *junitNote `xml:"failure"`
		Error   *junitNote `xml:"error"`
		Skipped *junitNote `xml:"skipped"`
		Output  string     `xml:"system-out,omitempty"`
	}
	junitNote struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Detail  string `xml:",chardata"`
	}
	junitTime time.Duration
)

func (t junitTime) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, time.Duration(t).Seconds(), 'f', 3, 64), nil
}

func (suites junitSuites) MarshalXML(encoder *xml.Encoder, _ xml.StartElement) error {
	for suite := range suites {
		if err := encoder.Encode(suite); err != nil {
			return err
		}
	}
	return nil
}

// JUnit writes a suite for each run or mark, or for verify one for each problem.
func JUnit(w io.Writer, results Results) error {
	t := plainTerminal()
	document := junitRoot{junitTotals: junitTotals{Name: "judge " + results.Command}, Suites: t.entrySuites(results)}
	if results.Checks != nil {
		document.Suites = junitSuites(slices.Values(t.checkSuites(results.Checks)))
	}
	for suite := range document.Suites {
		for _, test := range suite.Cases {
			document.count(test)
		}
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_, headerErr := io.WriteString(w, xml.Header)
	documentErr := encoder.Encode(document)
	_, endErr := io.WriteString(w, "\n")
	return cmp.Or(headerErr, documentErr, endErr)
}

func (t *Terminal) entrySuites(results Results) junitSuites {
	return func(yield func(*junitSuite) bool) {
		for e := range results.entries() {
			if !yield(t.entrySuite(e)) {
				return
			}
		}
	}
}

func (t *Terminal) entrySuite(e entry) *junitSuite {
	if e.student == nil {
		suite := newJUnitSuite(e.Problem + "/" + e.Run.Submission)
		t.addRun(suite, *e.Run)
		return suite
	}
	var suite *junitSuite
	name, note := e.Problem+"/"+nameAndID(*e.student), t.readable(markNote(e.Mark))
	if e.Run != nil {
		suite = newJUnitSuite(name + "/" + e.File)
		t.addRun(suite, *e.Run)
	} else {
		suite = newJUnitSuite(name)
		test := junitCase{Name: "(file)", Failure: &junitNote{Message: text.Escape(note), Detail: note}}
		if e.InDoubt {
			test.Failure, test.Error = nil, test.Failure
		}
		suite.add(test)
	}
	suite.Output = strings.TrimSpace(note + "\n" + t.readable(strings.Join(e.student.Notes, "\n")))
	return suite
}

func (t *Terminal) addRun(suite *junitSuite, run verdict.Run) {
	if run.Message != "" {
		suite.add(t.outcome("(build)", run.Verdict, errorLine(run.Message), run.Message))
	}
	for _, c := range run.Cases {
		detail := ""
		if c.Verdict.Failed() {
			detail = strings.TrimLeft((&RunView{Terminal: t}).failure(c), "\n") + t.diagnosisLine(separateDiagnosis(c))
		}
		test := t.outcome(c.Name, c.Verdict, fullMessage(c), detail)
		test.Time = junitTime(c.CPU)
		suite.add(test)
	}
}

func (t *Terminal) outcome(name string, v verdict.Verdict, message, detail string) junitCase {
	test := junitCase{Name: name}
	note := &junitNote{Message: string(v), Type: string(v)}
	if message != "" {
		note.Message += ": " + text.Escape(t.readable(message))
	}
	note.Detail = cmp.Or(t.readable(detail), note.Message) // some readers show only the detail
	switch {
	case v == verdict.Skip:
		test.Skipped = &junitNote{Message: "not run"}
	case v == verdict.JE:
		test.Error = note
	case v != verdict.AC:
		test.Failure = note
	}
	return test
}

// checkSuites makes a test fail if its check has a fault. A wrong solution that is rejected as expected is a passing test.
func (t *Terminal) checkSuites(checks []verify.Check) []*junitSuite {
	var suites []*junitSuite
	for i, c := range checks {
		if i == 0 || checks[i-1].Problem != c.Problem {
			suites = append(suites, newJUnitSuite(c.Problem))
		}
		suite := suites[len(suites)-1]
		test := junitCase{Name: c.Subject, Output: t.readable(strings.Join(c.Warnings, "\n"))}
		if c.Advice != nil { // advice cannot fail, so it is no test, and its warning goes with the settings
			settings := &suite.Cases[0]
			settings.Output = strings.TrimSpace(settings.Output + "\n" + test.Output)
			continue
		}
		if c.Run != nil {
			test.Name = "solution " + c.Subject
			for _, k := range c.Run.Cases {
				test.Time += junitTime(k.CPU)
			}
		}
		if len(c.Faults) > 0 {
			faults := t.readable(strings.Join(c.Faults, "\n"))
			first, _, _ := strings.Cut(faults, "\n")
			test.Failure = &junitNote{Message: text.Escape(first), Detail: faults}
		}
		if c.Broken {
			test.Failure, test.Error = nil, test.Failure
		}
		suite.add(test)
	}
	return suites
}

func newJUnitSuite(name string) *junitSuite {
	return &junitSuite{junitTotals: junitTotals{Name: text.Escape(name)}}
}

func (s *junitSuite) add(test junitCase) {
	test.Class, test.Name = s.Name, text.Escape(test.Name)
	s.Cases = append(s.Cases, test)
	if test.Skipped != nil {
		s.Skipped++
	}
	s.count(test)
}

func (t *junitTotals) count(test junitCase) {
	t.Tests++
	t.Time += test.Time
	switch {
	case test.Failure != nil:
		t.Failures++
	case test.Error != nil:
		t.Errors++
	}
}
