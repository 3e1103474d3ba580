package gen_test

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/shrink"
)

// The formats of three problems: an officer chases a thief over a grid, two players play for coins,
// and cells of a maze with two rows are blocked and unblocked.
const (
	chaseFormat = `T cases; N M; X Y; A B; ---
		1 <= T <= 1e5; 3 <= N, M <= 1e5; 1 <= X, A <= N; 1 <= Y, B <= M
		(X, Y) != (A, B); (X, Y), (A, B) != (N, M)`
	coinsFormat = "T cases; N M X Y; ---; 1 <= T <= 1000; 2 <= N, M <= 1e6; 1 <= X, Y <= 1e9"
	mazeFormat  = `T cases; N Q; Q lines: X Y; ---
		1 <= T <= 1e4; 2 <= N <= 1e5; 1 <= Q <= 1e5; 1 <= X <= 2; 1 <= Y <= N
		total(N), total(Q) <= 2e5; output Q lines`
)

// shrink runs shrink.Minimize and counts its calls of fails. It checks that every candidate is valid and new,
// and that the result is the last candidate that failed.
func (f loadedFormat) shrink(t *testing.T, input []byte, fails func([]byte) bool) (small []byte, calls int) {
	t.Helper()
	seen, last := map[string]bool{string(input): true}, input
	small = shrink.Minimize(t.Context(), f.Spec, input, func(candidate []byte) bool {
		if err := f.Validate("candidate", candidate); err != nil || seen[string(candidate)] {
			t.Fatalf("a repeated or invalid candidate: %v\n%.300s", err, candidate)
		}
		seen[string(candidate)] = true
		if !fails(candidate) {
			return false
		}
		last = candidate
		return true
	})
	if !bytes.Equal(small, last) {
		t.Fatalf("got\n%.300s\nbut the last to fail was\n%.300s", small, last)
	}
	return small, len(seen) - 1
}

func numbers(input []byte) []int {
	var all []int
	for word := range bytes.FieldsSeq(input) {
		n, _ := strconv.Atoi(string(word))
		all = append(all, n)
	}
	return all
}

// anySubCase returns a predicate that is true if wrong holds for any sub-case. Each sub-case is width numbers.
func anySubCase(width int, wrong func(v []int) bool) func([]byte) bool {
	return func(input []byte) bool {
		return slices.ContainsFunc(slices.Collect(slices.Chunk(numbers(input)[1:], width)), wrong)
	}
}

// chaseDistances gives the steps to the far corner for the thief, for the officer, who may move diagonally,
// and for an officer who may not.
func chaseDistances(v []int) (thief, officer, straight int) {
	n, m, x, y, a, b := v[0], v[1], v[2], v[3], v[4], v[5]
	return n + m - x - y, max(n-a, m-b), n + m - a - b
}

// mazeAnswers says after each query whether the maze can be crossed. It can make two mistakes on purpose:
// forgetsEnds ignores a blocked start or finish, and leaks keeps the blocked cells of the sub-case before.
func mazeAnswers(input []byte, forgetsEnds, leaks bool) []bool {
	var answers []bool
	blocked := map[[2]int]bool{}
	for v := numbers(input)[1:]; len(v) > 0; v = v[2+2*v[1]:] {
		if !leaks {
			blocked = map[[2]int]bool{}
		}
		walls := 0
		for query := range slices.Chunk(v[2:2+2*v[1]], 2) {
			x, y, change := query[0], query[1], -1
			blocked[[2]int{x, y}] = !blocked[[2]int{x, y}]
			if blocked[[2]int{x, y}] {
				change = 1
			}
			for near := y - 1; near <= y+1; near++ {
				if blocked[[2]int{3 - x, near}] {
					walls += change
				}
			}
			answers = append(answers, walls == 0 && (forgetsEnds || !blocked[[2]int{1, 1}] && !blocked[[2]int{2, v[0]}]))
		}
	}
	return answers
}

func mazeFails(forgetsEnds, leaks bool) func([]byte) bool {
	return func(input []byte) bool {
		return !slices.Equal(mazeAnswers(input, false, false), mazeAnswers(input, forgetsEnds, leaks))
	}
}

func TestShrinksWrongSolutionsToSingleDigits(t *testing.T) {
	tests := []struct {
		name, format string
		subCases     int
		fails        func([]byte) bool
	}{
		{"strict comparison", chaseFormat, 1, anySubCase(6, func(v []int) bool {
			thief, officer, _ := chaseDistances(v)
			return thief == officer
		})},
		{"no diagonals", chaseFormat, 1, anySubCase(6, func(v []int) bool {
			thief, officer, straight := chaseDistances(v)
			return (thief <= officer) != (thief <= straight)
		})},
		{"first move only", coinsFormat, 1, anySubCase(4, func(v []int) bool {
			gap, x, y := v[0]+v[1]-2, v[2], v[3]
			return ((x+y)%2 == 1 || (x+gap)%2 == 0) != (x >= gap && (x+gap)%2 == 0)
		})},
		{"forgets the ends", mazeFormat, 1, mazeFails(true, false)},
		{"keeps its grid", mazeFormat, 2, mazeFails(false, true)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			f, most := load(t, test.format), 0
			for seed, found := uint64(0), 0; found < 24; seed++ {
				if seed == 10_000 {
					t.Fatalf("only %d inputs fail", found)
				}
				input := f.valid(t, gen.Request{Seed: seed, Size: 8 << (seed % 8), SubCases: 200 >> (seed % 8)}).Text
				if !test.fails(input) {
					continue
				}
				found++
				small, calls := f.shrink(t, input, test.fails)
				if v := numbers(small); v[0] != test.subCases || slices.Max(v) > 9 || calls > 200 {
					t.Errorf("seed %d: after %d calls:\n%.200s", seed, calls, small)
				}
				most = max(most, calls)
			}
			t.Logf("at most %d calls", most)
		})
	}
}

