package report

import (
	"cmp"
	"encoding/xml"
	"io"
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
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitTotals
		Suites []junitSuite `xml:"testsuite"`

		terminal *Terminal
	}
	junitSuite struct {
		junitTotals
		Skipped int         `xml:"skipped,attr"` // Jenkins's xUnit schema allows this on a suite, but not on the root
		Cases   []junitCase `xml:"testcase"`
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

// JUnit writes a suite for each run, or for verify one for each problem.
func JUnit(w io.Writer, results Results) error {
	document := junitSuites{junitTotals: junitTotals{Name: "judge " + results.Command}, terminal: plainTerminal()}
	if results.Checks != nil {
		document.addChecks(results.Checks)
	} else {
		document.addRuns(results.Runs)
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_, headerErr := io.WriteString(w, xml.Header)
	documentErr := encoder.Encode(document)
	_, endErr := io.WriteString(w, "\n")
	return cmp.Or(headerErr, documentErr, endErr)
}

func (d *junitSuites) addRuns(runs []verdict.Run) {
	for _, run := range runs {
		d.begin(run.Problem + "/" + run.Submission)
		if run.Message != "" {
			d.add(d.outcome("(build)", run.Verdict, errorLine(run.Message), run.Message))
		}
		for _, c := range run.Cases {
			detail := ""
			if c.Verdict.Failed() {
				detail = strings.TrimLeft((&RunView{Terminal: d.terminal}).failure(c), "\n") + d.terminal.diagnosisLine(separateDiagnosis(c))
			}
			test := d.outcome(c.Name, c.Verdict, fullMessage(c), detail)
			test.Time = junitTime(c.CPU)
			d.add(test)
		}
	}
}

func (d *junitSuites) outcome(name string, v verdict.Verdict, message, detail string) junitCase {
	test := junitCase{Name: name}
	note := &junitNote{Message: string(v), Type: string(v)}
	if message != "" {
		note.Message += ": " + text.Escape(d.terminal.readable(message))
	}
	note.Detail = cmp.Or(d.terminal.readable(detail), note.Message) // some readers show only the detail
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

// addChecks makes a test fail if its check has a fault. A wrong solution that is rejected as expected is a passing test.
func (d *junitSuites) addChecks(checks []verify.Check) {
	for i, c := range checks {
		if i == 0 || checks[i-1].Problem != c.Problem {
			d.begin(c.Problem)
		}
		test := junitCase{Name: c.Subject, Output: d.terminal.readable(strings.Join(c.Warnings, "\n"))}
		if c.Advice != nil { // advice cannot fail, so it is no test, and its warning goes with the settings
			settings := &d.Suites[len(d.Suites)-1].Cases[0]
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
			faults := d.terminal.readable(strings.Join(c.Faults, "\n"))
			first, _, _ := strings.Cut(faults, "\n")
			test.Failure = &junitNote{Message: text.Escape(first), Detail: faults}
		}
		if c.Broken {
			test.Failure, test.Error = nil, test.Failure
		}
		d.add(test)
	}
}

func (d *junitSuites) begin(name string) {
	d.Suites = append(d.Suites, junitSuite{junitTotals: junitTotals{Name: text.Escape(name)}})
}

// add puts a test in the suite that was begun last.
func (d *junitSuites) add(test junitCase) {
	suite := &d.Suites[len(d.Suites)-1]
	test.Class, test.Name = suite.Name, text.Escape(test.Name)
	suite.Cases = append(suite.Cases, test)
	if test.Skipped != nil {
		suite.Skipped++
	}
	suite.count(test)
	d.count(test)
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
