package cbundle

import (
	"slices"
	"strings"
)

const hasInclude = "__has_include"

// A chance says whether a condition holds at the online judge, whose compiler is not known. The order makes
// min and max the operators && and ||.
type chance int

const (
	never chance = iota
	unlikely
	maybe
	likely
	always
)

func (c chance) not() chance { return always - c }

// chanceOfOutsideMacro says whether something other than the program defines a macro.
func chanceOfOutsideMacro(name string) chance {
	// Compilers and online judges define these, although their names are not reserved.
	known := strings.Fields("linux unix i386 WIN32 WIN64 WINNT NDEBUG EVAL CONTEST ATCODER BOJ LUOGU")
	upper := strings.ToUpper(name)
	switch {
	case name == "ONLINE_JUDGE":
		return likely
	case slices.Contains(known, name):
		return maybe
	case strings.Contains(upper, "LOCAL"), strings.Contains(upper, "DEBUG"):
		return unlikely
	case strings.HasPrefix(name, "_"), strings.Contains(upper, "JUDGE"):
		return maybe
	}
	return unlikely
}

// maxConditionTokens bounds the work on one condition. A longer one may hold or not.
const maxConditionTokens = 200

// evaluate gives the chance of the expression of an #if. It knows !, &&, ||, defined, 0 and 1. All else is maybe.
func evaluate(words []string, defined func(macro string) chance) chance {
	n := len(words)
	if n == 0 || n > maxConditionTokens || outsideBrackets(words, "?") >= 0 || outsideBrackets(words, ",") >= 0 {
		return maybe
	}
	if i := outsideBrackets(words, "||", "or"); i >= 0 {
		return max(evaluate(words[:i], defined), evaluate(words[i+1:], defined))
	}
	if i := outsideBrackets(words, "&&", "and"); i >= 0 {
		return min(evaluate(words[:i], defined), evaluate(words[i+1:], defined))
	}
	switch first := words[0]; {
	case !isOperand(words):
		return maybe
	case first == "!" || first == "not":
		return evaluate(words[1:], defined).not()
	case first == "(":
		return evaluate(words[1:n-1], defined)
	case first == "defined" && n > 1:
		return defined(words[n/2]) // the name, with brackets or without
	case first == "0" || first == "false":
		return never
	case first == "1":
		return always
	case first == "true" || first[0] <= '9': // in an older C, true is 0
		return maybe
	}
	return min(defined(words[0]), maybe) // a macro that is defined may still be 0
}

// isOperand reports whether words have no operator between two operands, other than in brackets.
func isOperand(words []string) bool {
	switch n := len(words); {
	case n == 0:
		return false
	case words[0] == "!" || words[0] == "not":
		return isOperand(words[1:])
	case words[0] == "defined":
		return n == 2 || n == 4 && words[1] == "(" && words[3] == ")"
	case words[0] == "(":
		return outsideBrackets(words[1:], ")") == n-2 && n > 2
	}
	return len(words) == 1 && isWordByte(words[0][0])
}

// outsideBrackets returns the index of the first of words that is one of the signs and is in no brackets, or -1.
func outsideBrackets(words []string, signs ...string) int {
	depth := 0
	for i, word := range words {
		switch {
		case depth == 0 && slices.Contains(signs, word):
			return i
		case word == "(":
			depth++
		case word == ")":
			depth--
		}
	}
	return -1
}

// conditionOf returns the expression on which a branch such as #ifndef X depends, as the words of an #if.
func conditionOf(d directive) []string {
	switch d.name {
	case "else":
		return []string{"1"}
	case "ifdef", "elifdef":
		return []string{"defined", d.arg(0)}
	case "ifndef", "elifndef":
		return []string{"!", "defined", d.arg(0)}
	}
	words := make([]string, len(d.args))
	for i, arg := range d.args {
		words[i] = arg.text
	}
	return words
}

// missingMacro returns X if a branch is taken just when X is not defined, and otherwise "".
func missingMacro(d directive) string {
	words := conditionOf(d)
	if len(words) < 3 || words[0] != "!" || words[1] != "defined" || !isOperand(words) {
		return ""
	}
	return words[1+len(words[1:])/2]
}
