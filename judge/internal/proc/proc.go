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
	// Unknown is what Probe reports if it cannot start a supervisor at all.
	Unknown Isolation = "unknown"
)

// Support describes the isolation and the limits that a machine or a supervisor provides.
type Support struct {
	Level Isolation
	// Missing has a sentence for each absent mechanism and what that leaves open.
	Missing []string
	// Unenforced has a sentence for each limit that this system cannot enforce.
	Unenforced []string
	// Quirks has a sentence for each thing here that gets in the way of a few programs, too few for a warning.
	Quirks []string
}

// Sandbox lists what an isolated program may reach besides the system's own files and its scratch folder. The program
// sees each file at its usual path. Entries of Read and Hide that do not exist are ignored.
type Sandbox struct {
	// Read lists files and folders that may be read and executed.
	Read []string
	// Write lists folders that may also be written.
	Write []string
	// Hide lists paths that are not readable, even inside a folder of Read or of the system. An entry of Read or Write
	// that lies inside a hidden folder is still visible.
	Hide []string
}

// Self in Sandbox.Read lets a program's first process read about itself in /proc. Without it, only full
// isolation allows that. With it, each run under partial isolation takes a few milliseconds longer.
const Self = "/proc/self"

// Limits bound a whole process tree. Zero means no limit.
type Limits struct {
	CPU, Wall      time.Duration
	Memory, Output int64 // bytes
	// Coarse is for a program whose use of memory is limited but not reported, such as a compiler. It is sampled seldom,
	// and below the limit a shared page may count twice. Measuring a compiler closely would take a tenth of a core.
	Coarse bool

	fileRoom int64 // the bytes that NamedFiles add to the cap on the scratch folder
}

// exceededBy returns the memory or CPU limit if o is over it, or else "". The caller checks the other limits.
func (l Limits) exceededBy(o Outcome) Limit {
	switch {
	case l.Memory > 0 && o.Memory > l.Memory:
		return MemoryLimit
	case l.CPU > 0 && o.CPU > l.CPU:
		return CPULimit
	}
	return ""
}

// Command is a program to run. Run does not close its files, and leaves no copy of them open when it returns.
type Command struct {
	// Args is the command line; Args[0] is an absolute path.
	Args []string
	// Env is added to PATH, LANG, HOME, TMPDIR and LSAN_OPTIONS; later entries win.
	Env []string
	// InheritEnv passes the judge's own environment too.
	InheritEnv bool
	// Dir defaults to the scratch folder, which is emptied after each run.
	Dir string
	// Stdin is a file from NewInput or a pipe. If it is nil, the input is empty.
	Stdin *os.File
	// Stdout, if set, becomes the program's stdout, and the judge does not see the output. Limits.Output is then
	// enforced only on Linux, by sampling how much the program has written to all files and pipes.
	Stdout *os.File
	// HandedOver, if set, is called on Linux as soon as the caller may close Stdout. The supervisor keeps no copy of
	// it either, so the file then stays open only for as long as the program keeps it open.
	HandedOver func()
	// ReadStdout is called on Run's goroutine while the program runs. The reader ends after Limits.Output bytes. Output
	// that ReadStdout leaves unread is discarded.
	ReadStdout func(io.Reader)
	// Stderr, if set, gets all of the program's stderr as it comes.
	Stderr io.Writer
	// With Files, the program runs in the scratch folder, which gets a link to each other entry of Dir if that is set.
	// Only a supervisor with no sandbox takes both.
	// Files.Input holds a copy of Stdin, which must then come from NewInput, and the program's stdin is empty.
	// Limits.Output applies to Files.Output as it does to stdout.
	Files NamedFiles
	// ReadOutputFile is called on Run's goroutine after the program has ended, if Outcome.OutputFile is PlainFile.
	// The reader ends after Limits.Output bytes.
	ReadOutputFile func(io.Reader)
	Limits         Limits
}

// Limit names a limit that a program exceeded.
type Limit string

// The limits. ProcessLimit and DiskLimit apply only in a sandbox.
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
	// Exceeded is the limit that the program went over, whether it was killed for that or ended first.
	Exceeded Limit
	// ExitCode is -1 after a signal.
	ExitCode int
	// Signal is a name such as "SIGSEGV", or empty if the program exited.
	Signal    string
	CPU, Wall time.Duration
	// Memory is the peak, in bytes.
	Memory int64
	// Stderr is the first 16 KiB and the last 64 KiB, with a marker between them.
	Stderr []byte
	// OutputFile is what was found at Files.Output, or "" if the command names no such file.
	OutputFile FileKind
	// Inherited is set if a limit that the judge inherited, such as ulimit -v, may have made the program or one of its
	// threads crash. It names the limit and the remedy, and a crash is then no fault of the program's. It says nothing
	// against a program that ended well, and is nil if Exceeded is set.
	Inherited error
}
