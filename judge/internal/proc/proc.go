// Package proc runs one process tree at a time under limits and isolation,
// and says what it used.
//
// On Linux the work is done by a supervisor: a second copy of the running
// binary that isolates itself once, stays small and spawns each program.
// Other systems get a simpler runner that reports what it cannot enforce.
package proc

import (
	"io"
	"os"
	"time"
)

// Isolation is how well a program is kept from the rest of the machine.
type Isolation string

// The levels of isolation; docs/isolation.md says what each guarantees.
const (
	None    Isolation = "none"
	Partial Isolation = "partial"
	Full    Isolation = "full"
)

// Support is what a machine offers or a supervisor got.
type Support struct {
	Level Isolation
	// Missing has a sentence for each absent mechanism and what that leaves open.
	Missing []string
	// Unenforced has a sentence for each limit that this system cannot enforce.
	Unenforced []string
}

// Sandbox is what an isolated program may reach besides the system's own
// files and its scratch folder. Everything keeps its path. Entries of Read and
// Hide that do not exist are ignored.
type Sandbox struct {
	// Read lists files and folders that may be read and executed.
	Read []string
	// Write lists folders that may also be written.
	Write []string
	// Hide lists paths that are never readable, even under Read or a system
	// folder. A Read or Write entry inside a hidden folder is visible.
	Hide []string
}

// Limits bound a whole process tree. Zero means no limit.
type Limits struct {
	CPU, Wall      time.Duration
	Memory, Output int64 // bytes
}

// Command is a program to run. Run never closes its files, and nobody else
// keeps a copy of them afterwards.
type Command struct {
	// Args is the command line; Args[0] is an absolute path.
	Args []string
	// Env is added to PATH, LANG, HOME and TMPDIR; later entries win.
	Env []string
	// InheritEnv passes the judge's own environment too.
	InheritEnv bool
	// Dir defaults to the scratch folder, which is emptied after each run.
	Dir string
	// Stdin is a file from NewInput or a pipe; nil is empty.
	Stdin *os.File
	// Stdout, if set, is given to the program as it is. Then Limits.Output is only
	// sampled, on Linux, against all that the program writes anywhere.
	Stdout *os.File
	// ReadStdout is called on Run's goroutine while the program runs. What it
	// leaves is drained. Past Limits.Output it sees the end of the file.
	ReadStdout func(io.Reader)
	// Stderr, if set, gets all of the program's stderr as it comes.
	Stderr io.Writer
	Limits Limits
}

// Limit names a limit that a program broke.
type Limit string

// The limits. Those on processes and disk use apply in a sandbox.
const (
	CPULimit     Limit = "cpu"
	WallLimit    Limit = "wall"
	MemoryLimit  Limit = "memory"
	OutputLimit  Limit = "output"
	ProcessLimit Limit = "processes"
	DiskLimit    Limit = "disk"
)

// Outcome is how a program ended and what its whole tree used.
type Outcome struct {
	// Exceeded is also set when the program ended by itself over a limit.
	Exceeded Limit
	// ExitCode is -1 after a signal.
	ExitCode int
	// Signal is a name such as "SIGSEGV", or empty if the program exited.
	Signal    string
	CPU, Wall time.Duration
	// Memory is the peak, in bytes.
	Memory int64
	// Stderr is the first and last 16 KiB, with a marker between them.
	Stderr []byte
}
