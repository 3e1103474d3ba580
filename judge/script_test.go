package main

import (
	"archive/zip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/internal/proc"
)

func TestMain(m *testing.M) {
	proc.Main()
	testscript.Main(m, map[string]func(){"judge": main})
}

// TestScripts runs the scripts in testdata/script against the real command. They are also the compatibility suite:
// they record what users rely on from one release to the next.
//
// In a script, $REPO is this repository. All scripts share one build cache, unless they set JUDGE_CACHE. The programs
// in a script are written in Go or sh. A script about another language or tool begins with a line that skips it,
// and names what to install, when that is missing.
func TestScripts(t *testing.T) {
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"cpdir":  cpdir,
			"exits":  exits,
			"find":   find,
			"mkzip":  mkzip,
			"printf": printf,
		},
		Setup: func(env *testscript.Env) error {
			for _, variable := range os.Environ() {
				name, value, _ := strings.Cut(variable, "=")
				if locatesToolchain(name) {
					env.Setenv(name, value)
				}
			}
			env.Setenv("JUDGE_CACHE", cache)
			env.Setenv("REPO", repository(t))
			return nil
		},
	})
}

// locatesToolchain reports whether a compiler may need this environment variable to find its own files or its cache,
// as with GOCACHE, RUSTUP_HOME or PYENV_ROOT. A script gets no other variable of the user's, apart from PATH.
func locatesToolchain(name string) bool {
	return name == "HOME" || strings.HasPrefix(name, "GO") ||
		strings.HasSuffix(name, "_HOME") || strings.HasSuffix(name, "_ROOT")
}

// exits STATUS COMMAND [ARG...] runs a command that must end with that exit status.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS COMMAND [ARG...]")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// find [-name GLOB]... [-perm MODE] PATH... prints the files and folders at or under each PATH that match one of the
// names and have the permissions. It stands in for the Unix command, which a machine with only Go may lack.
func find(ts *testscript.TestScript, neg bool, args []string) {
	var globs []string
	flags := flag.NewFlagSet("find", flag.ContinueOnError)
	flags.Func("name", "", func(glob string) error {
		globs = append(globs, glob)
		return nil
	})
	perm := flags.String("perm", "", "")
	if err := flags.Parse(args); err != nil || neg || flags.NArg() == 0 {
		ts.Fatalf("usage: find [-name GLOB]... [-perm MODE] PATH...")
	}
	stdout := ts.Stdout() // this call also clears the previous command's output, so make it even if nothing matches
	for _, root := range flags.Args() {
		ts.Check(filepath.Walk(ts.MkAbs(root), func(path string, info fs.FileInfo, err error) error {
			if err == nil && hasName(ts, info, globs) && hasPermissions(ts, info, *perm) {
				fmt.Fprintln(stdout, path)
			}
			return err
		}))
	}
}

// hasName reports whether a file's name matches one of the globs. With no globs, every name matches.
func hasName(ts *testscript.TestScript, file fs.FileInfo, globs []string) bool {
	return len(globs) == 0 || slices.ContainsFunc(globs, func(glob string) bool {
		matches, err := filepath.Match(glob, file.Name())
		ts.Check(err)
		return matches
	})
}

// hasPermissions reports whether a file has the octal mode. "600" asks for exactly those bits, "/077" for at least
// one of those bits, and "" for nothing.
func hasPermissions(ts *testscript.TestScript, file fs.FileInfo, mode string) bool {
	if mode == "" {
		return true
	}
	octal, anyBit := strings.CutPrefix(mode, "/")
	bits, err := strconv.ParseUint(octal, 8, 32)
	ts.Check(err)
	if anyBit {
		return file.Mode().Perm()&fs.FileMode(bits) != 0
	}
	return file.Mode().Perm() == fs.FileMode(bits)
}

// printf FILE TEXT writes TEXT to a file, after expanding Go's escapes such as \r and \xff.
func printf(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: printf FILE TEXT")
	}
	content, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o666))
}

// cpdir FROM TO copies a folder and all that is in it.
func cpdir(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: cpdir FROM TO")
	}
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// mkzip ZIP DIR makes a zip of everything in a folder.
func mkzip(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: mkzip ZIP DIR")
	}
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	archive := zip.NewWriter(file)
	ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))), archive.Close(), file.Close()))
}
