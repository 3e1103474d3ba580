package draft

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/layout"
)

func TestMain(m *testing.M) {
	// The property tests are seeded, so that they are the same on every run.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// An example is a file in testdata: a sample, perhaps a statement, and the draft and doubts that they give.
type example struct {
	name          string
	sources       Sources
	draft, doubts string
}

func examples(t testing.TB) []example {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	var examples []example
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := map[string][]byte{}
		for _, file := range archive.Files {
			files[file.Name] = file.Data
		}
		sources := Sources{Cases: []layout.Case{{Input: files["input"], Answer: files["answer"]}}, Statement: files["statement"]}
		examples = append(examples, example{filepath.Base(path), sources, string(files["draft"]), string(files["doubts"])})
	}
	return examples
}

func TestExamples(t *testing.T) {
	for _, e := range examples(t) {
		t.Run(e.name, func(t *testing.T) {
			d, err := New(e.sources)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(e.draft+e.doubts, d.Text+strings.Join(append(d.Doubts, ""), "\n")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestSaysWhyThereIsNoDraft(t *testing.T) {
	for want, cases := range map[string][]layout.Case{
		"there is no case":     nil,
		layout.ErrNone.Error(): {{Input: []byte("1 2\n")}, {Input: []byte("1\n1\nx y\n")}},
	} {
		if _, err := New(Sources{Cases: cases}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

// checkPromise fails unless a draft parses without a warning, accepts its cases and can be generated from.
func checkPromise(t rapid.TB, d *Draft, cases []layout.Case) {
	spec, err := format.Parse("format.txt", []byte(d.Text))
	if err != nil || len(spec.Warnings()) > 0 {
		t.Fatalf("%v in the draft:\n%s", err, d.Text)
	}
	for _, c := range cases {
		if err := spec.Validate("input", c.Input); err != nil {
			t.Fatalf("%v in the draft:\n%s", err, d.Text)
		}
	}
	if err := gen.Check(spec); err != nil {
		t.Fatalf("%v in the draft:\n%s", err, d.Text)
	}
}

// A draft's own inputs are samples of a problem too, so there must be a draft for any of them.
func TestDraftsFromGeneratedSamples(t *testing.T) {
	var generators []*gen.Generator
	for _, e := range examples(t) {
		spec, err := format.Parse(e.name, []byte(e.draft))
		if err != nil {
			t.Fatal(err)
		}
		generator, err := gen.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		generators = append(generators, generator)
	}
	rapid.Check(t, func(t *rapid.T) {
		request := gen.Request{Seed: rapid.Uint64().Draw(t, "seed"), Size: 6, SubCases: 4}
		input, err := rapid.SampledFrom(generators).Draw(t, "format").Generate(request)
		if err != nil {
			t.Fatal(err)
		}
		cases := []layout.Case{{Input: input.Text}}
		d, err := New(Sources{Cases: cases})
		if err != nil {
			t.Fatalf("%v for:\n%s", err, input.Text)
		}
		checkPromise(t, d, cases)
	})
}

func FuzzNew(f *testing.F) {
	for _, e := range examples(f)[:2] {
		f.Add(e.sources.Statement, e.sources.Cases[0].Input)
	}
	f.Fuzz(func(t *testing.T, statement, input []byte) {
		cases := []layout.Case{{Input: input}}
		if d, err := New(Sources{Cases: cases, Statement: statement}); err == nil {
			checkPromise(t, d, cases)
		}
	})
}

// BenchmarkNew compares drafts with and without their statements.
func BenchmarkNew(b *testing.B) {
	all := examples(b)
	for _, withStatement := range []bool{false, true} {
		b.Run(map[bool]string{false: "samples", true: "statement"}[withStatement], func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				sources := all[i%len(all)].sources
				if !withStatement {
					sources.Statement = nil
				}
				if _, err := New(sources); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
