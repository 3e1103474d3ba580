package gen_test

import (
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

func TestNeighboursOfStringsHaveLikenesses(t *testing.T) {
	spec, err := format.Parse("format.txt", []byte("S R\n---\nchars(S, \"a-z\"); chars(R, \"a-z\"); len(S), len(R) <= 9"))
	if err != nil {
		t.Fatal(err)
	}
	g, err := gen.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, piece := range g.Neighbours([]gen.Piece{{Text: []byte("abcde vwxyz\n")}}, 1000, 0, 1) {
		found = append(found, strings.TrimSpace(string(piece.Text)))
	}
	for _, want := range []string{"abcba vwxyz", "abcde abcde", "abcde cdeab"} {
		if !slices.Contains(found, want) {
			t.Errorf("%q is not a neighbour", want)
		}
	}
}
