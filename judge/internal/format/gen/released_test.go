package gen_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"cpjudge/judge/internal/format/gen"
)

// The tests in this file hold the generator to the bytes that the released judge gives for a seed. Users note
// down a seed in order to get the same input again, so those bytes are a promise.
//
// NEVER regenerate or edit a digest in testdata/released-*.txt. There is no -update flag, on purpose. If one of
// these tests fails, the change to the generator is wrong, even if every input is still valid.

// eachReleased calls check with the digest and the rest of each line of a file, and fails unless the file has
// exactly the given number of lines.
func eachReleased(t *testing.T, file string, lines int, check func(digest, subject string)) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			digest, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
			check(digest, subject)
			checked++
		}
	}
	if checked != lines {
		t.Errorf("%s has %d digests, want %d", file, checked, lines)
	}
}

func wantReleased(t *testing.T, subject, want string, sum []byte) {
	t.Helper()
	if got := fmt.Sprintf("%x", sum[:8]); got != want {
		t.Errorf("a seed no longer gives the released bytes; fix the generator, not the digest\ngot %s, want %s: %s",
			got, want, subject)
	}
}

// digestOf hashes everything that the generator returns for the requests, errors included.
func (f loadedFormat) digestOf(requests []gen.Request) []byte {
	hash := sha256.New()
	for _, req := range requests {
		input, err := f.Generate(req)
		hash.Write(input.Text)
		fmt.Fprintln(hash, input.SubCases, input.Largest, input.LargestBytes, err)
	}
	return hash.Sum(nil)
}

// releasedRequests lists the requests behind each digest. They are as fixed as the digests are.
func releasedRequests() []gen.Request {
	var all []gen.Request
	for seed := range uint64(32) {
		all = append(all, gen.Request{Seed: seed})
	}
	for seed := range uint64(8) {
		all = append(all,
			gen.Request{Seed: seed, Size: 1, Magnitude: 1, SubCases: 5},
			gen.Request{Seed: seed, Size: 4, Magnitude: 2, SubCases: 40},
			gen.Request{Seed: seed, Size: 60},
			gen.Request{Seed: seed, Magnitude: 1000},
			gen.Request{Seed: seed, SubCases: 1},
			gen.Request{Seed: seed, Max: true, Size: 20, SubCases: 3},
			gen.Request{Seed: seed, Max: true},
		)
	}
	return append(all, gen.Request{Seed: 1<<64 - 1}, gen.Request{Seed: 1 << 32, Size: 3, SubCases: gen.Pack})
}

func shapesByName(t *testing.T) map[string]loadedFormat {
	t.Helper()
	byName := map[string]loadedFormat{}
	for _, f := range shapes(t) {
		byName[f.name] = f
	}
	return byName
}

func TestReleasedBytesOfSeed7(t *testing.T) {
	byName := shapesByName(t)
	eachReleased(t, "released-seed7.txt", 23, func(digest, name string) {
		hash := sha256.New()
		for _, req := range requests(7) {
			hash.Write(byName[name].valid(t, req).Text)
		}
		wantReleased(t, name, digest, hash.Sum(nil))
	})
}

func TestReleasedBytesOfShapes(t *testing.T) {
	byName := shapesByName(t)
	eachReleased(t, "released-shapes.txt", 23, func(digest, name string) {
		wantReleased(t, name, digest, byName[name].digestOf(releasedRequests()))
	})
}

// Most of these formats have tight constraints, so they pin what the generator does after a failed try.
func TestReleasedBytesOfTightFormats(t *testing.T) {
	eachReleased(t, "released-tight.txt", 48, func(digest, src string) {
		wantReleased(t, src, digest, load(t, src).digestOf(releasedRequests()))
	})
}

// These formats fill the byte budget, past which the generator makes smaller sub-cases or stops.
func TestReleasedBytesOfLargeFiles(t *testing.T) {
	eachReleased(t, "released-large.txt", 2, func(digest, src string) {
		requests := []gen.Request{{Seed: 1, Size: 1e5, SubCases: gen.Pack}, {Seed: 2, Max: true}}
		wantReleased(t, src, digest, load(t, src).digestOf(requests))
	})
}
