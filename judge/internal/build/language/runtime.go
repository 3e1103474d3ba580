package language

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

// The values of Descriptor.StartUp for machine code, and for a language that does not give one.
const (
	nativeStartUp  = 5 * time.Millisecond
	defaultStartUp = 150 * time.Millisecond
)

// Runtime is what a program runs on: an interpreter, a virtual machine, or the library linked into machine code.
type Runtime struct {
	// Kind is the toolchain.Spec.Kind of the interpreter or virtual machine. It is empty for machine code, and for
	// a runtime that only its own language gets.
	Kind string
	// Setup adds to a finished build the files that the runtime needs.
	Setup func(stage.Dir) error
	// Settings returns the flags and the environment that fit the runtime to a memory limit of mib MiB.
	// Garbage should be collected before it reaches the limit, and the stack should be able to grow that far.
	Settings func(mib int64, built stage.Dir) (flags, env []string)
	// WatchRecursion returns the environment with which the runtime looks out for an endless recursion, where that
	// would take longer than the time limit to fill the memory. RecursionNote begins the line that it then prints.
	WatchRecursion func(mib int64, limit time.Duration) (env []string)
	RecursionNote  string
	// OutOfMemory lists what the runtime prints when it runs out of heap or stack.
	// A message that starts with "\n" counts only at the start of a line.
	OutOfMemory []string
	// LostThread is what the runtime prints when an error ends one thread and the program goes on.
	LostThread string
}

// RuntimeFor returns the runtime of l's programs when its run command starts runner. A known interpreter or virtual
// machine decides that, whatever the language. Anything else may be machine code from any compiler, so it gets the
// out-of-memory messages of every native language.
func (t *Table) RuntimeFor(l *Language, runner toolchain.Tool) Runtime {
	var machineCode Runtime
	if l.Base.Runtime.Kind == "" {
		machineCode = l.Base.Runtime
	}
	for _, row := range t.Rows {
		if runner.Kind != "" && row.Base.Runtime.Kind == runner.Kind {
			return row.Base.Runtime
		}
		if row.Base.Native {
			machineCode.OutOfMemory = slices.Concat(machineCode.OutOfMemory, row.Base.Runtime.OutOfMemory)
		}
	}
	return machineCode
}

// ShellRuntime returns the runtime of a shell command, which may start a program in any language.
func ShellRuntime() Runtime {
	var shell Runtime
	for _, d := range descriptors() {
		shell.OutOfMemory = append(shell.OutOfMemory, d.Runtime.OutOfMemory...)
	}
	return shell
}

// StartUp returns the most CPU time that a program in the language called name needs just to start.
func StartUp(name string) time.Duration {
	for _, d := range descriptors() {
		if d.Name == name && d.StartUp > 0 {
			return d.StartUp
		}
	}
	return defaultStartUp
}

// Crash is what a program's stderr says about the error that ended it.
type Crash struct {
	Message string
	// Place is the innermost line of the user's own code, like "main.go:8". It is empty if it is not known.
	Place string
}

// FindCrash returns the first crash that stderr reports in the manner of any language, or nil.
func FindCrash(stderr string) *Crash {
	all := descriptors()
	lines := strings.Split(strings.TrimRight(stderr, " \r\n"), "\n")
	for i, line := range lines {
		for _, d := range all {
			if d.ReadTrace != nil {
				if crash := d.ReadTrace(lines[i:]); crash != nil {
					return crash
				}
			}
		}
		for _, d := range all {
			if d.ReadCrashLine != nil && d.ReadCrashLine(line) != "" {
				return &Crash{Message: d.ReadCrashLine(line)}
			}
		}
	}
	return nil
}

// firstOwnFrame returns "file:line" for the first of lines that matches the pattern frame but not the pattern library.
// The two groups of frame must be the file's path and the line's number.
func firstOwnFrame(lines []string, frame, library string) string {
	isFrame, isLibrary := regexp.MustCompile(frame), regexp.MustCompile(library)
	for _, line := range lines {
		if match := isFrame.FindStringSubmatch(line); match != nil && !isLibrary.MatchString(line) {
			path, number := match[1], match[2]
			return path[strings.LastIndexAny(path, `/\`)+1:] + ":" + number
		}
	}
	return ""
}
