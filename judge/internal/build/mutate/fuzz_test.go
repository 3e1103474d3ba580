package mutate

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/mutate/tokens"
)

func syntaxes() []*language.Syntax {
	var all []*language.Syntax
	for _, row := range language.Builtin().Rows {
		if row.Base.Syntax != nil {
			all = append(all, row.Base.Syntax())
		}
	}
	return all
}

// checkAnyText reads code as Go and in a Syntax, and checks that every edit starts and ends at the edge of a token.
// So none is inside a comment or a literal.
func checkAnyText(t rapid.TB, code string, syntax *language.Syntax) {
	data := []byte(code + "\n")
	isEdge, end := map[int]bool{}, 0
	read := tokens.Read(data, syntax)
	for i, token := range read.Tokens {
		if token.Start < end || token.End > len(data) || read.At(token.Partner).Partner != i && !token.InAngles {
			t.Fatalf("token %d is out of place: %+v", i, token)
		}
		isEdge[token.Start], isEdge[token.End], end = true, true, token.End
	}
	f := newFile("a", data)
	f.isOwn = true
	readTokens(f, syntax)
	checkEdits(t, f, func(at int) bool { return isEdge[at] })

	f = newFile("a.go", data)
	f.isOwn = true
	if readGoPackage(new(golang.Source).NewChecker(), "main", []*file{f}) == nil {
		checkEdits(t, f, func(at int) bool { return 0 <= at && at <= len(data) })
	}
}

func checkEdits(t rapid.TB, f *file, mayEdit func(at int) bool) {
	dropUnused([]*file{f})
	for _, m := range f.mistakes {
		end := 0
		for _, e := range slices.SortedStableFunc(slices.Values(m.edits), func(a, b edit) int { return cmp.Compare(a.start, b.start) }) {
			if e.start < end || e.end < e.start || !mayEdit(e.start) || !mayEdit(e.end) {
				t.Fatalf("%q has the bad edit %+v", m.change, e)
			}
			end = e.end
		}
		if m.at < 0 || m.at >= len(f.data) || strings.Contains(m.change, "\n") {
			t.Fatalf("%q at %d cannot be reported", m.change, m.at)
		}
	}
}

func pieces() []string {
	return append(strings.Fields(`( ) [ ] { } < > >> ; , : = += * % %= && || .. . " ' /* // #define #if if else for while long abs min 1 1LL - +
		solve main() x x x[x] (x) () {} typedef using class struct impl def fn const let return range new vector<x> << x=0;
		? try array<x, .filter max(x,1) x,x=0,0 +x)%x`), "", "\n", "\n  ")
}

func TestDamagedSolutions(t *testing.T) {
	all, syntaxes := solutions(t), syntaxes()
	rapid.Check(t, func(t *rapid.T) {
		code := string(all[rapid.IntRange(0, len(all)-1).Draw(t, "solution")].program().Data)
		for range rapid.IntRange(1, 12).Draw(t, "edits") {
			start := rapid.IntRange(0, len(code)).Draw(t, "start")
			end := min(len(code), start+rapid.IntRange(0, 12).Draw(t, "length"))
			code = code[:start] + rapid.SampledFrom(pieces()).Draw(t, "piece") + code[end:]
		}
		checkAnyText(t, code, syntaxes[rapid.IntRange(0, len(syntaxes)-1).Draw(t, "syntax")])
	})
}

func TestJumbledTokens(t *testing.T) {
	syntaxes := syntaxes()
	rapid.Check(t, func(t *rapid.T) {
		code := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces()), 0, 30).Draw(t, "pieces"), " ")
		checkAnyText(t, code, syntaxes[rapid.IntRange(0, len(syntaxes)-1).Draw(t, "syntax")])
	})
}

func FuzzReaders(f *testing.F) {
	syntaxes := syntaxes()
	for _, s := range solutions(f) {
		for i := range syntaxes {
			f.Add(string(s.program().Data), uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, code string, which uint8) {
		checkAnyText(t, code, syntaxes[int(which)%len(syntaxes)])
	})
}
