package kattis

import (
	"errors"
	"strconv"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/check"
)

// useDefaultValidator sets the built-in check to act as the format's default output validator does.
// Where the cases have different flags, it takes the strictest.
func (r *reader) useDefaultValidator(cases []testCase) {
	r.Check = r.defaultRules(r.argsOf(cases[0]))
	for _, c := range cases[1:] {
		r.Check = strictest(r.Check, r.defaultRules(r.argsOf(c)))
	}
	if others := withOtherArgs(cases, cases[0]); others != nil {
		r.Note("the package has other validator flags for %s than for %s; the strictest hold for all, so a right output may get WA", text.ListFew(others, pack.MaxListed), cases[0].stem)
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
