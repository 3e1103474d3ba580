// Package suggest helps with a misspelled name, by writing the part of an error that says "did you mean ...?".
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"cpjudge/judge/internal/base/text"
)

const (
	maxListed = 16
	// maxLength is the longest name that gets a suggestion, since comparing two takes the product of their lengths.
	maxLength = 255
)

// Remedy proposes the known name nearest to name, or lists the known names when none is near.
func Remedy(name string, known []string) string {
	switch best, ok := nearest(name, known); {
	case ok:
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0:
		return "there are none to choose from"
	}
	return "choose from " + text.ListFew(known, maxListed)
}

// nearest returns the known name that takes the fewest edits to reach, ignoring case, if those are few for the length
// of name. A known name that contains name, as "memory_limit" contains "memory", counts as two edits at most.
func nearest(name string, known []string) (best string, ok bool) {
	if len(name) > maxLength {
		return "", false
	}
	name = strings.ToLower(name)
	bestDistance := max(2, len(name)/2) + 1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if len(name) >= 3 && strings.Contains(lower, name) {
			distance = min(distance, 2)
		}
		if distance < min(bestDistance, len(name)) {
			best, bestDistance, ok = candidate, distance, true
		}
	}
	return best, ok
}
