package proc

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outputFile runs cmd with the files a.in and a.out, and returns what was read from the latter.
func outputFile(t *testing.T, s *Supervisor, cmd Command) (string, Outcome) {
	t.Helper()
	var written strings.Builder
	cmd.Files, cmd.Limits.Wall = NamedFiles{Input: "a.in", Output: "a.out"}, longWait
	cmd.ReadOutputFile = func(r io.Reader) {
		_, err := io.Copy(&written, r)
		must(t, err)
	}
	_, outcome := output(t, s, cmd)
	return written.String(), outcome
}

func TestOnlyAPlainOutputFileIsRead(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		// One supervisor runs them all, so a file that was left over would show in a later run.
		for _, test := range []struct {
			script, want string
			kind         FileKind
		}{
			{"cat - a.in > a.out; echo stray", "data", PlainFile},
			{"echo spoiled > a.in", "", NoFile},
			{"cp a.in a.out; chmod 0 a.out .; true", "data", PlainFile},
			{"ln -s a.in a.out", "", SymbolicLink},
			{"ln a.in a.out", "", HardLink},
			{"mkfifo a.out", "", SpecialFile},
			{"mkdir a.out", "", Folder},
			{"mv a.in a.out", "data", PlainFile},
		} {
			got, outcome := outputFile(t, s, Command{Args: shell(test.script), Stdin: input(t, "data")})
			if got != test.want || outcome.OutputFile != test.kind || outcome.ExitCode != 0 {
				t.Errorf("%s: read %q, want %q from %s; %+v", test.script, got, test.want, test.kind, outcome)
			}
		}
	})
}

func TestOutputFileHasTheOutputLimit(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		for script, want := range map[string]Limit{
			"printf 1234 > a.out":                  "",
			"printf 12345 > a.out":                 OutputLimit,
			"printf 12345 > a.out; exec sleep 100": OutputLimit,
		} {
			got, outcome := outputFile(t, s, Command{Args: shell(script), Limits: Limits{Output: 4}})
			if got != "1234" || outcome.Exceeded != want {
				t.Errorf("%s: read %q and exceeded %q, want %q", script, got, outcome.Exceeded, want)
			}
		}
	})
}

func TestNamedFilesCountTowardsNoOtherLimit(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		large, limits := strings.Repeat("x", minDisk+2*diskMargin), Limits{Memory: minDisk, Output: 2 * minDisk}
		output(t, s, Command{Args: shell("true"), Limits: limits}) // this sets a lower limit on the size of a file
		got, outcome := outputFile(t, s, Command{Args: shell("cat a.in > a.out"), Stdin: input(t, large), Limits: limits})
		if got != large || outcome.Exceeded != "" {
			t.Errorf("read %d of %d bytes; %+v", len(got), len(large), outcome)
		}
	})
}

func TestAReplacedScratchFolderIsNotFollowed(t *testing.T) {
	t.Parallel()
	elsewhere := t.TempDir()
	must(t, os.WriteFile(filepath.Join(elsewhere, "a.out"), []byte("other"), 0o600))
	script := `rm -r "$TMPDIR" && ln -s '` + elsewhere + `' "$TMPDIR"`
	got, outcome := outputFile(t, startAt(t, None, Sandbox{}), Command{Args: shell(script)})
	if got != "" || outcome.OutputFile != NoFile || outcome.ExitCode != 0 {
		t.Errorf("read %q; %+v", got, outcome)
	}
}
