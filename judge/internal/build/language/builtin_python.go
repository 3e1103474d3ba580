package language

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const pythonStub = `import sys


def input():
    return sys.stdin.readline().rstrip("\r\n")


def solve():
    pass


for _ in range(int(input())):
    solve()
`

func (builtin) Python() Descriptor {
	const whereAmI = `import sys; print(sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, sep="\n")`
	return Descriptor{
		Name:       "python",
		Order:      5,
		Extensions: ".py",
		Compile:    "python3 -I -m py_compile {source}",
		Run:        "python3 {source}",
		Tools: []toolchain.Spec{{
			Command: "python3", WindowsCommand: "python", Install: "Python 3 (apt install python3)",
			Kind: "python", Aliases: []string{"pypy"}, Inspect: toolchain.InspectByScript("-I", "-c", whereAmI),
			ShimState: pyenvState, InstallFiles: []string{"pyvenv.cfg"},
		}},
		TrialProgram: `print("ok")`,
		Stub:         pythonStub,
		MainNames:    []string{"__main__"},
		Generated:    []string{"__pycache__", "venv"},
		Scanner:      scanPython,
		Arrange:      arrangePython,
		Syntax:       pythonSyntax,
		Runtime: Runtime{
			Kind:           "python",
			Setup:          writeSiteCustomize,
			Settings:       pythonSettings,
			WatchRecursion: watchPythonRecursion,
			RecursionNote:  "probably an endless recursion: ",
			OutOfMemory:    []string{"\nMemoryError", "\nRecursionError", "._ArrayMemoryError"},
			LostThread:     "Exception in thread ",
		},
		StartUp:   40 * time.Millisecond,
		ReadTrace: readPythonTrace,
	}
}

// pyenvState hashes everything that decides which Python a pyenv shim starts from dir. It returns "" if path is not
// such a shim. This is worth doing because running the shim takes longer than judging a small problem.
func pyenvState(path, dir string) string {
	root, isShim := strings.CutSuffix(filepath.Dir(path), string(filepath.Separator)+"shims")
	dir, err := filepath.Abs(dir)
	if !isShim || err != nil || strings.TrimPrefix(filepath.Base(root), ".") != "pyenv" {
		return ""
	}
	content := func(dir, name string) string {
		data, _ := os.ReadFile(filepath.Join(dir, name)) // a missing file counts as an empty one
		return string(data)
	}
	facts := []string{os.Getenv("PYENV_VERSION"), os.Getenv("PATH"), toolchain.FileID(filepath.Join(root, "versions")), content(root, "version")}
	for _, start := range []string{cmp.Or(os.Getenv("PYENV_DIR"), dir), dir, fspath.Resolve(dir)} {
		for at, last := start, ""; at != last; at, last = filepath.Dir(at), at {
			facts = append(facts, content(at, ".python-version"))
		}
	}
	return cache.Key(facts...)
}

func pythonQuotes() []quote {
	return []quote{
		{open: "#", close: "\n", comment: true, oneLine: true},
		longString(`"""`), longString("'''"), lineString(`"`), lineString("'"),
	}
}

func pythonSyntax() *Syntax {
	const keepItems = `global NAME; NAME = (lambda old, new: old[:len(new)] + new[len(old):])(globals().get("NAME", list()), `
	return &Syntax{
		quotes:   pythonQuotes(),
		Indented: true, LinesEnd: true, BareCondition: true,
		Spelling: map[string]string{
			"&&": "and", "||": "or", "true": "True", "false": "False", "/": "//", "/=": "//=",
			"bisect_left": `__import__("bisect").bisect_left`, "bisect_right": `__import__("bisect").bisect_right`,
			"floor": `__import__("math").floor`, "ceil": `__import__("math").ceil`,
		},
		Harmless: []string{
			"^ import|from|assert REST", "setrecursionlimit|stack_size|lru_cache|fstat|open ()", "exit ( CONST )", "os . read ()", "@if @__name__ @== @STRING",
		},
		Sizes:       []string{"=|[|(|, [] * @TERM", "for _ in range ( @EXPR ) ]", "bytearray ( @EXPR )"},
		Starts:      []string{"range ( @EXPR ,"},
		Ends:        []string{"range ( @EXPR )", "range ( EXPR , @EXPR )"},
		LateStarts:  []Rewrite{{"for NAME in range ( @EXPR ) :", "1, EXPR"}},
		Resets:      []string{"NAME . clear ()", "NAME [] . clear ()"},
		NoStatement: "pass",
		Keeps: []Keep{
			{Pattern: "NAME = CONST", Text: `global NAME; NAME = globals().get("NAME", CONST)`},
			{Pattern: "NAME = [] * EXPR", Text: keepItems + "[] * EXPR)"},
			{Pattern: "NAME = [ CONST for REST ]", Text: keepItems + "[CONST for REST])"},
		},
		KeepOneOfSeveral: `global NAME; kept = globals().get("NAME"); STATEMENT; NAME = NAME if kept is None else kept`,
	}
}

