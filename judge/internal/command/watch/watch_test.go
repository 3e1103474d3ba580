package watch

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

// folder is a test's files. Its inputs are the *.go in it and the *.in anywhere below.
type folder struct {
	t   *testing.T
	dir string
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) check(err error) {
	if err != nil {
		f.t.Error(err)
	}
}

// write makes the file longer each time, so that no test depends on the file system's clock.
func (f folder) write(name string) {
	old, _ := os.ReadFile(f.path(name))
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.check(os.WriteFile(f.path(name), append(old, 'x'), 0o666))
}

func (f folder) inputs() Inputs {
	inputs := Inputs{
		Files:   map[string]OwnChanges{f.path("saved"): MayCreate, f.path("binary"): MayRewrite},
		Folders: []string{f.path("cases/sum")},
	}
	for _, pattern := range []string{"*.go", "cases/sum/*/*.in"} {
		paths, _ := filepath.Glob(f.path(pattern))
		for _, path := range paths {
			inputs.Files[path] = NoOwnChanges
		}
	}
	return inputs
}

// TestRounds has real files, and a fake clock and notifier. A run takes a second, and what
// happens is logged: "run" with what changed, then "cut" or "idle".
func TestRounds(t *testing.T) {
	const second = time.Second
	for _, test := range []struct {
		name   string
		during func(folder) // what each run does itself
		user   func(f folder, pause func(time.Duration))
		want   string
	}{
		{"a save", nil, func(f folder, pause func(time.Duration)) {
			pause(2 * second)
			f.write("a.go")
		}, "run, idle, run a.go, idle"},
		{"a save by rename, of the same size", nil, func(f folder, pause func(time.Duration)) {
			pause(2 * second)
			f.write("a.tmp")
			f.check(os.Rename(f.path("a.tmp"), f.path("a.go")))
		}, "run, idle, run a.go, idle"},
		{"a slow delete and create", nil, func(f folder, pause func(time.Duration)) {
			pause(2 * second)
			f.check(os.Remove(f.path("a.go")))
			pause(3 * stillTime)
			f.write("a.go")
			f.write("a.go")
		}, "run, idle, run a.go, idle"},
		{"a burst", nil, func(f folder, pause func(time.Duration)) {
			pause(2 * second)
			for range 20 {
				f.write("a.go")
				f.write("b.go")
				pause(stillTime / 2)
			}
		}, "run, idle, run a.go b.go, idle"},
		{"an editor's swap file", nil, func(f folder, pause func(time.Duration)) {
			pause(2 * second)
			f.write(".a.go.swp")
		}, "run, idle"},
		{"saves during runs", nil, func(f folder, pause func(time.Duration)) {
			pause(second - 2*eventDelay)
			f.write("a.go")
			pause(second / 2)
			f.write("b.go")
		}, "run, cut, run a.go, cut, run b.go, idle"},
		{"a save just before a run ends", nil, func(f folder, pause func(time.Duration)) {
			pause(second - 1)
			f.write("a.go")
		}, "run, run a.go, idle"},
		{"a run's own files", func(f folder) {
			f.write("binary")
			if _, err := os.Stat(f.path("saved")); err != nil {
				f.write("saved")
			}
		}, func(f folder, pause func(time.Duration)) {
			pause(2 * second)
			f.write("binary")
			pause(second / 2)
			f.write("saved")
		}, "run, idle, run binary, cut, run saved, idle"},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := folder{t, t.TempDir()}
				f.write("a.go")
				var log []string
				w := &watcher{notifier: &notifier{events: make(chan struct{}, 1)}, poll: poll, Job: loggingJob(f, test.during, &log)}
				ctx, stop := context.WithTimeout(t.Context(), time.Minute)
				defer stop()
				go test.user(f, func(d time.Duration) {
					w.notifier.notify()
					time.Sleep(d)
				})
				w.repeat(ctx)
				if diff := cmp.Diff(test.want, strings.Join(log, ", ")); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		})
	}
}

func loggingJob(f folder, during func(folder), log *[]string) Job {
	return Job{
		Inputs: f.inputs,
		Idle:   func() { *log = append(*log, "idle") },
		Run: func(ctx context.Context, change Change) {
			*log = append(*log, strings.ReplaceAll(strings.Join(append([]string{"run"}, change.Files...), " "), f.dir+string(filepath.Separator), ""))
			if during != nil {
				during(f)
			}
			sleep(ctx, time.Second)
			if ctx.Err() != nil {
				*log = append(*log, "cut")
			}
		},
	}
}

// TestEvents turns polling off, so that only the system's events can start a run.
func TestEvents(t *testing.T) {
	f := folder{t, t.TempDir()}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	steps := []string{"a.go", "cases/sum/sample/1.in", "cases/sum/sample/2.in", "cases/sum/hidden/1.in", "a.go"}
	w := &watcher{notifier: newNotifier(), poll: time.Hour, Job: Job{Inputs: f.inputs, Run: func(context.Context, Change) {}}}
	defer w.notifier.close()
	w.Idle = func() {
		if len(steps) == 0 {
			stop()
			return
		}
		f.write(steps[0])
		steps = steps[1:]
	}
	w.repeat(ctx)
	if ctx.Err() != context.Canceled {
		t.Errorf("a write started no run; these were still to come: %q", steps)
	}
}
