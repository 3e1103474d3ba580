// Package plan says which hidden cases a problem's [[plan]] asks for, and makes their inputs.
package plan

import (
	"context"
	"fmt"
	"hash/fnv"
	"path"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// Case is one hidden case of a plan.
type Case struct {
	Name string // such as hidden/small/random-1
	// Input makes the case's input, which is the same every time. It is safe to make several cases at once.
	// The result is nil if the case turns out to be needless, which only a case of the default plan can be.
	Input func(context.Context) ([]byte, error)
}

// Cases lists the cases of p's plan, or of the default one if it has none. No two have the same name.
func Cases(ctx context.Context, p *harness.Problem) ([]ListedCase, error) {
	var all []ListedCase
	byName := map[string]ListedCase{}
	for _, origin := range originsOf(*p) {
		cases, err := origin.list(ctx)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			key := strings.ToLower(c.Name) // some file systems ignore case
			if earlier, taken := byName[key]; taken {
				return nil, origin.errorAt("name", fmt.Errorf("the case %s clashes with %s of an earlier entry; give one of the two entries another name", c.Name, earlier.Name))
			}
			byName[key] = c
		}
		all = append(all, cases...)
	}
	return all, nil
}

// ListedCase is a Case together with the entry that asks for it.
type ListedCase struct {
	Case
	Origin *Origin
	spec   *format.Spec // with the group's section and the entry's where; nil without a format
}

// Batch names the cases whose inputs are made together, as the default ones of a folder are. Any other is its own batch.
func (c ListedCase) Batch() string {
	if c.Origin.Default {
		return path.Dir(c.Name) + "/"
	}
	return c.Name
}

// Make is Input, with the entry's line in an error.
func (c ListedCase) Make(ctx context.Context) ([]byte, error) {
	input, err := c.Input(ctx)
	return input, c.Origin.explain(err)
}

// Validate checks that an input is valid in the case's group, and meets the entry's where.
// It also counts the sub-cases. The count is 0 without a format.
func (c ListedCase) Validate(ctx context.Context, input []byte) (subCases int, err error) {
	tools := inputs.NewTools(c.Origin.problem)
	defer tools.Close()
	subCases, err = tools.ValidateWithin(ctx, inputs.Input{File: c.Name, Data: casefile.Bytes(input), Case: c.Name, Hidden: true}, c.spec)
	if inputs.IsInvalid(err) {
		err = c.Origin.explain(fmt.Errorf("this makes an invalid input: %w\n%s", err, c.remedy()))
	}
	return subCases, err
}

func (c ListedCase) remedy() string {
	remedy := "correct the generator, its arguments or the constraints"
	if !c.Origin.problem.Disclosure.Reveal {
		remedy += "; --reveal shows more"
	}
	return remedy
}

// seedOf depends on nothing but a case's name, so that adding an entry changes no other.
func seedOf(name string) uint64 {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return uint64(hash.Sum32() >> 1) // a generator in any language can read it as an int
}
