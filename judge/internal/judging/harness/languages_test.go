package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestCheckLanguage(t *testing.T) {
	t.Setenv("JUDGE_CACHE", t.TempDir())
	dir := t.TempDir()
	file, compiler := filepath.Join(dir, "languages.toml"), filepath.Join(dir, "compiler")
	write := func(path, content string) {
		if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := New(nil, Options{LanguagesFile: file}); !strings.Contains(fmt.Sprint(err), "cannot read "+file) {
		t.Errorf("with no such file, got %v", err)
	}
	const row = "run = ['sh', '{source}']\ntrial_program = 'echo ok'\n"
	write(compiler, "exit 1")
	write(file, "[shell]\nextensions = ['.sh']\ntime_factor = 1.5\ninclude = ['only-on-the-grader']\n"+row+
		"[absent]\nextensions = ['.no']\nrun = ['no-such-program', '{source}']\n"+
		"[mended]\nextensions = ['.x']\ncompile = ['sh', '"+compiler+"', '{source}']\n"+row)
	h, err := New(nil, Options{LanguagesFile: file})
	if err != nil {
		t.Fatal(err)
	}
	got, err := h.CheckLanguage(t.Context(), "shell")
	if err != nil || got.Version == "" || strings.HasPrefix(got.Version, "/") || got.Settings != "run: sh {source}; time_factor: 1.5" {
		t.Errorf("got %+v, %v", got, err)
	}
	for name, says := range map[string]string{"cobol": "language cobol", "absent": "cannot find no-such-program", "mended": "cannot compile"} {
		if _, err := h.CheckLanguage(t.Context(), name); !strings.Contains(fmt.Sprint(err), says) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	write(compiler, "exit 0")
	h.refreshed.Store(new(time.Now().Add(-refreshInterval)))
	if _, err := h.CheckLanguage(t.Context(), "mended"); err != nil {
		t.Errorf("the old failure is remembered: %v", err)
	}
}