func TestShrinkFindsTwoSubCasesAmongTenThousand(t *testing.T) {
	lines := slices.Repeat([]string{"9 1\n1 2\n"}, 10000)
	lines[16], lines[6000] = "50000 1\n1 30001\n", "40000 1\n2 30002\n"
	small, calls := load(t, mazeFormat).shrink(t, []byte("10000\n"+strings.Join(lines, "")), mazeFails(false, true))
	if v := numbers(small); v[0] != 2 || slices.Max(v) > 9 || calls > 200 {
		t.Errorf("after %d calls:\n%.200s", calls, small)
	}
}

func TestShrinkKeepsStructuresInStep(t *testing.T) {
	has := func(parts ...string) func([]byte) bool {
		return func(input []byte) bool {
			return !slices.ContainsFunc(parts, func(part string) bool { return !bytes.Contains(input, []byte(part)) })
		}
	}
	tests := []struct {
		name, format, input string
		fails               func([]byte) bool
		want                string
	}{
		{"arrays with one count", "N; A[N]; B[N]; ---; 1 <= N, A, B <= 99", "4\n5 6 77 8\n9 10 88 12\n", has("77", "88"), "1\n77\n88\n"},
		{"rows and columns", "N M; N lines: A[M]; ---; 1 <= N, M, A <= 99", "3 3\n1 2 3\n4 77 6\n7 8 88\n", has("77", "88"), "2 2\n77 1\n1 88\n"},
		{"a grid", `N M; N lines: S; ---; 1 <= N, M <= 9; chars(S, ".#x"); len(S) = M`, "3 4\n#..#\n.#x#\n##..\n", has("x"), "1 1\nx\n"},
		{"a string", `S; ---; chars(S, "a-z"); len(S) <= 99`, "thequickbrownfox\n", has("k", "w"), "kw\n"},
		{"a position follows its element", "N; A[N]; I; ---; 1 <= I <= N <= 9; 1 <= A <= 99", "6\n5 6 7 77 8 9\n4\n", func(input []byte) bool {
			v := numbers(input)
			return v[v[len(v)-1]] == 77
		}, "1\n77\n1\n"},
		{"a permutation", "N; P[N]; ---; 1 <= N <= 9; perm(P)", "6\n1 2 6 3 4 5\n", func(input []byte) bool { return !slices.IsSorted(numbers(input)[1:]) }, "2\n2 1\n"},
		{"a tree", "N; N-1 lines: U V W; ---; 1 <= N, W <= 99; tree(N, U, V)", "6\n1 2 5\n2 3 77\n3 4 5\n4 5 5\n5 6 88\n", has("77", "88"), "3\n1 2 77\n2 3 88\n"},
		{"a cycle", "N M; M lines: U V; ---; 1 <= N, M <= 9; U < V; simple(N, U, V); connected(N, U, V)", "5 5\n1 2\n2 3\n3 4\n4 5\n1 5\n", func(input []byte) bool {
			return numbers(input)[1] >= numbers(input)[0]
		}, "3 3\n1 2\n2 3\n1 3\n"},
		{"a ragged row", "N; N lines: K B[K]; ---; 1 <= N, K, B <= 99", "2\n2 4 5\n3 6 77 8\n", has("77"), "1\n1 77\n"},
		{"a sum", "N S; A[N]; ---; 1 <= N, S, A <= 999; sum(A) = S", "3 100\n3 20 77\n", has("77\n"), "1 77\n77\n"},
		{"an even length", "N; A[N]; ---; 1 <= N, A <= 99; N % 2 = 0", "6\n5 6 7 77 8 9\n", has("77"), "2\n1 77\n"},
		{"a threshold", "A B; ---; -1e18 <= A, B <= 1e18", "-987654321987 123456789\n", func(input []byte) bool { return numbers(input)[0] < -1<<31 }, "-2147483649 0\n"},
		{"equal values", "A B; ---; 5 <= A, B <= 1e18", "987654321 987654321\n", anyEqual, "5 5\n"},
		{"a real", "P; ---; real(P, 2); 0 <= P <= 9", "7.31\n", func(input []byte) bool { return input[0] != '0' }, "1.00\n"},
	}
	for _, test := range tests {
		if got, _ := load(t, test.format).shrink(t, []byte(test.input), test.fails); string(got) != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func anyEqual(input []byte) bool { return numbers(input)[0] == numbers(input)[1] }

func TestShrinkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var candidates []string
	got := shrink.Minimize(ctx, load(t, coinsFormat).Spec, []byte("2\n9 9 9 9\n8 8 8 8\n"), func(candidate []byte) bool {
		cancel()
		candidates = append(candidates, string(candidate))
		return true
	})
	if len(candidates) != 1 || string(got) != candidates[0] {
		t.Errorf("got %q after trying %q", got, candidates)
	}
}
