package harness

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
)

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
	case support.Level == proc.Unknown:
		return errors.New(missing)
	case support.Level == proc.None && h.options.Isolate == IsolateOn:
		return fmt.Errorf("this machine cannot isolate programs. %s To run them anyway, give --isolate auto", missing)
	case support.Level == proc.None:
		h.Warn("programs are not isolated. " + missing)
	case support.Level == proc.Partial:
		h.Warn("isolation is partial. " + missing)
	}
	return nil
}

// Support is what this machine can enforce, whether or not it is asked to. It is found out once.
func (h *Harness) Support() proc.Support { return h.probe() }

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
