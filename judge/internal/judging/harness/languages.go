package harness

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/problem/workspace"
)

// loadLanguages reads file, or if that is "", the languages.toml of w. Outside a workspace w is nil.
func loadLanguages(w *workspace.Workspace, file string) (*language.Table, error) {
	if file != "" {
		if _, err := os.Stat(file); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w; give the path of a languages.toml", file, fspath.Cause(err))
		}
	} else if w != nil {
		file = w.LanguagesFile()
	}
	table, err := language.Load(file)
	if err != nil || w != nil {
		return table, err
	}
	// A request brings the files that it includes. So a worker can use a copy of the grader's file, without its folders.
	for i := range table.Rows {
		table.Rows[i].Include = nil
	}
	return table, nil
}

// Toolchain is what may make a language's marks differ from one machine to another. It has no path of this machine.
type Toolchain struct {
	Version  string // of the compiler and the runtime
	Settings string // as language.Table.Settings has them
}

// CheckLanguage builds and runs the trial program of a language. It is an error if the language cannot be judged here.
func (h *Harness) CheckLanguage(ctx context.Context, name string) (Toolchain, error) {
	lang := h.Languages.Named(name)
	if lang == nil || len(lang.Extensions) == 0 {
		return Toolchain{}, fmt.Errorf("no source is in the language %s here; define it in a languages.toml", name)
	}
	h.Refresh()
	state := h.TryLanguage(ctx, lang)
	if err := cmp.Or(ctx.Err(), state.Missing, state.Broken); err != nil {
		return Toolchain{}, err
	}
	return Toolchain{Version: state.Portable, Settings: h.Languages.Settings(name)}, nil
}

// TryLanguage reports on a row of h.Languages. Broken is also set if the trial program builds, but does not run well.
func (h *Harness) TryLanguage(ctx context.Context, lang *language.Language) (state build.Toolchain) {
	h.Runner.Share(func() { state = h.Builder.Toolchain(ctx, lang) })
	if state.Broken == nil {
		state.Broken = h.Runner.Try(ctx, state.Trial)
	}
	return state
}

// MakeCache makes CacheDir, if need be.
func (h *Harness) MakeCache() error {
	if err := os.MkdirAll(h.CacheDir, 0o700); err != nil {
		return fmt.Errorf("cannot make the cache: %w; set JUDGE_CACHE to a writable folder", err)
	}
	return nil
}
