package build

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

const onlineJudge = "ONLINE_JUDGE=1"

// compilerFlags come before a compile command's own, which can so override them.
func compilerFlags(compiler toolchain.Kind) []string {
	if compiler == toolchain.Javac {
		return []string{"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xss16m", "-J-Xmx1g", "-J-Dfile.encoding=UTF-8"}
	}
	return nil
}

// tuning returns the flags and environment that fit p's runtime to a memory
// limit: garbage is collected before it reaches the limit, and the stack may.
func (p *Program) tuning(limit int64) (flags, env []string) {
	mib := limit >> 20
	if limit <= 0 {
		mib = 4096
	}
	switch {
	case p.runner == toolchain.Java:
		return javaFlags(mib), nil
	case p.runner == toolchain.Node:
		return nodeFlags(mib), nil
	case p.runner == toolchain.Python:
		return nil, []string{"PYTHONPATH=" + p.entry.out(), "PYTHONDONTWRITEBYTECODE=1", "PYTHONNOUSERSITE=1", "PYTHONUTF8=1", "PYTHONHASHSEED=0"}
	case p.family == language.Go:
		// More threads would only add the collector's idle work to the CPU time.
		return nil, []string{fmt.Sprintf("GOMEMLIMIT=%dKiB", mib<<10*85/100), "GOMAXPROCS=1"}
	case p.family == language.Rust:
		return nil, []string{fmt.Sprint("RUST_MIN_STACK=", mib<<20)}
	}
	return nil, nil
}

func javaFlags(mib int64) []string {
	const ownNeeds = 56 // MiB that the virtual machine uses outside the heap
	heap := max(mib-ownNeeds-mib/32, mib/2, 8)
	return []string{
		"-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8",
		// Without these, each frame of a deep recursion is deoptimized as it returns, which takes seconds.
		"-XX:PerMethodTrapLimit=0", "-XX:PerBytecodeTrapLimit=0",
		// A small young generation leaves room for one large array.
		fmt.Sprintf("-Xmx%dm", heap), fmt.Sprintf("-Xms%dm", heap/2), fmt.Sprintf("-Xmn%dm", max(heap/8, 2)),
		fmt.Sprintf("-Xss%dm", min(max(mib, 1), 1024)),
	}
}

func nodeFlags(mib int64) []string {
	const ownNeeds = 48 // MiB that Node uses outside the heap
	young := min(max(mib/64, 1), 16)
	return []string{
		"--single-threaded-gc", "--no-detect-ineffective-gcs-near-heap-limit",
		fmt.Sprint("--max-old-space-size=", max(mib-ownNeeds-3*young-mib/16, mib/2, 8)),
		fmt.Sprint("--max-semi-space-size=", young),
		fmt.Sprint("--stack-size=", min(max(mib-1, 1), 1024)<<10),
	}
}

// writePythonStartup adds a module that Python loads by itself before the
// program, so that no wrapper shows in a traceback or in __main__.
func writePythonStartup(stage layout) error {
	return os.WriteFile(filepath.Join(stage.out(), "sitecustomize.py"), []byte("import sys\nsys.setrecursionlimit(10**8)\n"), 0o644)
}

// LostThread reports whether one of p's threads crashed, which in Java and Python ends only that thread.
func (p *Program) LostThread(o proc.Outcome) bool {
	survives := p.runner == toolchain.Java || p.runner == toolchain.Python
	return survives && bytes.Contains(o.Stderr, []byte("Exception in thread "))
}

// OutOfMemory reports whether p, or a thread of it, died because its runtime ran out of heap or stack.
func (p *Program) OutOfMemory(o proc.Outcome) bool {
	if o.ExitCode == 0 && !p.LostThread(o) {
		return false
	}
	stderr := append([]byte("\n"), o.Stderr...)
	return slices.ContainsFunc(p.lastWords(), func(words string) bool { return bytes.Contains(stderr, []byte(words)) })
}

// lastWords are what p's runtime prints when it has run out of heap or stack.
func (p *Program) lastWords() []string {
	java := []string{"java.lang.OutOfMemoryError", "java.lang.StackOverflowError"}
	node := []string{
		"JavaScript heap out of memory", "Fatal process out of memory", "Fatal process OOM", "Fatal JavaScript invalid size error",
		"RangeError: Maximum call stack size exceeded", "RangeError: Array buffer allocation failed",
	}
	python := []string{"\nMemoryError", "\nRecursionError", "._ArrayMemoryError"}
	native := []string{
		"std::bad_alloc", "\nmemory allocation of ", "' has overflowed its stack", ") has overflowed its stack",
		"\nfatal error: runtime: out of memory", "\nfatal error: out of memory", "\nfatal error: runtime: cannot allocate memory", "\nfatal error: stack overflow",
	}
	switch {
	case p.runner == toolchain.Java:
		return java
	case p.runner == toolchain.Node:
		return append(node, native[0])
	case p.runner == toolchain.Python:
		return python
	case p.Trusted:
		return slices.Concat(java, node, python, native)
	}
	return native
}

// MaxStartUp is the most CPU time that starting p's runtime accounts for.
func (p *Program) MaxStartUp() time.Duration {
	switch language.Family(p.Language) {
	case language.Go, language.C, language.CPP, language.Rust:
		return 5 * time.Millisecond
	case language.Python:
		return 40 * time.Millisecond
	}
	return 150 * time.Millisecond
}
