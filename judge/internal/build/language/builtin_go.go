package language

import (
	"context"
	"fmt"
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
	program, err := golang.Load(s.Snap, s.paths[0], golang.Version(s.Compiler))
	if err != nil {
		return Plan{}, err
	}
	plan := compileTogether(program.Files())
	plan.Explain = program.Explain
	if s.Compiler.Kind != golang.Name {
		return plan, nil
	}
	s.Go, err = program.NewBuild(ctx, s.Compiler, s.Tools)
	plan.Inputs, plan.Prepare = s.Go.Inputs(), s.Go.PrepareUsersCommand
	if len(s.Language.Compile) == 0 {
		plan.Prepare, plan.Fallback = s.Go.PrepareDirect, s.Go.PrepareGoBuild
		s.Compiler = s.Go.Tool // go.mod may have asked for a newer Go, and a trial of the empty program must use that one
	}
	return plan, err
}

func goSettings(mib int64, _ stage.Dir) (flags, env []string) {
	const heapPercent = 85
	// With more processors, the collector's idle work would only add to the CPU time.
	return nil, []string{fmt.Sprintf("GOMEMLIMIT=%dKiB", mib<<10*heapPercent/100), "GOMAXPROCS=1"}
}

func readGoTrace(lines []string) *Crash {
	if !strings.HasPrefix(lines[0], "panic: ") && !strings.HasPrefix(lines[0], "fatal error: ") {
		return nil
	}
	const library = `(^\t|/src/)(runtime|internal|bufio|bytes|container|fmt|io|log|maps|math|os|reflect|slices|sort|strconv|strings|sync)/`
	return &Crash{strings.TrimSuffix(lines[0], " [recovered, repanicked]"), firstOwnFrame(lines, `^\t(.+\.go):(\d+)`, library)}
}
