package mutate

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/mutate/tokens"
)

func (r *tokenReader) readCall(i int) {
	name := r.At(i).Text
	opposite, hasOpposite := oppositeFunction(name)
	switch {
	case hasOpposite && r.At(i+1).Partner > i+1:
		r.readOpposite(i, opposite)
	case name == "filter" && r.At(i-1).Is(".") && r.At(i+1).Is("("):
		call := span{r.At(i - 1).Start, r.At(r.At(i + 1).Partner).End}
		r.add(Condition, r.At(i).Start, "drop "+r.brief(call), edit{call, ""})
	case isAbs(name) && r.At(i-1).Is(".") && r.At(i+2).Is(")"):
		r.add(Condition, r.At(i).Start, "drop "+name, edit{span{r.At(i - 1).Start, r.At(i + 2).End}, ""})
	case isAbs(name) && r.At(i+1).Is("("):
		r.add(Condition, r.At(i).Start, "drop "+name, edit{span{r.startOfName(i), r.At(i).End}, ""})
	}
}

// startOfName returns the offset at which a name like Math.abs starts, given the index of its last word.
func (r *tokenReader) startOfName(i int) int {
	for r.At(i-1).Is(".", "::") && r.At(i-2).IsName() {
		i -= 2
	}
	return r.At(i).Start
}

// readOpposite reads a call of min, max or the like, whose name is at i.
func (r *tokenReader) readOpposite(i int, opposite swap) {
	var arguments []span
	closer := r.At(i + 1).Partner
	for _, argument := range r.Split(tokens.Range{From: i + 2, To: closer}) {
		arguments = append(arguments, r.spanOf(argument))
	}
	call, change := span{r.startOfName(i), r.At(closer).End}, opposite.from+" to "+opposite.to
	isOfTwo := len(arguments) == 2 && r.At(i+1).Is("(") && slices.Contains([]string{"min", "max"}, strings.ToLower(opposite.from))
	switch isQualified := r.At(i-1).Is(".", "::"); {
	case !isQualified && !r.isDefined[opposite.from]:
		r.add(opposite.kind, r.At(i).Start, change, edit{r.spanAt(i), r.spell(opposite.to)})
	case isQualified || r.isDefined[opposite.to]:
		r.add(opposite.kind, r.At(i).Start, change, edit{r.spanAt(i), opposite.to})
	case isOfTwo: // the program has only the one, but min(a, b) is -max(-a, -b)
		r.add(opposite.kind, r.At(i).Start, change, edit{call, fmt.Sprintf("(-%s(-(%s), -(%s)))", opposite.from, r.text(arguments[0]), r.text(arguments[1]))})
	}
	if isOfTwo {
		r.clamp(call, arguments)
	}
}
