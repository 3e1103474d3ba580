package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"cpjudge/judge/internal/proc/scratch"
)

// Supervisor runs commands, one at a time.
type Supervisor struct {
	mu      sync.Mutex // held during a run
	closed  bool
	scratch string // the path of the scratch folder, as programs see it
	support Support
	connection
}

// Probe reports what isolation this machine offers. It finds out by starting a supervisor.
func Probe() Support {
	s, err := Start(&Sandbox{})
	if err != nil {
		return Support{Level: Unknown, Missing: []string{fmt.Sprintf("No program can be run: %v.", err)}}
	}
	defer s.Close()
	return s.Support()
}

// Support reports the isolation and the limits that are in force for this supervisor's programs.
func (s *Supervisor) Support() Support { return s.support }

// Run runs cmd until its first process ends or a limit is exceeded, and then kills the processes that are left.
// A program that fails is not an error: an error means that the judge failed or that ctx ended.
// After a cancellation, the Outcome still says what the program used, and the supervisor can be used again.
func (s *Supervisor) Run(ctx context.Context, cmd Command) (Outcome, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return Outcome{}, errors.New("the supervisor is closed")
	}
	if len(cmd.Args) == 0 || !filepath.IsAbs(cmd.Args[0]) {
		return Outcome{}, fmt.Errorf("run %q: the command must start with an absolute path", cmd.Args)
	}
	dir, err := filepath.Abs(cmp.Or(cmd.Dir, s.scratch))
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return Outcome{}, err
	}
	if cmd.Files != (NamedFiles{}) && dir != s.scratch {
		if err := cmd.Files.linkEntries(dir, s.scratch); err != nil {
			return Outcome{}, errors.Join(fmt.Errorf("cannot make a stand-in for the folder %s: %w", dir, err), scratch.Empty(s.scratch))
		}
		dir = s.scratch
	}
	cmd.Dir, cmd.Env = dir, cmd.environment(s.scratch)
	outcome, err := s.run(ctx, cmd)
	if err != nil {
		err = fmt.Errorf("run %s: %w", cmd.Args[0], err)
	}
	return outcome, cmp.Or(ctx.Err(), err)
}

// Close waits for a run that is under way, then ends the supervisor and removes its scratch folder.
func (s *Supervisor) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	return s.shutDown()
}

// environment returns all of the program's environment variables. A program that inherits the judge's environment
// keeps the user's HOME, but still gets scratch as its temporary folder.
func (c *Command) environment(scratch string) []string {
	env := []string{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + scratch}
	temp := []string{"TMPDIR=" + scratch}
	if runtime.GOOS == "windows" { // where programs find their libraries through PATH
		env = []string{"PATH=" + os.Getenv("PATH"), "SystemRoot=" + os.Getenv("SystemRoot"), "HOME=" + scratch}
		temp = append(temp, "TEMP="+scratch, "TMP="+scratch)
	}
	if c.InheritEnv {
		env = append(env, os.Environ()...)
	} else {
		// LeakSanitizer has to trace the program, which a sandbox forbids. The verdict must be the same without one.
		env = append(env, "LSAN_OPTIONS=detect_leaks=0")
	}
	withRepeats := exec.Cmd{Env: slices.Concat(env, temp, c.Env)}
	return withRepeats.Environ() // which keeps only the last entry for each name
}
