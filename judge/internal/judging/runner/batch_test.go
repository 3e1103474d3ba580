package runner

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// shellBatch runs a script, in an empty folder, on a case in each of the groups.
// The inputs are 1, 2 and so on, and the expected output is always 0.
func shellBatch(t *testing.T, script string, limit time.Duration, groups ...string) Batch {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the program is a script for sh")
	}
	t.Chdir(t.TempDir())
	program, err := build.Shell(script)
	if err != nil {
		t.Fatal(err)
	}
	batch := Batch{Job: Job{Program: program, Terms: Terms{TimeLimit: limit}}, Workers: 1, Judged: func(verdict.Case) {}}
	for i, group := range groups {
		name := strconv.Itoa(i + 1)
		c := casefile.Case{Name: name, Group: group, Input: filepath.Join("cases", name+".in"), Answer: filepath.Join("cases", name+".out")}
		for path, content := range map[string]string{c.Input: name, c.Answer: "0"} {
			if err := casefile.Bytes([]byte(content+"\n")).Save(path, true); err != nil {
				t.Fatal(err)
			}
		}
		batch.Cases = append(batch.Cases, c)
	}
	return batch
}

func TestAFreeJobHelpsWithTheCasesThatWait(t *testing.T) {
	// The first case ends only once the second has begun, so a single worker would time out.
	batch := shellBatch(t, "read n; touch begun$n; until test -e begun2; do sleep 0.01; done; echo 0", 10*time.Second, "", "", "")
	r := New(Options{Jobs: 2})
	unfinished, finish := context.WithCancel(t.Context())
	var helping sync.WaitGroup
	helping.Go(func() { r.Help(unfinished) })
	results, _ := r.JudgeAll(t.Context(), batch)
	finish()
	helping.Wait()
	if verdict.Count(results, verdict.AC) != len(batch.Cases) {
		t.Errorf("not every case passed: %+v", results)
	}
}
