package harden

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/mutate"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/proc"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// mutantProgress is a Progress that passes on how many mutants have been tried.
type mutantProgress struct {
	Progress
	tried func(count int)
}

func (p mutantProgress) TryingMutants(tried, _, _ int) { p.tried(tried) }

// tryPrograms tries programs in sh as the mutants of one that prints 1, under a time limit that no test waits for.
func tryPrograms(ctx context.Context, t *testing.T, options harness.Options, bound time.Duration, tried func(int), programs ...string) (Result, error) {
	t.Helper()
	options.Jobs = 1
	h := &hardening{Options: Options{Progress: mutantProgress{tried: tried}}, Problem: harnesstest.Open(t, map[string]string{
		"problems/languages.toml": `sh = {extensions = [".sh"], run = ["sh", "{source}"]}`,
		"problems/p/problem.toml": "time_limit = 600",
		"problems/p/solve.sh":     "echo 1",
		"cases/p/1.in":            "\n",
		"cases/p/1.out":           "1\n",
	}, options)}
	stored, err := h.judgeReference(ctx)
	if err != nil {
		t.Fatal(err)
	}
	var mutants []mutate.Mutant
	for _, program := range programs {
		path := filepath.Join(t.TempDir(), "mutant.sh")
		if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
			t.Fatal(err)
		}
		mutants = append(mutants, mutate.Mutant{File: path, Source: build.Source{Path: path}})
	}
	err = h.tryMutants(ctx, mutants, stored, bound)
	return h.result, err
}

const hangs = "while :; do :; done"

func TestMutantsThatHangDoNotHoldUpTheOthers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopAfterTwo := func(tried int) {
		if tried == 2 {
			cancel()
		}
	}
	result, err := tryPrograms(ctx, t, harness.Options{}, time.Minute, stopAfterTwo, hangs, "echo 2", hangs, "echo 1", hangs)
	if !errors.Is(err, context.Canceled) || result.Rejected != 1 || len(result.Survivors) != 1 || result.Untried != 3 {
		t.Errorf("got %+v and %v, want 1 rejected, 1 survivor and 3 untried", result, err)
	}
}

func TestMutantThatOutlastsTheBoundIsNotCounted(t *testing.T) {
	var warnings []string
	options := harness.Options{Warn: func(warning string) { warnings = append(warnings, warning) }}
	result, err := tryPrograms(t.Context(), t, options, 300*time.Millisecond, func(int) {}, hangs)
	if err != nil || result.Mutants != 0 || result.Untried != 1 {
		t.Errorf("got %+v and %v, want only 1 untried", result, err)
	}
	if got := strings.Join(warnings, "\n"); !strings.Contains(got, "1 of 1 mutants were not judged in 300ms") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestLikeChangesOnALineGetTheirColumns(t *testing.T) {
	got := distinctChanges([]mutate.Mutant{
		{Line: 1, Column: 3, Change: "- to +"}, {Line: 1, Column: 5, Change: "1 to 0"}, {Line: 1, Column: 7, Change: "- to +"}, {Line: 2, Column: 3, Change: "- to +"},
	})
	if want := []string{"- to + (column 3)", "1 to 0", "- to + (column 7)", "- to +"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryLineAndKindComesBeforeTheRest(t *testing.T) {
	mutants := slices.Repeat([]mutate.Mutant{{Line: 1, Kind: mutate.Constant}}, 100)
	mutants = append(mutants, mutate.Mutant{Line: 2, Kind: mutate.Constant}, mutate.Mutant{Line: 1, Kind: mutate.Reset})
	order := fairOrder(mutants)
	if first := order[:4]; !slices.Contains(first, 100) || !slices.Contains(first, 101) {
		t.Errorf("the first mutants are %v, want the lone line 100 and the lone kind 101 among them", first)
	}
	slices.Sort(order)
	if got := len(slices.Compact(order)); got != len(mutants) {
		t.Errorf("%d different mutants are in the order, want %d", got, len(mutants))
	}
}