// scanPython follows imports. As in Python itself, one without leading dots starts at the entry point's folder.
func scanPython(s *Submission, file *snapshot.File, yield func(reference) bool) {
	statement := regexp.MustCompile(`\b(?:from\b[ \t]*(\.*)[ \t]*([\pL\w.]*)[ \t]*)?\bimport\b[ \t]*(?:\(([^()]*)\)|([^\n;]*))`)
	code := bytes.ReplaceAll(mask(file.Data, pythonQuotes()), []byte("\\\n"), []byte(" "))
	for groups := range matches(statement, code, code) {
		dots, from, imported := len(groups[1]), groups[2], groups[3]+groups[4]
		dir := filepath.Dir(s.own[0].Origin)
		if dots > 0 {
			dir = filepath.Join(file.Origin, strings.Repeat("../", dots))
		}
		for clause := range strings.SplitSeq(imported, ",") {
			if words := strings.Fields(clause); len(words) > 0 && !yieldPythonModules(dir, from+"."+words[0], yield) {
				return
			}
		}
	}
}

// yieldPythonModules yields the files that a dotted name may need: for a.b, they are a.py, a/__init__.py, a/b.py and
// a/b/__init__.py. It reports whether to go on.
func yieldPythonModules(dir, dotted string, yield func(reference) bool) bool {
	for part := range strings.FieldsFuncSeq(dotted, func(r rune) bool { return r == '.' }) {
		dir = filepath.Join(dir, part)
		if !yield(reference{path: dir + ".py"}) || !yield(reference{path: filepath.Join(dir, "__init__.py")}) {
			return false
		}
	}
	return true
}

// arrangePython checks the syntax of all the code. A lone queue.py that says `import queue` means the library's
// module, so it is renamed to queue_.py to keep it from importing itself.
func arrangePython(s *Submission) (Plan, error) {
	if entry := s.own[0]; len(s.code) == 1 && s.refersToItself {
		extension := filepath.Ext(entry.Name)
		entry.Name = strings.TrimSuffix(entry.Name, extension) + "_" + extension
	}
	return compileTogether(s.code), nil
}

//go:embed sitecustomize.py
var siteCustomize string

// writeSiteCustomize lifts the recursion limit, in a module that Python loads by itself from PYTHONPATH.
// A wrapper script could do the same, but it would show in tracebacks and take the place of __main__.
func writeSiteCustomize(built stage.Dir) error {
	return os.WriteFile(filepath.Join(built.Out(), "sitecustomize.py"), []byte(siteCustomize), 0o644)
}

// watchPythonRecursion has sitecustomize.py look at the depth of the stack. A lower recursion limit would fail correct
// programs, and would be no quicker, since Python unwinds so slowly.
func watchPythonRecursion(mib int64, limit time.Duration) (env []string) {
	const soonFilledMiB = 256
	if mib <= soonFilledMiB {
		return nil
	}
	return []string{fmt.Sprint("JUDGE_WATCH_RECURSION=", limit.Seconds())}
}

func pythonSettings(_ int64, built stage.Dir) (flags, env []string) {
	return nil, []string{"PYTHONPATH=" + built.Out(), "PYTHONDONTWRITEBYTECODE=1", "PYTHONNOUSERSITE=1", "PYTHONUTF8=1", "PYTHONHASHSEED=0"}
}

// readPythonTrace reads a traceback from its end, where the error and the innermost frame are.
// Any frame will do for its beginning, since the heading of a long one may have been left out.
func readPythonTrace(lines []string) *Crash {
	if !isPythonFrame(lines[0]) {
		return nil
	}
	reversed := slices.Clone(lines)
	slices.Reverse(reversed)
	// The error is the first line after the last frame that is not indented. Its message may go on for more lines.
	message := reversed[0]
	for _, line := range reversed {
		if isPythonFrame(line) {
			break
		}
		if line != "" && line[0] != ' ' {
			message = line
		}
	}
	return &Crash{message, firstOwnFrame(reversed, `^  File "([^<].*)", line (\d+)`, "/lib/python")}
}

func isPythonFrame(line string) bool {
	return strings.HasPrefix(line, `  File "`) && strings.Contains(line, `", line `)
}
