package harden

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"cpjudge/judge/internal/judging/answers"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	casePrefix = "harden-"
	// maxPackBytes bounds a file of several finds, so that it costs little more than the largest of them.
	maxPackBytes = 4 << 20
)

// A candidate is a file that may be stored, and the survivors that it should reject.
type candidate struct {
	input     []byte
	group     string
	survivors []*Survivor
}

// saver chooses the files to store. A file is chosen only if it is seen to reject a survivor that no other does.
type saver struct {
	*groupBounds
	solver  *answers.Solver
	taken   casefile.Set // the stored cases and the chosen ones
	entries []casefile.Entry
	unsaved map[*Survivor]string // each that no chosen file rejects, with the group that it should be rejected in
}

// save stores the finds in as few files as it can: all of those, or none.
func (h *hardening) save(ctx context.Context, solver *answers.Solver) error {
	h.Progress.Status("saving")
	s := saver{
		groupBounds: h.newGroupBounds(),
		solver:      solver, taken: casefile.Set{Cases: slices.Clone(h.Cases), Orphans: h.Orphans}, unsaved: map[*Survivor]string{},
	}
	defer s.tools.Close()
	candidates, err := s.candidates(ctx)
	if err != nil {
		return err
	}
	for _, c := range candidates {
		if err := s.consider(ctx, c); err != nil {
			return h.withInput(err, c.input)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s.dropUnsaved()
	if len(s.entries) == 0 {
		return nil
	}
	if err := casefile.Store(h.Stored.CasesDir, s.entries, false); err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	for _, entry := range s.entries {
		h.result.Saved = append(h.result.Saved, entry.Name)
	}
	slices.SortFunc(h.result.Saved, casefile.CompareNatural)
	return nil
}

// candidates lists the files to consider, in order. The packs come first. Then comes each find alone, for a survivor
// that fails only when its sub-case is the first, the last or the only one. Last, each find comes in the group that
// it was made for, in case the checker is more lenient in a narrower one.
func (s *saver) candidates(ctx context.Context) ([]candidate, error) {
	var packs, alone, asDrawn []candidate
	for _, find := range slices.Backward(s.result.Finds) { // a late find is a rare one, and often rejects the earlier survivors too
		narrowest, err := s.narrowest(ctx, find)
		if err != nil {
			return nil, err
		}
		drawn := casefile.GroupOf(find.drawnAs)
		asDrawn = append(asDrawn, candidate{find.Input, drawn, find.Survivors})
		for _, survivor := range find.Survivors {
			s.unsaved[survivor] = cmp.Or(casefile.GroupOf(survivor.Case), narrowest)
		}
		for _, group := range slices.Compact([]string{narrowest, drawn}) {
			c := candidate{find.Input, group, slices.DeleteFunc(slices.Clone(find.Survivors), func(v *Survivor) bool { return s.unsaved[v] != group })}
			if len(c.survivors) == 0 {
				continue
			}
			alone = append(alone, c)
			packs, err = s.pack(ctx, packs, c)
			if err != nil {
				return nil, err
			}
		}
	}
	return slices.Concat(packs, alone, asDrawn), nil
}

// pack adds the sub-cases of c to the first pack of its group that stays valid, or else starts a new pack.
func (s *saver) pack(ctx context.Context, packs []candidate, c candidate) ([]candidate, error) {
	if s.Format == nil || !s.Format.HasSubCases() {
		return append(packs, c), nil
	}
	for i, pack := range packs {
		if pack.group != c.group || len(pack.input)+len(c.input) > maxPackBytes {
			continue
		}
		first, err1 := s.Format.Split("", c.input)
		rest, err2 := s.Format.Split("", pack.input)
		if err := cmp.Or(err1, err2); err != nil {
			return nil, err
		}
		joined := s.Format.Join(append(first, rest...))
		fits, err := s.fits(ctx, casefile.Bytes(joined), c.group)
		if fits || err != nil {
			packs[i].input, packs[i].survivors = joined, slices.Concat(pack.survivors, c.survivors)
			return packs, err
		}
	}
	return append(packs, c), nil
}

// consider chooses a candidate if it rejects a survivor that is still unsaved.
func (s *saver) consider(ctx context.Context, c candidate) error {
	var own, others []*Survivor
	for _, survivor := range s.result.Survivors {
		switch group, unsaved := s.unsaved[survivor]; {
		case unsaved && slices.Contains(c.survivors, survivor):
			own = append(own, survivor)
		case unsaved && group == c.group && survivor.Verdict != verdict.TLE: // a chance TLE may be right at the limit
			others = append(others, survivor)
		}
	}
	if len(own) == 0 {
		return nil
	}
	name := s.taken.FreeName(path.Join(casefile.PlanFolder, c.group, casePrefix))
	entry := casefile.Entry{Name: name, Input: casefile.Bytes(c.input)}
	answer, err := s.solver.Solve(ctx, answers.Question{Case: name, Input: entry.Input, Origin: "the input for " + name})
	if err != nil {
		return err
	}
	if !answers.Needless(s.Problem) {
		entry.Answer = answer
	}
	test := runner.Test{Case: name, Input: entry.Input, Answer: entry.Answer}
	if s.strikeRejected(ctx, test, own) {
		s.strikeRejected(ctx, test, others)
		s.entries, s.taken.Cases = append(s.entries, entry), append(s.taken.Cases, casefile.Case{Name: name})
	}
	return nil
}

// strikeRejected strikes from the unsaved survivors those that a test rejects, and reports whether there were any.
func (s *saver) strikeRejected(ctx context.Context, test runner.Test, survivors []*Survivor) bool {
	rejected := make([]bool, len(survivors))
	s.Harness.Runner.Each(len(survivors), func(i int) {
		worker := s.Harness.Runner.NewWorker(*survivors[i].Job)
		defer worker.Close()
		rejected[i] = search.FailsEveryTime(ctx, worker, test)
	})
	for i, survivor := range survivors {
		if rejected[i] {
			delete(s.unsaved, survivor)
		}
	}
	return slices.Contains(rejected, true)
}

// dropUnsaved takes back the catches that did not hold even on the very input that was found.
func (s *saver) dropUnsaved() {
	for survivor := range s.unsaved {
		survivor.Verdict, survivor.Doubt = "", search.Flaky
	}
	finds := s.result.Finds
	for i := range finds {
		finds[i].Survivors = slices.DeleteFunc(finds[i].Survivors, func(survivor *Survivor) bool { return !survivor.Caught() })
	}
	s.result.Finds = slices.DeleteFunc(finds, func(find Find) bool { return len(find.Survivors) == 0 })
}
