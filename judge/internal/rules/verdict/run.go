package verdict

import (
	"math"
	"slices"
	"time"
)

// Run is the result of one program on a problem's cases.
type Run struct {
	Problem    string
	Submission string
	Verdict    Verdict
	Message    string // the compiler's output for a CE, the cause for a JE outside any case
	Isolation  string
	TimeLimit  time.Duration // as applied, with the language's time factor
	Score      float64
	Groups     []GroupScore
	Cases      []Case
}

// Overall is JE if any case is, else the first failing case's verdict, else AC.
func Overall(cases []Case) Verdict {
	if Count(cases, JE) > 0 {
		return JE
	}
	if i := FirstRejected(cases); i >= 0 {
		return cases[i].Verdict
	}
	return AC
}

// FirstRejected returns the index of the first case that the submission failed, or -1.
func FirstRejected(cases []Case) int {
	return slices.IndexFunc(cases, func(c Case) bool { return c.Verdict.Rejected() })
}

// Count returns how many of the cases have the verdict v.
func Count(cases []Case, v Verdict) int {
	n := 0
	for _, c := range cases {
		if c.Verdict == v {
			n++
		}
	}
	return n
}

// Passed counts the accepted cases.
func (r Run) Passed() int { return Count(r.Cases, AC) }

// Peak returns the most CPU time and memory that any case used.
func (r Run) Peak() (cpu time.Duration, memory int64) {
	for _, c := range r.Cases {
		cpu, memory = max(cpu, c.CPU), max(memory, c.Memory)
	}
	return cpu, memory
}

// fullMarks is the score of an accepted run when a problem has no groups.
const fullMarks = 100

// Group is a subtask: the cases in one folder, and their worth.
type Group struct {
	Name     string
	Points   float64
	Each     bool     // the points are shared among the cases, not all or nothing
	Requires []string // groups that must pass in full; never circular
}

// GroupScore is what a run earned in one group.
type GroupScore struct {
	Group
	Earned  float64
	Passed  int
	Total   int
	Verdict Verdict // Skip if no case failed, but not all were run
	Unmet   string  // a required group that did not pass
}

// Score totals the points that cases earn. A case that was not run must be
// listed as Skip, so that a part of a group cannot earn the whole.
func Score(groups []Group, cases []Case) (float64, []GroupScore) {
	if len(groups) == 0 {
		if Overall(cases) == AC && Count(cases, AC) > 0 {
			return fullMarks, nil
		}
		return 0, nil
	}
	scores := make([]GroupScore, len(groups))
	for i, group := range groups {
		scores[i] = scoreGroup(group, cases)
	}
	total := 0.0
	for i := range scores {
		score := &scores[i]
		score.Unmet = unmetRequirement(score.Group, scores)
		switch {
		case score.Unmet != "":
		case score.Verdict == AC:
			score.Earned = score.Points
		case score.Each && score.Total > 0:
			score.Earned = rounded(score.Points * float64(score.Passed) / float64(score.Total))
		}
		total += score.Earned
	}
	return rounded(total), scores
}

func scoreGroup(group Group, cases []Case) GroupScore {
	own := slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return c.Group != group.Name })
	score := GroupScore{Group: group, Passed: Count(own, AC), Total: len(own), Verdict: Overall(own)}
	if score.Verdict == AC && (score.Total == 0 || score.Passed < score.Total) {
		score.Verdict = Skip
	}
	return score
}

// unmetRequirement returns the name of a group that group requires, directly or
// through others, and that did not pass. It returns "" if there is none.
func unmetRequirement(group Group, scores []GroupScore) string {
	pending := slices.Clone(group.Requires)
	for next := 0; next < len(pending); next++ {
		i := slices.IndexFunc(scores, func(s GroupScore) bool { return s.Name == pending[next] })
		if i < 0 || scores[i].Verdict != AC {
			return pending[next]
		}
		for _, name := range scores[i].Requires {
			if !slices.Contains(pending, name) {
				pending = append(pending, name)
			}
		}
	}
	return ""
}

// rounded makes a sum such as 0.1 + 0.2 print as 0.3.
func rounded(points float64) float64 {
	return math.Round(points*1e6) / 1e6
}
