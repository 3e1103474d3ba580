package worker

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/proc"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

func TestLanguagesAreTriedWhenAskedForAndWhenDue(t *testing.T) {
	t.Setenv("JUDGE_CACHE", t.TempDir())
	file := filepath.Join(t.TempDir(), "languages.toml")
	table := "shell = {extensions = ['.sh'], run = ['sh', '{source}']}\nabsent = {extensions = ['.no'], run = ['no-such-program', '{source}']}\n"
	if err := os.WriteFile(file, []byte(table), 0o666); err != nil {
		t.Fatal(err)
	}
	h, err := harness.New(nil, harness.Options{LanguagesFile: file})
	if err != nil {
		t.Fatal(err)
	}
	l := newLanguages(t.Context(), h)
	requireTries := func(want int64, names ...string) {
		t.Helper()
		var tries atomic.Int64
		l.startTrying(names, func() { tries.Add(1) })
		l.wait()
		if tries.Load() != want {
			t.Errorf("asking for %v made %d tries, want %d", names, tries.Load(), want)
		}
	}

	requireTries(2, "shell", "absent", "shell")
	toolchains, lacks := l.known()
	if len(toolchains) != 1 || toolchains["shell"].Settings == "" || len(lacks) != 1 || !strings.Contains(lacks["absent"], "no-such-program") {
		t.Errorf("it has %v, and lacks %v", toolchains, lacks)
	}
	requireTries(0, "shell")

	// A language that worked is given up once a try fails, whether that was due or not.
	for _, try := range []func(){func() { requireTries(1, "absent") }, func() {
		if l.tryNow([]string{"absent", "shell"}) == nil {
			t.Error("tryNow has no error")
		}
	}} {
		l.states["absent"] = languageState{toolchain: &harness.Toolchain{}, due: time.Now()}
		try()
		if toolchains, lacks := l.known(); len(toolchains) != 1 || lacks["absent"] == "" {
			t.Errorf("it has %v, and lacks %v", toolchains, lacks)
		}
	}
}
