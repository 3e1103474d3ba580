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
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
)

// Options are the choices that hold for a whole command.
type Options struct {
	Jobs      int // 0 means one for each core
	Isolate   Isolate
	Reveal    bool
	Overrides Overrides
	Hide      []string     // folders that programs may not read, besides the workspace
	Warn      func(string) // may be nil; must be safe for concurrent use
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
	h.hide = []string{cache}
	for _, dir := range options.Hide {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		h.hide = append(h.hide, absolute)
	}
	languagesFile := ""
	if w != nil {
		languagesFile = w.LanguagesFile()
		h.hide = append(h.hide, w.ProblemsDir(), w.CasesDir())
		if w.Root != filepath.Dir(w.Root) { // hiding the root of the file system would hide everything
			h.hide = append(h.hide, w.Root)
		}
	}
	h.Languages, err = language.Load(languagesFile)
	if err == nil && options.Isolate == IsolateOn {
		err = h.checkSupport(h.probe())
	}
	if err != nil {
		return nil, err
	}
	jobs := cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	h.Runner = runner.New(runner.Options{Jobs: jobs, Isolate: options.Isolate != IsolateOff, Hide: h.hide, CheckSupport: h.checkSupport})
	return h.hiding(nil, nil), nil
}

// hiding returns a copy of h that also keeps the linked paths from all programs,
// and gives no build a file that isCase accepts. Both may be nil.
func (h Harness) hiding(linked []string, isCase func(path string) bool) *Harness {
	h.linked, h.toolsMu, h.tools = linked, &sync.Mutex{}, map[string]*build.Program{}
	h.Builder = build.New(build.Options{
		CacheDir:  h.CacheDir,
		Languages: h.Languages,
		Isolate:   h.options.Isolate != IsolateOff,
		Hide:      slices.Concat(h.hide, linked),
		IsCase:    isCase,
	})
	return &h
}

// Build builds a source, but not while a program is being timed alone. A *build.CompileError is the source's own fault.
func (h *Harness) Build(ctx context.Context, source build.Source) (program *build.Program, err error) {
	h.Runner.Share(func() { program, err = h.Builder.Build(ctx, source) })
	return program, err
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
		return nil, fmt.Errorf("the %s %s does not compile:\n%s", role, tool.Source.Path, broken.Output)
	} else if err != nil {
		return nil, fmt.Errorf("cannot build the %s: %w", role, err)
	}
	h.tools[tool.Source.Path] = program
	return program, nil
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

// Isolate is how much the user insists on isolation.
type Isolate string

// The values of --isolate. The zero Isolate acts as IsolateAuto.
const (
	IsolateAuto Isolate = "auto" // whatever the kernel offers
	IsolateOn   Isolate = "on"   // at least partial
	IsolateOff  Isolate = "off"
)

// checkSupport warns of what this machine cannot enforce. With --isolate on, no isolation at all is an error.
func (h *Harness) checkSupport(support proc.Support) error {
	for _, limit := range support.Unenforced {
		h.Warn(limit)
	}
	missing := strings.Join(support.Missing, " ")
	switch {
	case support.Level == proc.None && h.options.Isolate == IsolateOn:
		return fmt.Errorf("this machine cannot isolate programs. %s To run them anyway, give --isolate auto", missing)
	case support.Level == proc.None:
		h.Warn("programs are not isolated. " + missing)
	case support.Level == proc.Partial:
		h.Warn("isolation is partial. " + missing)
	}
	return nil
}

// Isolation is the level that programs get from this Harness.
func (h *Harness) Isolation() proc.Isolation {
	if h.options.Isolate == IsolateOff {
		return proc.None
	}
	return h.probe().Level
}

// linkedParts lists those of a problem's folders and case files that are symbolic links. They must be hidden
// one by one, since they may lead out of the hidden workspace and into a folder that programs can read.
func (h *Harness) linkedParts(p *workspace.Problem, cases []casefile.Case) []string {
	if h.options.Isolate == IsolateOff {
		return nil
	}
	parts := map[string]bool{p.Dir: true, p.CasesDir: true}
	for _, c := range cases {
		for _, path := range []string{c.Input, c.Answer} {
			for ; len(path) > len(p.CasesDir) && !parts[path]; path = filepath.Dir(path) {
				parts[path] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(parts)), func(path string) bool {
		if _, err := os.Readlink(path); err != nil {
			return true
		}
		// An empty answer may be a link to /dev/null, which programs need.
		target, err := os.Stat(path)
		return err != nil || !target.IsDir() && !target.Mode().IsRegular()
	})
}
