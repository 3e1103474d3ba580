//go:build unix

package toolchain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/toolchain"
)

// newHome makes a HOME that holds the given shell scripts, and makes its subfolder onPath the whole PATH.
// The finders that newFinder returns share one cache, as separate runs of the judge would.
func newHome(t *testing.T, onPath string, scripts map[string]string) (home string, newFinder func() *toolchain.Finder) {
	home = fspath.Resolve(t.TempDir())
	for name, script := range scripts {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HOME", home)
	t.Setenv("PATH", filepath.Join(home, onPath))
	store, err := cache.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return home, func() *toolchain.Finder { return &toolchain.Finder{Specs: language.Builtin().Tools, Cache: store} }
}

func TestNeeds(t *testing.T) {
	for _, test := range []struct {
		name, onPath, command string
		scripts               map[string]string
		want                  string
	}{
		{"a shim that can be inspected", ".pyenv/shims", "python3", map[string]string{
			".pyenv/shims/python3": `printf '%s\n' ~/.pyenv/3/bin/python3 3.12 ~/.pyenv/3 ~/.pyenv/3`,
			".pyenv/3/bin/python3": "",
		}, "~/.pyenv/3 ~/.pyenv/3/bin/python3"},
		{"any other shim", ".rbenv/shims", "ruby", map[string]string{
			".rbenv/shims/ruby": "", ".rbenv/bin/rbenv": "echo ~/.rbenv/3/bin/$2", ".rbenv/3/bin/ruby": "",
		}, "~/.rbenv/3 ~/.rbenv/3/bin/ruby"},
		{"installed in home itself", "bin", "x", map[string]string{"bin/x": "", "lib/x.so": "", "diary": ""}, "~/bin/x ~/lib"},
		{"installed beside secrets", ".cargo/bin", "x", map[string]string{".cargo/bin/x": "", ".cargo/credentials": ""}, "~/.cargo/bin/x"},
		{"a runtime that calls home its prefix", "bin", "python3", map[string]string{
			"bin/python3": `printf '%s\n' ~/bin/python3 3.12 ~`, "lib/os.py": "",
		}, "~/bin/python3 ~/lib"},
		{"no bin", "dotnet-8", "dotnet", map[string]string{"dotnet-8/dotnet": ""}, "~/dotnet-8 ~/dotnet-8/dotnet"},
		{"no bin, beside secrets", ".dotnet", "dotnet", map[string]string{
			".dotnet/dotnet": "", ".dotnet/host/fxr": "", ".dotnet/corefx/key": "",
		}, "~/.dotnet/dotnet ~/.dotnet/host"},
		{"no bin, among the user's files", "cp", "c", map[string]string{"cp/c": "", "cp/shared/a.c": ""}, "~/cp/c"},
		{"deep in a conda environment", "env/opt/y", "x", map[string]string{"env/opt/y/x": "", "env/conda-meta/history": ""}, "~/env ~/env/opt/y/x"},
		{"a variable among the arguments", "bin", "x ROOT=~/root", map[string]string{"bin/x": "", "root/a": ""}, "~/bin/x ~/root"},
		{"paths among the arguments", "bin", "x -I~/acl --cp=~/a.jar:~/missing -I~ /", map[string]string{
			"bin/x": "", "acl/dsu": "", "a.jar": "",
		}, "~/a.jar ~/acl ~/bin/x"},
	} {
		t.Run(test.name, func(t *testing.T) {
			home, newFinder := newHome(t, test.onPath, test.scripts)
			command := strings.Fields(strings.ReplaceAll(test.command, "~", home))
			finder := newFinder()
			tool, err := finder.Find(t.Context(), command[0])
			if err != nil {
				t.Fatal(err)
			}
			got := strings.ReplaceAll(strings.Join(finder.Needs(tool, command[1:]), " "), home, "~")
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestOnlyShimsAreAskedAgain(t *testing.T) {
	const node = `printf x >>~/log; printf '%s\n' ~/real/node v20`
	for onPath, want := range map[string]string{"real": "x", "shim": "xx"} {
		home, newFinder := newHome(t, onPath, map[string]string{"real/node": node, "shim/node": node})
		first, second := newFinder(), newFinder()
		for _, finder := range []*toolchain.Finder{first, first, second} {
			if tool, err := finder.Find(t.Context(), "node"); err != nil || tool.Version != "node v20" {
				t.Fatalf("got %+v, %v", tool, err)
			}
		}
		if log, _ := os.ReadFile(filepath.Join(home, "log")); string(log) != want {
			t.Errorf("%s: asked %d times, want %d", onPath, len(log), len(want))
		}
	}
}

func TestPyenvIsAskedAgainWhenItsChoiceMayChange(t *testing.T) {
	home, newFinder := newHome(t, ".pyenv/shims", map[string]string{
		".pyenv/shims/python3": `printf x >>~/log; printf '%s\n' ~/.pyenv/versions/3/python3 3.12`, ".pyenv/versions/3/python3": "", "work/problems/a": "",
	})
	write := func(name string) func() error {
		return func() error { return os.WriteFile(filepath.Join(home, name), []byte("3.13"), 0o644) }
	}
	for i, change := range []func() error{
		write("work/unrelated"), write(".pyenv/version"), write("work/.python-version"),
		func() error { t.Setenv("PYENV_VERSION", "2.7"); return nil },
	} {
		if err := change(); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			finder := newFinder()
			finder.Dir = filepath.Join(home, "work", "problems")
			if _, err := finder.Find(t.Context(), "python3"); err != nil {
				t.Fatal(err)
			}
		}
		if log, _ := os.ReadFile(filepath.Join(home, "log")); len(log) != i+1 {
			t.Fatalf("after change %d: asked %d times, want %d", i, len(log), i+1)
		}
	}
}

func TestMissingOrBroken(t *testing.T) {
	_, newFinder := newHome(t, "bin", map[string]string{"bin/rustc": "echo no default toolchain >&2; exit 1"})
	for name, want := range map[string]string{"javac": "cannot find javac; install a JDK", "rustc": "no default toolchain; install Rust"} {
		if _, err := newFinder().Find(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
