package prose

import (
	"regexp"
	"slices"
	"strings"
)

// Power is a number that was read as a power: 105 as 10^5.
type Power struct{ Written, Read string }

// A powerRestorer raises the exponents that copying from a browser has lowered.
type powerRestorer struct {
	number, bound *regexp.Regexp
	hasPowers     bool // the statement has an exponent or TeX, so it is no copy that has lost them
}

func newPowerRestorer(paragraphs []paragraph) powerRestorer {
	exponent := regexp.MustCompile(`\d ?\^|[⁰¹²³⁴-⁹]|\de\d|\\leq?\b`)
	return powerRestorer{
		number: regexp.MustCompile(`(?:([·⋅×*]|\\cdot|<) ?)?(\d+(?:(?:[.,]|\\,| )\d{3}\b|\.\d+)*)`),
		// No honest bound is 105 or 1018, and hardly any is 230 or 263.
		bound:     regexp.MustCompile(`^(10)([2-9]|1[0-8])$|^(2)(29|3[0-2]|6[0-3])$`),
		hasPowers: slices.ContainsFunc(paragraphs, func(p paragraph) bool { return exponent.MatchString(p.text) }),
	}
}

// restore rewrites the numbers of a sentence that must be powers.
func (p powerRestorer) restore(s Sentence) Sentence {
	s.Text = p.number.ReplaceAllStringFunc(s.Text, func(match string) string {
		groups := p.number.FindStringSubmatch(match)
		sign, number := groups[1], groups[2]
		isFactor := sign != "" && sign != "<"
		var power string
		switch {
		case p.hasPowers && !isFactor:
			return match
		case p.bound.MatchString(number):
			power = p.bound.ReplaceAllString(number, "$1$3^$2$4")
		case sign == "<" && len(number) == 3 && "210" <= number && number <= "263" && number != "256" && number != "250":
			power = "2^" + number[1:] // a strict bound is nearly always a power of two
		default:
			return match
		}
		s.Powers = append(s.Powers, Power{number, power})
		return strings.TrimSuffix(match, number) + power
	})
	return s
}
