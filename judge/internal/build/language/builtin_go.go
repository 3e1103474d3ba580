package language

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

// Go has no compile command. Package golang finds a program's packages and writes the commands that build them.
func (builtin) Go() Descriptor {
	return Descriptor{
		Name:            golang.Name,
		Order:           1,
		Extensions:      ".go",
		Run:             "{binary}",
		Native:          true,
		Tools:           []toolchain.Spec{golang.Spec()},
		TrialProgram:    "package main\n\nimport \"os\"\n\nfunc main() { os.Stdout.WriteString(\"ok\\n\") }\n",
		LoadPackage:     planGo,
		DefaultCompiler: golang.Name,
		Runtime: Runtime{
			Settings: goSettings,
			OutOfMemory: []string{
				"\nfatal error: runtime: out of memory", "\nfatal error: out of memory",
				"\nfatal error: runtime: cannot allocate memory", "\nfatal error: stack overflow",
			},
		},
		StartUp:     nativeStartUp,
		CleanStderr: golang.DropHarnessFrames,
		ReadTrace:   readGoTrace,
	}
}

// planGo calls the compiler and linker directly, unless languages.toml gives Go a compile command.
func planGo(ctx context.Context, s *Submission) (Plan, error) {
	if s.Compiler.Kind != golang.Name {
		program, err := golang.Load(s.Snap, s.paths[0])
		if err != nil {
			return Plan{}, err
		}
		plan := compileTogether(program.Files())
		plan.Explain = program.Explain
		return plan, nil
	}
	build, err := golang.NewBuild(ctx, s.Snap, s.paths[0], s.Compiler, s.Tools)
	if err != nil {
		return Plan{}, err
	}
	s.Go = build
	plan := compileTogether(build.Program.Files())
	plan.Explain, plan.Inputs, plan.Prepare = build.Explain, build.Inputs(), build.PrepareUsersCommand
	if len(s.Language.Compile) == 0 {
		plan.Prepare, plan.Fallback = build.PrepareDirect, build.PrepareGoBuild
		s.Compiler = build.Tool // go.mod may have asked for a newer Go, and the trial program must use that one
	}
	return plan, nil
}

func goSettings(mib int64, _ stage.Dir) (flags, env []string) {
	const heapPercent = 85
	// With more processors, the collector's idle work would only add to the CPU time.
	return nil, []string{fmt.Sprintf("GOMEMLIMIT=%dKiB", mib<<10*heapPercent/100), "GOMAXPROCS=1"}
}

func readGoTrace(lines []string) *Crash {
	const traceWithin = 5 // lines
	start := strings.Index(lines[0], "panic: ")
	if start < 0 {
		start = strings.Index(lines[0], "fatal error: ")
	}
	// In the middle of a line, only the trace that follows tells a report from the program's own words.
	isTrace := func(line string) bool { return strings.HasPrefix(line, "goroutine ") }
	if start < 0 || start > 0 && !slices.ContainsFunc(lines[:min(len(lines), traceWithin)], isTrace) {
		return nil
	}
	const library = `(^\t|/src/)(runtime|internal|bufio|bytes|container|fmt|io|log|maps|math|os|reflect|slices|sort|strconv|strings|sync)/`
	return &Crash{strings.TrimSuffix(lines[0][start:], " [recovered, repanicked]"), firstOwnFrame(lines, `^\t(.+\.go):(\d+)`, library)}
}
