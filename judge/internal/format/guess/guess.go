package guess

import (
	"slices"
	"sort"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

// maxRepairs is how many claims are singled out as the reason why no input can be generated. If that is not enough,
// the next such claim is dropped together with all those that are less likely.
const maxRepairs = 3

// Constraints returns lines for a format.txt, in the order of the input. spec must accept every input. The lines add
// a bound wherever spec lacks one, and an alphabet for each string whose alphabet is "!-~". For the doubted names they
// also add the relations and properties that hold in every input, unless spec states them or chance explains them.
// With the lines, spec still accepts every input, and it can be generated from unless its own constraints prevent that.
func Constraints(spec *format.Spec, inputs [][]byte, doubted []*format.Var) []string {
	p := observe(spec, inputs, doubted)
	claims := withoutConflicts(p.likely(p.withoutStated(p.holding(p.propose()))))
	for repairs := 0; ; repairs++ {
		lines := p.lines(claims)
		if len(claims) == 0 || canGenerate(spec, lines) {
			return lines
		}
		if repairs == 0 && !canGenerate(spec, p.lines(nil)) {
			return p.lines(nil) // the fault is in spec
		}
		culprit := sort.Search(len(claims)-1, func(i int) bool { return !canGenerate(spec, p.lines(claims[:i+1])) })
		if repairs == maxRepairs {
			return p.lines(claims[:culprit])
		}
		claims = slices.Delete(claims, culprit, culprit+1)
	}
}

// lines completes the claims with alphabets, ranges and totals, and writes them all down.
func (p *problem) lines(claims []*claim) []string {
	ranges := p.ranges(claims)
	return tidy(p.withoutImplied(slices.Concat(p.alphabets(), p.bounds(ranges), claims, p.totals(ranges))))
}

func canGenerate(spec *format.Spec, lines []string) bool {
	narrowed, err := spec.Where(strings.Join(lines, "\n"))
	return err == nil && gen.Check(narrowed) == nil
}
