package runner

import (
	"cmp"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/testset"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
)

// Terms are the limits and the rules of checking under which a program is judged.
type Terms struct {
	TimeLimit   time.Duration
	MemoryLimit int64           // bytes
	OutputLimit int64           // bytes
	Files       proc.NamedFiles // what the program uses in place of stdin and stdout
	Check       check.Rules
	CheckerArgs []string
	Protocol    protocol.Protocol
	// CheckerTimeLimit is the problem's own ToolTimeLimit, or 0.
	CheckerTimeLimit time.Duration
	Polygon          testset.Names
}

// ToolTimeLimit is for one call of the checker, the interactor or the validator.
func (t Terms) ToolTimeLimit() time.Duration {
	return cmp.Or(t.CheckerTimeLimit, t.Protocol.TimeLimit())
}

// Job is a built program, and all that is needed to judge it.
type Job struct {
	Name       string // the program's, as the user knows it
	Program    *build.Program
	Terms                     // with the language's time factor applied
	Checker    *build.Program // may be nil
	Interactor *build.Program // may be nil
	// CheckerUsage and InteractorUsage say how those two use testlib.h.
	CheckerUsage, InteractorUsage protocol.Usage
	// Hide lists paths that the program may not read, besides those of Options.Hide.
	// They change no verdict, so they are left out when a Job is encoded as a cache key.
	Hide []string `json:"-"`
}

// SameProgram reports whether two jobs run the same build.
func (j Job) SameProgram(other *Job) bool { return j.Program.Key == other.Program.Key }

// NeedsAnswers reports whether output can be judged only against an expected file.
func (j Job) NeedsAnswers() bool { return j.Checker == nil && j.Interactor == nil }
