package build

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestDiagnosis(t *testing.T) {
	need(t, "g++")
	t.Parallel()
	faults := []struct{ code, want string }{
		{`int x = 2e9; x += k + 2e8 > 0 ? 2000000000 : 0;`, "signed integer overflow: 2000000000 + 2000000000 cannot be represented in type 'int'"},
		{`v[3] = 1;`, "attempt to subscript container with out-of-bounds index 3, but container only holds 3 elements"},
		{`int *p = &v[0]; v.resize(99); *p = 1;`, "use after free (heap-use-after-free)"},
		{`global[k + 7] = 1;`, "index 10 out of bounds for type 'int [10]'"},
		{`int *p = new int[4]; p[k] = 1;`, "index out of range, in an array on the heap (heap-buffer-overflow)"},
		{`std::array<int, 2> a; a[k] = 1;`, "index out of range, in a container"},
		{`v.at(k) = 1;`, "uncaught std::out_of_range: vector::_M_range_check: __n (which is 6) >= this->size() (which is 3)"},
		{`assert(k < 0);`, "assertion failed: k < 0"},
		{`k = 1 / (k - 8);`, "division by zero"},
		{`v = {2000000000, 2000000000}; std::accumulate(v.begin(), v.end(), 0);`, "signed integer overflow: 2000000000 + 2000000000 cannot be represented in type 'int'"},
		{`k = 1e18 * k;`, "1e+19 is outside the range of representable values of type 'int'"},
		{`throw k;`, "uncaught int"},
		{`int *p = new int; delete p; delete p;`, "memory freed twice (double-free)"},
		{`for (int i = 0; i < 9999; i++) fputs("a line of the program's own log\n", stderr); abort();`, "the program aborted"},
		{`v.resize(k * 1e12);`, "too much memory asked for at once (allocation-size-too-big)"},
		{`delete new int[k];`, "misuse of memory (alloc-dealloc-mismatch)"},
		{`fputs("log:1: runtime error: none yet\n", stderr); k = 1 / (k - 16);`, "division by zero"},
	}
	source := "#include <array>\n#include <cassert>\n#include <cstdio>\n#include <cstdlib>\n#include <numeric>\n#include <vector>\n#include \"../lib/half.h\"\n" +
		"int global[10];\nint main() { int k, unused; scanf(\"%d\", &k); std::vector<int> v(3);\n"
	firstLine := strings.Count(source, "\n") + 1
	for i, fault := range faults {
		source += fmt.Sprintf("if (k == %d) { %s return 0; }\n", i, fault.code)
	}
	source += "if (k < 0) half(0);\nnew int[99]; }\n"
	dir := files{"problems/.keep": "", "src/a b.cpp": source, "lib/half.h": "\nint half(int *p) { return *p / 2; }\n"}.write(t)

	// The user's own flags hold, except one with which the sanitizers cannot link.
	b := newBuilder(t, `cpp.compile = ["g++", "-std=c++17", "-static", "-Werror", "-O2", "-o", "{binary}", "{source}"]`)
	src := Source{Path: filepath.Join(dir, "src", "a b.cpp"), Debug: true}
	program := mustBuild(t, b, src)
	diagnose := func(k int) (string, int) {
		_, outcome := run(t, program, program.MemoryLimit(testMemory), fmt.Sprintln(k))
		return program.Diagnosis(program.Localize(string(outcome.Stderr))), outcome.ExitCode
	}
	for i, fault := range faults {
		if got, status := diagnose(i); got != fmt.Sprintf("a b.cpp:%d: %s", firstLine+i, fault.want) || status == 0 {
			t.Errorf("%s\ngot %q and status %d, want line %d: %s", fault.code, got, status, firstLine+i, fault.want)
		}
	}
	want := fmt.Sprintf("half.h:2: load of null pointer of type 'int'; called from a b.cpp:%d", firstLine+len(faults))
	if got, _ := diagnose(-1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, status := diagnose(99); got != "" || status != 0 {
		t.Errorf("a leak gives %q and status %d", got, status)
	}
	cached := mustBuild(t, b, src).Warnings()
	wantIn(t, cached, src.Path+":9:", "unused variable")
	wantNotIn(t, cached, b.options.CacheDir)
}

func TestDebugBuildWithPolicyContainers(t *testing.T) {
	need(t, "g++")
	t.Parallel()
	dir := files{
		"a.cpp": "#include \"multiset.h\"\nint main() { Multiset s; s.insert(1); s.insert(1);\nreturn std::vector<int>(2)[s.size()]; }\n",
		"multiset.h": "#include <vector>\n#include <ext/pb_ds/assoc_container.hpp>\n" +
			"using Multiset = __gnu_pbds::tree<int, __gnu_pbds::null_type, std::less_equal<int>>;\n",
	}.write(t)
	wantIn(t, diagnosisOf(t, filepath.Join(dir, "a.cpp")), "a.cpp:3: index out of range")
}

// diagnosisOf runs the debug build of a source on no input.
func diagnosisOf(t *testing.T, path string) string {
	t.Helper()
	program := mustBuild(t, newBuilder(t, ""), Source{Path: path, Debug: true})
	_, outcome := run(t, program, program.MemoryLimit(testMemory), "")
	return program.Diagnosis(program.Localize(string(outcome.Stderr)))
}

func TestDebugBuildOfC(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	dir := files{"a.c": "inline int next(int x) { return x + 1; }\nint main(void) { return next(2147483647); }\n"}.write(t)
	wantIn(t, diagnosisOf(t, filepath.Join(dir, "a.c")), "a.c:1: signed integer overflow")
}

func TestDiagnosisDeepInARecursionThatLogs(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	dir := files{"a.c": "#include <stdio.h>\nint seen[999];\nvoid visit(int v) { fprintf(stderr, \"%99d\\n\", v); seen[v] = 1; visit(v + 1); }\n" +
		"int main(void) { visit(0); }\n"}.write(t)
	wantIn(t, diagnosisOf(t, filepath.Join(dir, "a.c")), "a.c:3: index 999 out of bounds")
}

func TestGlobalsTooLargeForTheDebugBuild(t *testing.T) {
	need(t, "gcc")
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the sanitizers lay out memory otherwise here")
	}
	t.Parallel()
	dir := files{"a.c": "int a[600000000];\nint main(void) { return a[0]; }\n"}.write(t)
	wantIn(t, diagnosisOf(t, filepath.Join(dir, "a.c")), "2 GiB for global arrays")
}

func TestDebugCommandOfTheUser(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	dir := files{"a.c": "#include <stdio.h>\nint main(void) { puts(WORD); }\n"}.write(t)
	src := Source{Path: filepath.Join(dir, "a.c"), Debug: true}
	wantOutput(t, mustBuild(t, newBuilder(t, `c.debug = ["gcc", '-DWORD="mine"', "-o", "{binary}", "{source}"]`), src), "", "mine\n")
	wantIn(t, judgeError(t, newBuilder(t, `c.debug = ["gcc", "-fsanitize=nothing", "-o", "{binary}", "{source}"]`), src), "mend the toolchain, or debug in")
	if _, err := newBuilder(t, "c.debug = []").Build(t.Context(), src); !errors.Is(err, ErrNoDebugBuild) {
		t.Errorf("got %v, want ErrNoDebugBuild", err)
	}
}
