package casefile

import (
	"errors"
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/text"
)

// PlanFolder is where the cases of a plan go. Nothing outside it is ever removed.
const PlanFolder = "hidden"

// maxNamed is how many cases of one kind an error names.
const maxNamed = 5

// State says how a stored case stands to a plan.
type State int

// The states of a case that is in the plan, and then of one that no longer is.
const (
	Current  State = iota // it is as planned
	Missing               // one of its files is not there, or both
	Outdated              // an earlier plan made it, or an earlier reference
	Edited                // a plan made it, and a person changed it
	Foreign               // a person's own case has the name

	Leftover // a plan made it, and it is to be removed
	Disowned // a plan made it, but it is to be kept, since a person changed it
)

// Status is the State of a case.
type Status struct {
	Name  string
	State State
	// StoredAnswer is set for an Outdated case if its input is still as planned.
	StoredAnswer Data
}

// Planned is all the cases that a plan asks for in a folder.
type Planned struct {
	Dir      string
	Cases    []Entry // under PlanFolder; an Answer may be missing
	Verbatim bool    // line ends count, as in Data.Open
}

// Compare returns the Status of each of p.Cases, in their order, and then of those that only an earlier plan had.
func (p Planned) Compare() ([]Status, error) {
	if exists(p.Dir) {
		unlock, err := lockAndRecover(p.Dir)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	statuses, _, err := p.survey()
	return statuses, err
}

// Store makes the folder match the plan, wholly or not at all, and returns what Compare would have before that.
// It fails as CheckReplaceable does, and writes no file that is already as planned.
func (p Planned) Store(force bool) ([]Status, error) {
	unlock, err := makeAndLock(p.Dir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	statuses, needed, err := p.survey()
	if err == nil {
		err = p.CheckReplaceable(statuses, force)
	}
	if err != nil || len(needed.write)+len(needed.remove) == 0 {
		return statuses, err
	}
	return statuses, commit(p.Dir, needed)
}

// CheckReplaceable fails if a person's work is in the way: a Foreign case, or without force an Edited one.
func (p Planned) CheckReplaceable(statuses []Status, force bool) error {
	var refusals []string
	if names := namesIn(statuses, Foreign); names != "" {
		refusals = append(refusals, fmt.Sprintf("%s: the plan needs the name of a case that it did not make: %s; rename or delete such a case, or rename its entry", p.Dir, names))
	}
	if names := namesIn(statuses, Edited); names != "" && !force {
		refusals = append(refusals, fmt.Sprintf("%s: a planned case was edited by hand: %s; rename such a case to keep it, or replace it with --force", p.Dir, names))
	}
	if len(refusals) == 0 {
		return nil
	}
	return errors.New(strings.Join(refusals, "\n"))
}

func namesIn(statuses []Status, state State) string {
	var names []string
	for _, status := range statuses {
		if status.State == state {
			names = append(names, status.Name)
		}
	}
	return text.ListFew(names, maxNamed)
}

func checkPlannedName(name string) error {
	if CheckName(name) != nil || !strings.HasPrefix(name, PlanFolder+"/") {
		return fmt.Errorf("%.80q cannot name a planned case; give its group or its entry a plainer name", name)
	}
	return nil
}
