package plan

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// noEntry is the index of the Origin that stands in for a missing plan.
const noEntry = -1

// Origin is what asks for some cases: an entry of the plan, or the lack of any. It words what goes wrong with them.
type Origin struct {
	workspace.PlanEntry
	index   int // in the problem's plan
	problem *harness.Problem
}

func originsOf(p harness.Problem) []*Origin {
	// The hidden cases may be those of an earlier plan or format, so neither an input nor a warning may depend on them.
	p.Cases = slices.DeleteFunc(slices.Clone(p.Cases), func(c casefile.Case) bool { return c.Hidden })
	if len(p.Stored.Plan) == 0 {
		return []*Origin{{workspace.PlanEntry{Default: true}, noEntry, &p}}
	}
	origins := make([]*Origin, len(p.Stored.Plan))
	for i, entry := range p.Stored.Plan {
		own := p
		own.WhereSource = p.Stored.PlanPlace(i, "where")
		origins[i] = &Origin{entry, i, &own}
	}
	return origins
}

// Warn tells the user something about the entry, after its line.
func (o *Origin) Warn(format string, args ...any) {
	o.problem.Harness.Warn(o.errorAt("name", fmt.Errorf(format, args...)).Error())
}

func (o *Origin) list(ctx context.Context) ([]ListedCase, error) {
	if err := o.checkCanMake(); err != nil {
		return nil, err
	}
	if o.index == noEntry {
		o.warnOfMissingBounds()
	} else {
		o.warnOfFolder()
	}
	if _, err := o.specIn(""); err != nil { // before any work, and with no other line in front of its own
		return nil, err
	}
	cases, err := o.cases(ctx)
	if err != nil {
		return nil, o.explain(err)
	}
	listed := make([]ListedCase, len(cases))
	specs := map[string]*format.Spec{} // by group
	for i, c := range cases {
		group := casefile.GroupOf(c.Name)
		if specs[group] == nil {
			specs[group], err = o.specIn(group)
			if err != nil {
				return nil, err
			}
			o.problem.Harness.WarnAbout(specs[group])
		}
		listed[i] = ListedCase{c, o, specs[group]}
	}
	return listed, nil
}

func (o *Origin) cases(ctx context.Context) ([]Case, error) {
	p := o.problem
	switch {
	case o.index == noEntry:
		return defaultPlan(ctx, p)
	case o.Default:
		return defaultCases(ctx, p, path.Join(casefile.PlanFolder, o.Name), o.Where)
	case o.Run != nil:
		return runCases(ctx, p, o.PlanEntry, p.Own.Planned[o.index])
	}
	return drawnCases(ctx, p, o.PlanEntry)
}

// specIn returns the format with a group's section and the entry's where, or nil if the problem has no format.
func (o *Origin) specIn(group string) (*format.Spec, error) {
	switch p := o.problem; {
	case p.Format == nil:
		return nil, nil
	case o.Where == "":
		return p.Format.Group(group), nil
	default:
		return p.Format.Group(group).WhereFrom(p.WhereSource, o.Where)
	}
}

// checkCanMake fails if the entry needs a format that is missing. A draft will not do, since it is only a guess.
func (o *Origin) checkCanMake() error {
	p := o.problem
	missing := fmt.Sprintf("%s; %s, for you to check", p.Stored.Path(workspace.FormatFile), p.Stored.HowToGetFormat())
	switch {
	case p.Format != nil:
	case o.Where != "":
		return o.errorAt("where", errors.New("where needs "+missing))
	case o.Max:
		return o.errorAt("max", errors.New("max needs "+missing))
	case o.Run == nil && p.NeedsDraft():
		return o.errorAt("name", errors.New("making inputs needs a generator or "+missing))
	}
	return nil
}

// warnOfMissingBounds warns if several groups get the full bounds. One is usual, but the others are likely subtasks,
// whose points a solution that is right for them would then lose.
func (o *Origin) warnOfMissingBounds() {
	const maxNamed = 4
	if groups := o.problem.GroupsWithoutBounds(); len(groups) > 1 {
		o.Warn("the groups %s all get cases with the full bounds; give each narrower one a section in %s, such as [%s], and run this again",
			text.ListFew(groups, maxNamed), workspace.FormatFile, groups[0])
	}
}

// warnOfFolder warns if the entry's cases would go to a folder that is probably not the one meant.
func (o *Origin) warnOfFolder() {
	folder, rest, nested := strings.Cut(o.Name, "/")
	declared := inputs.DeclaredGroups(o.problem)
	switch {
	case !nested && !o.Default:
		if slices.Contains(declared, o.Name) {
			o.Warn("only a folder gives a case its group, so these cases are not in %s; did you mean name = %q?", o.Name, o.Name+"/random")
		}
	case slices.Contains(declared, folder):
	case nested && casefile.IsHiddenFolder(folder):
		o.Warn("a name is already under %s/, so these cases go to %[1]s/%s; did you mean name = %q?", casefile.PlanFolder, o.Name, rest)
	case len(declared) > 0:
		o.Warn("the group %s is in neither [groups] nor %s; %s", folder, workspace.FormatFile, suggest.Remedy(folder, declared))
	}
}

// explain puts the entry's line in front of an error, which may be nil.
func (o *Origin) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case o.Run != nil:
		return o.errorAt("run", err)
	}
	return o.errorAt("name", err)
}

func (o *Origin) errorAt(key string, err error) error {
	if o.index == noEntry {
		return fmt.Errorf("the default plan of %s: %w", o.problem.Name, err)
	}
	return fmt.Errorf("%s: %w", o.problem.Stored.PlanPlace(o.index, key), err)
}
