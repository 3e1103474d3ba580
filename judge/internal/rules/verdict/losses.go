package verdict

import "slices"

// Losses follows the results of a run in the order of its cases, and knows which later cases no longer count.
type Losses struct {
	groups []Group
	lost   []string // the groups in which a case was rejected
}

// NewLosses returns the Losses of a run that has not begun, on a problem with these groups.
func NewLosses(groups []Group) *Losses { return &Losses{groups: groups} }

// Add takes the next result. Leaving one out is safe: more cases then count.
func (l *Losses) Add(c Case) {
	if c.Verdict.Rejected() && !slices.Contains(l.lost, c.Group) {
		l.lost = append(l.lost, c.Group)
	}
}

// Moot reports whether the run's verdict, its score and the verdict of each group
// stay as they are, whether a later case of the named group is accepted or rejected.
func (l *Losses) Moot(group string) bool {
	if len(l.groups) == 0 {
		return len(l.lost) > 0
	}
	return slices.Contains(l.lost, group) && !slices.ContainsFunc(l.groups, func(g Group) bool { return g.Name == group && g.Each })
}
