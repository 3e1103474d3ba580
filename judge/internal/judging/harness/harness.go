// Package harness joins a problem to the builder and the runner. Every command that judges something starts here.
//
// A Harness is this machine's side: its toolchains, cache, cores and isolation. A Problem is the
// other side: limits, cases and tools. Problem.Judge takes a submission from its source to a verdict.Run.
package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
)

// Options are the choices that hold for a whole command.
type Options struct {
	Jobs        int // 0 means one for each core
	Isolate     Isolate
	Reveal      bool
	Overrides   Overrides
	Unchecked   bool               // the command checks no output, so the checker, the interactor and the tolerances are left alone
	Debug       bool               // the program under test gets its debug build
	Precompiler *build.Precompiler // may be nil
	Hide        []string           // folders that programs may not read, besides the workspace
	// LanguagesFile is used in place of the workspace's languages.toml. It may be "".
	LanguagesFile string
	Warn          func(string) // may be nil; must be safe for concurrent use
}

// Harness builds and runs programs for one command. It is safe for concurrent use.
type Harness struct {
	Workspace *workspace.Workspace // nil outside any
	Languages *language.Table
	Builder   *build.Builder
	Runner    *runner.Runner
	CacheDir  string

	options Options
	hide    []string // what no program or compiler may read
	linked  []string // more of the same, for one problem; see linkedParts
	probe   func() proc.Support
	warned  *sync.Map // the messages that have been shown

	refreshed *atomic.Pointer[time.Time] // when Refresh last did its work

	toolsMu *sync.Mutex
	tools   map[string]*build.Program // those that have been built, by the path of their source
}

// New returns a Harness for a workspace, which may be nil.
func New(w *workspace.Workspace, options Options) (*Harness, error) {
	cache, err := cacheDir()
	if err != nil {
		return nil, err
	}
	h := &Harness{Workspace: w, CacheDir: cache, options: options, probe: sync.OnceValue(proc.Probe), warned: &sync.Map{}}
	h.refreshed = &atomic.Pointer[time.Time]{}
	h.refreshed.Store(new(time.Now()))
	h.hide = []string{cache}
	for _, dir := range options.Hide {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		h.hide = append(h.hide, absolute)
	}
	if w != nil {
		h.hide = append(h.hide, w.ProblemsDir(), w.CasesDir())
		if w.Root != filepath.Dir(w.Root) { // hiding the root of the file system would hide everything
			h.hide = append(h.hide, w.Root)
		}
	}
	h.Languages, err = loadLanguages(w, options.LanguagesFile)
	if err == nil && options.Isolate == IsolateOn {
		err = h.checkSupport(h.probe())
	}
	if err != nil {
		return nil, err
	}
	jobs := cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	h.Runner = runner.New(runner.Options{Jobs: jobs, Isolate: options.Isolate != IsolateOff, Hide: h.hide, CheckSupport: h.checkSupport})
	return h.withHiddenPaths(nil, nil), nil
}

// withHiddenPaths returns a copy of h that lets no program read the linked paths,
// and no build read a file for which isCase is true. Both may be nil.
func (h Harness) withHiddenPaths(linked []string, isCase func(path string) bool) *Harness {
	h.linked, h.toolsMu, h.tools = linked, &sync.Mutex{}, map[string]*build.Program{}
	h.Builder = build.New(build.Options{
		CacheDir:    h.CacheDir,
		Languages:   h.Languages,
		Isolate:     h.options.Isolate != IsolateOff,
		Hide:        slices.Concat(h.hide, linked),
		IsCase:      isCase,
		Precompiler: h.options.Precompiler,
	})
	return &h
}

// Build builds a source, but not while a program is being timed alone. A *build.CompileError is the source's own fault.
// For a debug build it shows the compiler's warnings. If the language has no such build, it warns and makes the usual one.
func (h *Harness) Build(ctx context.Context, source build.Source) (*build.Program, error) {
	program, err := h.buildQuietly(ctx, source)
	if errors.Is(err, build.ErrNoDebugBuild) {
		h.Warn(fmt.Sprintf("%v, so --debug changes nothing; debug in problems/languages.toml can give it one", err))
		source.Debug = false
		return h.buildQuietly(ctx, source)
	}
	if err == nil && program.Warnings() != "" {
		h.Warn("the compiler says:\n" + program.Warnings())
	}
	return program, err
}

func (h *Harness) buildQuietly(ctx context.Context, source build.Source) (program *build.Program, err error) {
	h.Runner.Share(func() { program, err = h.Builder.Build(ctx, source) })
	return program, err
}

// UnderTest returns what to build for the program that a command is about, as opposed to an oracle or a tool.
func (h *Harness) UnderTest(source build.Source) build.Source {
	source.Debug = h.options.Debug
	return source
}

// BuildTool builds a problem's tool, once; role is a word such as "checker". For a nil tool it returns nil.
// Its errors never wrap a CompileError, which would put the blame on a submission.
func (h *Harness) BuildTool(ctx context.Context, role string, tool *OwnProgram) (*build.Program, error) {
	if tool == nil {
		return nil, nil
	}
	h.toolsMu.Lock()
	defer h.toolsMu.Unlock()
	if program := h.tools[tool.Source.Path]; program != nil || tool.Missing != nil {
		return program, tool.Missing
	}
	program, err := h.Build(ctx, tool.Source)
	if broken, ok := errors.AsType[*build.CompileError](err); ok {
		return nil, fmt.Errorf("the %s %s does not compile:\n%s", role, cmp.Or(tool.Source.ShownAs, tool.Source.Path), broken.Output)
	} else if err != nil {
		return nil, fmt.Errorf("cannot build the %s: %w", role, err)
	}
	// A worker outlives its cache's entries, and meets ever more tools. So it asks the cache each time.
	if !tool.isReceived() {
		h.tools[tool.Source.Path] = program
	}
	return program, nil
}

// Warn tells the user something, once however often it comes up.
func (h *Harness) Warn(message string) {
	_, again := h.warned.LoadOrStore(message, true)
	if !again && h.options.Warn != nil {
		h.options.Warn(message)
	}
}

// WarnAll is Warn for each of the messages.
func (h *Harness) WarnAll(messages []string) {
	for _, message := range messages {
		h.Warn(message)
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
