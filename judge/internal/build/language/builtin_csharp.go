package language

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const cSharpStub = `using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

class Program {
    static readonly StreamReader In = new StreamReader(Console.OpenStandardInput());
    static readonly StreamWriter Out = new StreamWriter(Console.OpenStandardOutput());
    static string[] words = new string[0];
    static int wordsRead;

    static void Solve() {
    }

    static void Main() {
        for (int t = NextInt(); t > 0; t--) Solve();
        Out.Flush();
    }

    static string Next() {
        while (wordsRead == words.Length) {
            words = In.ReadLine().Split(new[] { ' ', '\t' }, StringSplitOptions.RemoveEmptyEntries);
            wordsRead = 0;
        }
        return words[wordsRead++];
    }

    static int NextInt() { return int.Parse(Next()); }

    static long NextLong() { return long.Parse(Next()); }
}
`

const monoHeading = "Unhandled Exception:"

// CSharp has Mono's commands. Where the .NET SDK is installed, its own take their place: see dotnet.go.
func (builtin) CSharp() Descriptor {
	return Descriptor{
		Name:       "csharp",
		Order:      9,
		Extensions: ".cs",
		Compile:    "mcs -optimize+ -debug -unsafe -warn:0 -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics -out:{binary} {source}",
		Run:        "mono {binary}",
		Tools: []toolchain.Spec{
			{Command: "mcs", Install: "Mono (apt install mono-mcs)"}, {Command: "mono", Install: "Mono (apt install mono-mcs)"},
		},
		Equip:        equipCSharp,
		Replaceable:  true,
		TrialProgram: `class Program { static void Main() { System.Console.WriteLine("ok"); } }` + "\n",
		Stub:         cSharpStub,
		FindsMain:    true,
		Arrange:      arrangeCSharp,
		Runtime: Runtime{
			Settings: monoSettings,
			OutOfMemory: []string{
				"System.OutOfMemoryException", "\nOutOfMemoryException", "Out of memory.\n", "Garbage collector could not allocate",
				"System.StackOverflowException", "\nStackOverflowException", "Stack overflow.\n", "\nStack overflow: IP",
			},
		},
		ReadsProcSelf: true,
		CleanStderr:   dropRepeatedTrace,
		ReadTrace:     readCSharpTrace,
	}
}

// equipCSharp prefers the .NET SDK, whose C# is many versions newer than Mono's, unless the user has chosen a command.
func equipCSharp(ctx context.Context, l Language, tools *toolchain.Finder) (found Equipped, err error) {
	// The compile command also differs in a debug build.
	if !l.setsCommand && slices.Equal(l.Compile, strings.Fields(l.Base.Compile)) {
		found, err = equipDotnet(ctx, l, tools)
		if !errors.Is(err, toolchain.ErrMissing) {
			return found, err
		}
		if _, err := tools.Find(ctx, l.Compile.Tool()); errors.Is(err, toolchain.ErrMissing) {
			return found, errors.New("cannot find a C# compiler; install " + dotnetInstall + " or Mono (apt install mono-mcs), and put dotnet or mcs on PATH")
		}
	}
	return equipAsNamed(ctx, &l, tools)
}

// arrangeCSharp compiles the sources together, apart from those that a project's own build has left in obj.
func arrangeCSharp(s *Submission) (Plan, error) {
	sources := filter(s.own, func(file *snapshot.File) bool {
		inside := strings.TrimPrefix(filepath.Dir(file.Origin), s.Snap.Path)
		return file == s.own[0] || !slices.Contains(strings.Split(inside, string(filepath.Separator)), "obj")
	})
	for _, file := range sources {
		file.Name = plainName(file.Name) // the compilers take a comma for a separator, and a star for a wildcard
	}
	plan := compileTogether(sources)
	plan.Explain = func(output string) string {
		noMain := regexp.MustCompile(`(?m)^(CSC : )?error CS5001: .*`)
		return noMain.ReplaceAllLiteralString(output, s.nothingToRun("static void Main()").Error())
	}
	if s.Compiler.Kind == dotnetKind {
		s.arrangeForDotnet(&plan)
	}
	return plan, nil
}

func monoSettings(mib int64, _ stage.Dir) (flags, env []string) {
	return nil, []string{
		"MONO_ENV_OPTIONS=--debug", // which only adds lines to a stack trace
		// Under a hard limit, Mono may refuse a large array for which a collection would have made room.
		fmt.Sprintf("MONO_GC_PARAMS=major=marksweep,soft-heap-limit=%dm", max(mib*5/8, 16)),
	}
}

// dropRepeatedTrace removes the second copy that Mono prints of an unhandled exception.
func dropRepeatedTrace(stderr string) string {
	if first, _, _ := strings.Cut(stderr, "[ERROR] FATAL UNHANDLED EXCEPTION: "); strings.Contains(first, monoHeading) {
		return first
	}
	return stderr
}

// readCSharpTrace reads an unhandled exception. .NET names it on the line of the heading, and Mono on the next one.
func readCSharpTrace(lines []string) *Crash {
	_, exception, isDotnet := strings.Cut(lines[0], "Unhandled exception. ")
	if !isDotnet {
		if lines[0] != monoHeading || len(lines) < 2 {
			return nil
		}
		exception = lines[1]
	}
	// A frame of Mono's library has <digest> for its file, or the path at which Mono was built.
	return &Crash{exception, firstOwnFrame(lines, `^\s+at .*?[)\]] in (.+):(?:line )?(\d+)\s*$`, `^\s+at (System|Mono)\.| in <`)}
}
