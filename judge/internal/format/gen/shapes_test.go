package gen_test

import (
	"bytes"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

// loadedFormat is a format together with its generator.
type loadedFormat struct {
	name, source string
	*format.Spec
	*gen.Generator
}

func load(tb testing.TB, src string) loadedFormat {
	tb.Helper()
	s, err := format.Parse("format.txt", []byte(src))
	if err != nil {
		tb.Fatal(err)
	}
	g, err := gen.New(s)
	if err != nil {
		tb.Fatal(err)
	}
	return loadedFormat{source: src, Spec: s, Generator: g}
}

// valid generates an input and checks it.
func (f loadedFormat) valid(tb testing.TB, req gen.Request) gen.Input {
	tb.Helper()
	input, err := f.Generate(req)
	if err == nil {
		err = f.Validate("generated", input.Text)
	}
	if err != nil {
		tb.Fatalf("%+v: %v\n%.300s", req, err, input.Text)
	}
	return input
}

// shapes loads the example formats from the test data of package format: one for each common kind of input.
func shapes(tb testing.TB) []loadedFormat {
	tb.Helper()
	paths, err := filepath.Glob("../testdata/shapes/*.txtar")
	if err != nil || len(paths) < 15 {
		tb.Fatalf("found %d shapes: %v", len(paths), err)
	}
	var formats []loadedFormat
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		f := load(tb, string(archive.Files[0].Data))
		f.name = strings.TrimSuffix(filepath.Base(path), ".txtar")
		formats = append(formats, f)
	}
	return formats
}

// requests lists one request of each kind. The digests in testdata/released-seed7.txt depend on this list.
func requests(seed uint64) []gen.Request {
	return []gen.Request{
		{Seed: seed},
		{Seed: seed, Size: 1, Magnitude: 1, SubCases: 5},
		{Seed: seed, Size: 4, Magnitude: 2, SubCases: 40},
		{Seed: seed, Size: 3, SubCases: 1},
		{Seed: seed, Size: 60, Magnitude: 1000, SubCases: 3},
		{Seed: seed, Max: true, SubCases: 50},
	}
}

func TestShapesGenerateValidInputs(t *testing.T) {
	for _, f := range shapes(t) {
		t.Run(f.name, func(t *testing.T) {
			for seed := range uint64(12) {
				for _, req := range requests(seed) {
					input := f.valid(t, req)
					subcases, err := f.Split("generated", input.Text)
					if err != nil || len(subcases) != input.SubCases || req.SubCases > 0 && input.SubCases > req.SubCases {
						t.Fatalf("%+v: claims %d sub-cases and has %d: %v", req, input.SubCases, len(subcases), err)
					}
				}
			}
		})
	}
}

func TestShapesReachEveryBound(t *testing.T) {
	for _, f := range shapes(t) {
		reach := f.NewReach()
		if len(reach.Missed()) == 0 {
			t.Errorf("%s: has no bound to reach", f.name)
		}
		for seed := uint64(0); seed < 40 && len(reach.Missed()) > 0; seed++ {
			for _, maximal := range []bool{false, true} {
				if err := reach.Observe(bytes.NewReader(f.valid(t, gen.Request{Seed: seed, Max: maximal}).Text)); err != nil {
					t.Fatal(err)
				}
			}
		}
		if missed := reach.Missed(); len(missed) > 0 {
			t.Errorf("%s: %q", f.name, missed)
		}
	}
}

func TestShapesShrinkThroughValidInputs(t *testing.T) {
	for _, f := range shapes(t) {
		t.Run(f.name, func(t *testing.T) {
			for seed := range uint64(4) {
				input := f.valid(t, gen.Request{Seed: seed, Size: 30}).Text
				f.shrink(t, input, func(candidate []byte) bool { return crc32.ChecksumIEEE(candidate)%4 == 0 })
				if small, _ := f.shrink(t, input, func([]byte) bool { return true }); len(bytes.Fields(small)) > 9 {
					t.Errorf("though everything fails, it stopped at\n%s", small)
				}
			}
		})
	}
}

func TestExamplesInTheManualGenerate(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/format.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := 0
	for i, block := range strings.Split(string(manual), "```") {
		if i%2 == 1 && strings.Contains(block, "\n---\n") {
			load(t, block).valid(t, gen.Request{})
			examples++
		}
	}
	if examples == 0 {
		t.Error("found no examples")
	}
}
