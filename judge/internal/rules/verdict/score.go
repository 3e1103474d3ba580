package verdict

import "math"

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

// IsEarned reports whether the run passed the whole group, and all that it requires.
func (s GroupScore) IsEarned() bool { return s.Verdict == AC && s.Unmet == "" }

// Score totals the points that cases earn. A case that was not run must be
// listed as Skip, so that a part of a group cannot earn the whole.
func Score(groups []Group, cases []Case) (float64, []GroupScore) {
	if len(groups) == 0 {
		if Overall(cases) == AC && Count(cases, AC) > 0 {
			return fullMarks, nil
		}
		return 0, nil
	}
	scores := tally(groups, cases)
	required := newRequirements(scores)
	total := 0.0
	for i := range scores {
		score := &scores[i]
		score.Unmet = required.nearestUnmet(score.Group).name
		switch {
		case score.Unmet != "":
		case score.Verdict == AC:
			score.Earned = score.Points
		case score.Each && score.Total > 0:
			score.Earned = Rounded(score.Points * float64(score.Passed) / float64(score.Total))
		}
		total += score.Earned
	}
	return Rounded(total), scores
}

// MaxScore is what a run earns in these groups if it passes every case.
func MaxScore(groups []GroupScore) float64 {
	if len(groups) == 0 {
		return fullMarks
	}
	total := 0.0
	for _, group := range groups {
		total += group.Points
	}
	return Rounded(total)
}

// tally gives each group its counts and its verdict, but no points yet.
func tally(groups []Group, cases []Case) []GroupScore {
	byGroup := make(map[string][]Case, len(groups))
	for _, c := range cases {
		byGroup[c.Group] = append(byGroup[c.Group], c)
	}
	scores := make([]GroupScore, len(groups))
	for i, group := range groups {
		own := byGroup[group.Name]
		scores[i] = GroupScore{Group: group, Passed: Count(own, AC), Total: len(own), Verdict: OfGroup(own)}
	}
	return scores
}

// OfGroup is like Overall, but it is AC only if there are cases, and all were run. If not, it is Skip.
func OfGroup(cases []Case) Verdict {
	v := Overall(cases)
	if v == AC && (len(cases) == 0 || Count(cases, AC) < len(cases)) {
		return Skip
	}
	return v
}

// An unmet is a required group that did not pass. The zero value means that there is none.
type unmet struct {
	name  string
	steps int // 1 if it is required directly, 2 if through one other group, and so on
}

// requirements follows the groups' Requires. It remembers each answer, so that it reads each list once.
type requirements struct {
	passed map[string]*Group
	known  map[string]unmet
}

func newRequirements(scores []GroupScore) requirements {
	r := requirements{passed: make(map[string]*Group, len(scores)), known: make(map[string]unmet, len(scores))}
	for i := range scores {
		if scores[i].Verdict == AC {
			r.passed[scores[i].Name] = &scores[i].Group
		}
	}
	return r
}

// nearestUnmet returns the group that did not pass and that group requires most directly. Of equals, it is the first.
func (r requirements) nearestUnmet(group Group) unmet {
	nearest, ok := r.known[group.Name]
	if ok {
		return nearest
	}
	for _, name := range group.Requires {
		found := unmet{name: name}
		if required := r.passed[name]; required != nil {
			found = r.nearestUnmet(*required)
		}
		found.steps++
		if found.name != "" && (nearest.name == "" || found.steps < nearest.steps) {
			nearest = found
		}
	}
	r.known[group.Name] = nearest
	return nearest
}

// Rounded makes a sum such as 0.1 + 0.2 print as 0.3.
func Rounded(points float64) float64 {
	return math.Round(points*1e6) / 1e6
}
