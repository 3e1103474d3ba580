package proc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var errClosed = errors.New("the supervisor is closed")

func (c *Command) validate(ctx context.Context) error {
	if len(c.Args) == 0 || !filepath.IsAbs(c.Args[0]) {
		return fmt.Errorf("run %q: the command must start with an absolute path", c.Args)
	}
	if c.Dir != "" {
		var err error
		if c.Dir, err = filepath.Abs(c.Dir); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// environment has each name once, with its last value. A program that inherits
// the judge's environment keeps the user's home, but not their temporary folder.
func (c *Command) environment(scratch string) []string {
	env := append(systemEnvironment(), "HOME="+scratch)
	if c.InheritEnv {
		env = append(env, os.Environ()...)
	}
	for _, name := range tempVariables() {
		env = append(env, name+"="+scratch)
	}
	env = append(env, c.Env...)
	seen := make(map[string]bool, len(env))
	slices.Reverse(env)
	env = slices.DeleteFunc(env, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
	slices.Reverse(env)
	return env
}

// broken is the limit, if any, that the figures in o are over. Wall time needs
// more than one figure, so it is left to the caller.
func (l Limits) broken(o Outcome) Limit {
	switch {
	case l.Memory > 0 && o.Memory > l.Memory:
		return MemoryLimit
	case l.CPU > 0 && o.CPU > l.CPU:
		return CPULimit
	}
	return ""
}
