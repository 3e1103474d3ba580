package language

import (
	"cmp"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
)

// sanitized returns a Descriptor.DebugCommand for C or C++. It adds the sanitizers and more flags to the compile command
// in force, so that the user's own standard and macros still hold. If it cannot add flags to that, it uses builtin.
func sanitized(builtin string, more ...string) func(Command) Command {
	// Optimizing would more than double the time to compile, and may remove the very operation that is wrong.
	flags := strings.Fields("-O0 -g1 -fno-omit-frame-pointer -Wall -Wextra -Wno-error " +
		"-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all")
	if runtime.GOOS == "linux" {
		flags = append(flags, "-no-pie") // a newer kernel may load a movable program where an older sanitizer keeps its heap
	}
	return func(compile Command) Command {
		if !isGNUStyle(compile) {
			compile = strings.Fields(builtin)
		}
		hindersSanitizers := func(arg string) bool { return arg == "-static" || arg == "-s" }
		return slices.Concat(filter(compile, func(arg string) bool { return !hindersSanitizers(arg) }), flags, more)
	}
}

// sparePolicyContainers changes the judge's own debug command to lighter checks, for a program that includes pb_ds.
// With _GLIBCXX_DEBUG that library takes seconds for a thousand insertions, and aborts at the usual multiset by less_equal.
func (s *Submission) sparePolicyContainers() {
	if !s.Snap.Debug || s.Language.debug != nil {
		return
	}
	include := regexp.MustCompile(`(?m)^\s*#\s*include\s*[<"](ext/pb_ds/|bits/extc\+\+)`)
	if slices.ContainsFunc(s.code, func(file *snapshot.File) bool { return include.Match(file.Data) }) {
		lighter := *s.Language
		lighter.Compile = slices.Concat(lighter.Compile, Command{"-U_GLIBCXX_DEBUG", "-D_GLIBCXX_ASSERTIONS"})
		s.Language = &lighter
	}
}

// SanitizerEnv is the environment of a debug build. With it, each kind of fault ends the program with a short trace.
func SanitizerEnv() []string {
	const common = `allow_addr2line=1:stack_trace_format="    #%n %S"`
	return []string{
		"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=12:" + common,
		"UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1:" + common,
	}
}

// ReadSanitizerReport reads the report with which a sanitizer ended a program, and returns nil if there is none.
// isOwn tells the program's own files from the library's. The Crash's Place is the innermost line in one of them.
// caller is the innermost line in the file entry, if that is another one.
func ReadSanitizerReport(stderr, entry string, isOwn func(path string) bool) (crash *Crash, caller string) {
	if strings.Contains(stderr, "==Shadow memory range interleaves") {
		return &Crash{Message: "the sanitizers cannot start; they leave less than 2 GiB for global arrays"}, ""
	}
	starts := regexp.MustCompile(`(?m):\d+: runtime error: (.+)$|==\d+==ERROR: AddressSanitizer: (.+)$`).FindAllStringSubmatchIndex(stderr, -1)
	if starts == nil {
		return nil, ""
	}
	start := starts[len(starts)-1] // a report ends the program, so any before it is the program's own output
	crash = &Crash{}
	if start[2] >= 0 {
		crash.Message = stderr[start[2]:start[3]]
	} else {
		crash.Message = describeBadAccess(stderr[start[4]:], stderr[:start[0]])
	}
	// The report's first line may have a place too. Traces after the first tell where the memory came from.
	report, _, _ := strings.Cut(stderr[strings.LastIndexByte(stderr[:start[0]], '\n')+1:], "\n\n")
	frame := regexp.MustCompile(`(?m)^(?: +#\d+ )?(.+?):(\d+)(?::\d+)?(?:$|: runtime error: )`)
	for _, match := range frame.FindAllStringSubmatch(report, -1) {
		if path, place := match[1], filepath.Base(match[1])+":"+match[2]; isOwn(path) {
			crash.Place = cmp.Or(crash.Place, place)
			if path == entry && place != crash.Place {
				caller = place
			}
			if path == entry {
				break
			}
		}
	}
	return crash, caller
}

// describeBadAccess words an AddressSanitizer report. If the program aborted, the reason is in what it printed before.
func describeBadAccess(report, before string) string {
	// The summary always names the kind of fault, and the report's first word mostly does.
	_, summary, _ := strings.Cut(report, "\nSUMMARY: AddressSanitizer: ")
	kind := regexp.MustCompile(`^[\w-]*`).FindString(cmp.Or(summary, report))
	if kind == "ABRT" {
		return describeAbort(before)
	}
	meanings := map[string]string{
		"heap-buffer-overflow":          "index out of range, in an array on the heap",
		"container-overflow":            "index out of range, in a container",
		"stack-buffer-overflow":         "index out of range, in a local array",
		"stack-buffer-underflow":        "index out of range, in a local array",
		"dynamic-stack-buffer-overflow": "index out of range, in a local array",
		"global-buffer-overflow":        "index out of range, in a global array",
		"heap-use-after-free":           "use after free",
		"stack-use-after-scope":         "use of a variable after its scope ended",
		"stack-use-after-return":        "use of a variable after its function returned",
		"double-free":                   "memory freed twice",
		"allocation-size-too-big":       "too much memory asked for at once",
		"stack-overflow":                "recursion too deep",
		"SEGV":                          "invalid memory access",
		"FPE":                           "division by zero",
	}
	if meaning, ok := meanings[kind]; ok {
		return meaning + " (" + kind + ")"
	}
	return "misuse of memory (" + kind + ")"
}

// describeAbort finds why a program aborted: a checked container's complaint, an assertion or an exception.
func describeAbort(stderr string) string {
	for _, reason := range []struct{ pattern, template string }{
		{`(?s)\nError: (.+?)\.?\n\nObjects involved`, "$1"},
		{`Assertion '__(?:n|pos) <=? [^']*' failed`, "index out of range, in a container"},
		{`Assertion '!(?:this->)?empty\(\)' failed`, "the container is empty"},
		{"Assertion [`'](.+)' failed", "assertion failed: $1"},
		{`terminate called after throwing an instance of '(.+)'\n +what\(\): +(.*)`, "uncaught $1: $2"},
		{`terminate called after throwing an instance of '(.+)'`, "uncaught $1"},
	} {
		pattern := regexp.MustCompile(reason.pattern)
		if match := pattern.FindStringSubmatchIndex(stderr); match != nil {
			return strings.Join(strings.Fields(string(pattern.ExpandString(nil, reason.template, stderr, match))), " ")
		}
	}
	return "the program aborted"
}
