// Package testset reads the tests and groups of a Polygon problem.xml, and says what the judge calls each of them.
//
// The importer uses it to lay out the cases. An imported problem keeps its problem.xml, from which the judge
// finds Polygon's names again for the problem's tools. So the names of cases and folders must never change.
package testset

import (
	"fmt"
	"slices"
)

// Set is a list of tests with its limits. The patterns give the paths of their files, as in tests/%02d.
type Set struct {
	Name          string  `xml:"name,attr"`
	TimeLimit     float64 `xml:"time-limit"`   // milliseconds
	MemoryLimit   float64 `xml:"memory-limit"` // bytes
	Count         int     `xml:"test-count"`
	InputPattern  string  `xml:"input-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []Test  `xml:"tests>test"`
	Groups        []Group `xml:"groups>group"`
}

// Test is one test of a Set.
type Test struct {
	Sample bool    `xml:"sample,attr"`
	Group  string  `xml:"group,attr"`
	Points float64 `xml:"points,attr"`
}

// Group is a group of tests, as problem.xml describes it.
type Group struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// Main returns the index of the set that is imported: the one named "tests", or else the first.
func Main(sets []Set) int {
	return max(0, slices.IndexFunc(sets, func(set Set) bool { return set.Name == "tests" }))
}

// CaseName returns the last part of the name of the case that is made of the test at an index.
func CaseName(index int) string { return fmt.Sprintf("%02d", index+1) }

// SampleName returns the whole name of that case, if the test is a sample.
func SampleName(index int) string { return "sample/" + CaseName(index) }

// ScoringGroup returns the name of the group in which t is scored.
// If it has points but no group, that is a name such as "worth 5".
func (t Test) ScoringGroup() string {
	if t.Group == "" && t.Points > 0 {
		return fmt.Sprintf("worth %g", t.Points)
	}
	return t.Group
}
