package golang

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
)

// PrepareUsersCommand lets a `go build` command from languages.toml work in the sandbox.
func (b *Build) PrepareUsersCommand(ctx context.Context, at stage.Dir, script *stage.Script) error {
	return b.givePrivateGoCache(at, script, func(env []string) error {
		return b.compileStandardLike(ctx, script.Commands[0], at, env)
	})
}

// compileStandardLike compiles the standard packages that the program imports, with the flags of the user's command,
// since a flag like -trimpath changes their archives. It runs that command on a package that only imports them.
func (b *Build) compileStandardLike(ctx context.Context, command []string, at stage.Dir, env []string) error {
	dir := filepath.Join(at.Work(), "imports")
	imports := &snapshot.File{Name: "imports.go", Data: []byte("package imports\n")}
	for _, path := range b.standard {
		imports.Data = fmt.Appendf(imports.Data, "import _ %q\n", path)
	}
	if err := stage.WriteFiles(dir, []*snapshot.File{imports, goMod(".", "imports", b.lang(""))}); err != nil {
		return err
	}
	var args []string
	for _, arg := range command[1:] {
		if strings.Contains(arg, at.Src()) {
			arg = imports.Name
		}
		args = append(args, strings.ReplaceAll(arg, at.Binary(), "imports.a"))
	}
	// If the command fails here, it says why when it is run on the program.
	_, _ = b.runGo(ctx, dir, env, slices.Compact(args)...)
	return ctx.Err()
}

// givePrivateGoCache gives the go commands of script a GOCACHE for this build alone, because a shared one would let
// one submission's build change another's.
//
// To spare compiling the standard library each time, it starts with links into a shared GOCACHE, to which no sandboxed
// command can write. fill must compile the standard packages into that one, by running the go command with env.
func (b *Build) givePrivateGoCache(at stage.Dir, script *stage.Script, fill func(env []string) error) error {
	shared, private := filepath.Join(b.tools.Cache.Dir, "go-standard"), filepath.Join(at.Work(), "cache")
	// Builds take turns here, or each of the first ones would compile the whole library.
	if unlock, err := lockedfile.MutexAt(shared + ".lock").Lock(); err == nil {
		defer unlock()
	}
	if err := fill(b.offlineEnv(shared)); err != nil {
		return err
	}
	names, err := fs.Glob(os.DirFS(shared), "*/*")
	for _, name := range names {
		// Where links cannot be made, the go command compiles the packages again.
		_ = os.MkdirAll(filepath.Join(private, filepath.Dir(name)), 0o755)
		_ = os.Symlink(filepath.Join(shared, name), filepath.Join(private, name))
	}
	script.Env, script.Read = append(script.Env, b.offlineEnv(private)...), append(script.Read, shared)
	return err
}
