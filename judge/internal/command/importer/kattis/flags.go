package kattis

import (
	"errors"
	"slices"
	"strconv"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/check"
)

// decidingCases returns the cases whose output validator arguments will hold for the whole problem. These are the
// secret cases, if there are any, because packages often leave the arguments out for the samples.
func (r *reader) decidingCases() []testCase {
	cases := r.secret.allCases()
	if len(cases) == 0 {
		return r.sample.allCases()
	}
	if others := withOtherArgs(r.sample.allCases(), cases[0]); others != nil {
		r.Note("the samples are checked as the secret cases are, though the package has other validator arguments for %s", pack.ListFew(others))
	}
	return cases
}

// withOtherArgs names the cases whose output validator arguments differ from those of the case than.
func withOtherArgs(cases []testCase, than testCase) (stems []string) {
	for _, c := range cases {
		if !slices.Equal(c.OutputArgs, than.OutputArgs) {
			stems = append(stems, c.stem)
		}
	}
	return stems
}

func (r *reader) argsOf(c testCase) words { return slices.Concat(r.meta.ValidatorFlags, c.OutputArgs) }

// useDefaultValidator sets the built-in check to act as the format's default output validator does.
// Where the cases have different flags, it takes the strictest.
func (r *reader) useDefaultValidator(cases []testCase) {
	r.Check = r.defaultRules(r.argsOf(cases[0]))
	for _, c := range cases[1:] {
		r.Check = strictest(r.Check, r.defaultRules(r.argsOf(c)))
	}
	if others := withOtherArgs(cases, cases[0]); others != nil {
		r.Note("the package has other validator flags for %s than for %s; the strictest hold for all, so a right output may get WA", pack.ListFew(others), cases[0].stem)
	}
}

// strictest returns rules that accept an output only if both a and b accept it.
func strictest(a, b check.Rules) check.Rules {
	least := func(x, y *float64) *float64 {
		if x == nil || y == nil {
			return nil
		}
		return new(min(*x, *y))
	}
	if b.Mode == check.Exact {
		a.Mode = check.Exact
	}
	a.IgnoreCase = a.IgnoreCase && b.IgnoreCase
	a.AbsTolerance, a.RelTolerance = least(a.AbsTolerance, b.AbsTolerance), least(a.RelTolerance, b.RelTolerance)
	return a
}

// defaultRules translates the flags of the default output validator, such as "float_tolerance 1e-6".
func (r *reader) defaultRules(flags []string) check.Rules {
	rules := check.Rules{Mode: check.Tokens, IgnoreCase: true}
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case "case_sensitive":
			rules.IgnoreCase = false
		case "space_change_sensitive":
			rules.Mode = check.Exact
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			tolerance, err := leadingTolerance(flags[i:])
			if err != nil {
				r.Refuse("the output validator's flag %s %w", flag, err)
			}
			if flag != "float_relative_tolerance" {
				rules.AbsTolerance = tolerance
			}
			if flag != "float_absolute_tolerance" {
				rules.RelTolerance = tolerance
			}
		default:
			r.Refuse("the default output validator has no flag %q; correct it in problem.yaml or the YAML files in data/", flag)
		}
	}
	return rules
}

func leadingTolerance(flags []string) (*float64, error) {
	if len(flags) > 0 {
		if number, err := strconv.ParseFloat(flags[0], 64); err == nil {
			return workspace.Tolerance(number)
		}
	}
	return nil, errors.New("needs a number after it, such as 1e-6")
}
