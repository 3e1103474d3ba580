// Package harness joins a workspace's problems to the builder and the runner.
// The commands that judge something all start here.
package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/check"
)

// Options are the choices that hold for a whole command.
type Options struct {
	Jobs      int // 0 means one for each core
	Isolate   Isolate
	Reveal    bool
	Overrides Overrides
	Hide      []string     // folders that programs may not read, besides the workspace
	Warn      func(string) // safe for concurrent use
}

// Overrides replace a problem's settings where they are not zero.
type Overrides struct {
	TimeLimit   time.Duration
	MemoryLimit int64
	Tolerance   *float64
	Check       check.Mode
	IgnoreCase  *bool
}

// Harness builds and runs programs for one command.
type Harness struct {
	Workspace *workspace.Workspace // nil outside any
	Languages *build.Languages
	Runner    *runner.Runner
	CacheDir  string
	Reveal    bool

	options Options
	hide    []string
	probe   func() proc.Support
	warned  sync.Map
}

// New returns a Harness for a workspace, which may be nil.
func New(w *workspace.Workspace, options Options) (*Harness, error) {
	h := &Harness{Workspace: w, Reveal: options.Reveal, options: options, probe: sync.OnceValue(proc.Probe)}
	var err error
	if h.CacheDir, err = cacheDir(); err != nil {
		return nil, err
	}
	h.hide = append(h.hide, h.CacheDir)
	for _, dir := range options.Hide {
		if dir, err = filepath.Abs(dir); err != nil {
			return nil, err
		}
		h.hide = append(h.hide, dir)
	}
	languagesFile := ""
	if w != nil {
		languagesFile = w.LanguagesFile()
		h.hide = append(h.hide, w.ProblemsDir(), w.CasesDir())
		if w.Root != filepath.Dir(w.Root) {
			h.hide = append(h.hide, w.Root)
		}
	}
	if h.Languages, err = build.LoadLanguages(languagesFile); err != nil {
		return nil, err
	}
	if options.Isolate == IsolateOn {
		if err := h.admit(h.probe()); err != nil {
			return nil, err
		}
	}
	jobs := options.Jobs
	if jobs == 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	h.Runner = runner.New(runner.Options{Jobs: jobs, Isolate: options.Isolate != IsolateOff, Hide: h.hide, CheckSupport: h.admit})
	return h, nil
}

// Builder returns a builder that keeps the files that isCase accepts, which may be nil, from the compilers.
func (h *Harness) Builder(isCase func(path string) bool) *build.Builder {
	return h.builderHiding(nil, isCase)
}

func (h *Harness) builderHiding(more []string, isCase func(path string) bool) *build.Builder {
	return build.New(build.Options{
		CacheDir:  h.CacheDir,
		Languages: h.Languages,
		Isolate:   h.options.Isolate != IsolateOff,
		Hide:      slices.Concat(h.hide, more),
		IsCase:    isCase,
	})
}

// Warn tells the user something, once however often it comes up.
func (h *Harness) Warn(message string) {
	if _, again := h.warned.LoadOrStore(message, true); !again && h.options.Warn != nil {
		h.options.Warn(message)
	}
}

func cacheDir() (string, error) {
	if dir := os.Getenv("JUDGE_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the cache: %w; set JUDGE_CACHE to one", err)
	}
	return filepath.Join(dir, "cpjudge"), nil
}
