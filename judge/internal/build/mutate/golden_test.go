package mutate

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"cpjudge/judge/internal/build"
)

var update = flag.Bool("update", false, "write the lists of mutants in testdata again")

func TestMutantsOfSolutions(t *testing.T) {
	builder := newBuilder(t)
	for _, s := range solutions(t) {
		t.Run(s.name, func(t *testing.T) {
			var list strings.Builder
			for _, m := range mutantsOf(t, builder, s.write(t)) {
				fmt.Fprintln(&list, strings.TrimSpace(fmt.Sprintf("%d:%d %s: %s | %s", m.Line, m.Column, m.Kind, m.Change, changedLines(s.program().Data, m))))
			}
			if *update {
				s.Files = append(s.Files[:2], txtar.File{Name: "mutants", Data: []byte(list.String())})
				must(t, os.WriteFile(s.path, txtar.Format(s.Archive), 0o644))
			}
			if diff := cmp.Diff(string(s.Files[2].Data), list.String()); diff != "" {
				t.Errorf("mutants (-want +got); if they are right, run the test with -update:\n%s", diff)
			}
		})
	}
}

// A kept variable takes the most code of any mistake, and the most that is particular to a language.
func TestKeptVariableBuildsAndLeaks(t *testing.T) {
	builder := newBuilder(t)
	for _, s := range solutions(t) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			needToolFor(t, s.program().Name)
			mutants := mutantsOf(t, builder, s.write(t))
			at := slices.IndexFunc(mutants, func(m Mutant) bool { return m.Change == "keep total between sub-cases" })
			if at < 0 {
				t.Fatal("no mutant keeps total")
			}
			// Each sub-case adds 3*3 + 4*4 to the total, which is printed first.
			got, err := behaviour(t, builder, mutants[at].Source, []byte("2\n2 9\n3 4\n2 9\n3 4\n"))
			must(t, err)
			if !strings.HasPrefix(got, "25 ") || !strings.Contains(got, "\n50 ") {
				t.Errorf("got %q, want totals of 25 and 50", got)
			}
		})
	}
}

// BenchmarkBuildEveryMutant reports how many mutants do not compile, and how many differ from the original on one input.
func BenchmarkBuildEveryMutant(b *testing.B) {
	for _, s := range solutions(b) {
		b.Run(s.name, func(b *testing.B) {
			needToolFor(b, s.program().Name)
			for b.Loop() {
				builder, path := newBuilder(b), s.write(b)
				want, err := behaviour(b, builder, build.Source{Path: path}, s.input())
				must(b, err)
				mutants := mutantsOf(b, builder, path)
				var broken, different float64
				for _, m := range mutants {
					got, err := behaviour(b, builder, m.Source, s.input())
					if _, isBroken := errors.AsType[*build.CompileError](err); isBroken {
						b.Logf("%d: %s does not compile: %.200s", m.Line, m.Change, err)
						broken++
						continue
					}
					must(b, err)
					if got != want {
						different++
					}
				}
				b.ReportMetric(float64(len(mutants)), "mutants")
				b.ReportMetric(broken, "broken")
				b.ReportMetric(different, "different")
			}
		})
	}
}
