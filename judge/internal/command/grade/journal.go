package grade

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	journalFolder = "grades"
	pageSuffix    = ".results"
	keepUnused    = 14 * 24 * time.Hour
	maxEntrySize  = 1 << 20
)

// journal keeps results in the cache: a file for each job, and in it a line for each case.
// The lines hold hidden data, so only the user may read them.
type journal struct {
	dir     string
	terms   string // what decides a result besides the job and the case
	cases   map[string]stamp
	fresh   bool
	warn    func(string)
	resumed atomic.Int64
}

// entry is a line of the journal.
type entry struct {
	Key    string
	Result verdict.Case
}

func openJournal(ctx context.Context, p *harness.Problem, fresh bool) (*journal, error) {
	j := &journal{dir: filepath.Join(p.CacheDir, journalFolder), cases: map[string]stamp{}, fresh: fresh, warn: p.Warn}
	if err := os.MkdirAll(j.dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep results: %w; set JUDGE_CACHE to a writable folder", err)
	}
	j.sweep(time.Now().Add(-keepUnused))
	for _, c := range p.Cases {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		var err error
		if j.cases[c.Name], err = stampOf(c); err != nil {
			return nil, err
		}
	}
	judge, err := ownHash()
	j.terms = cache.Key(judge, string(p.Isolation()))
	return j, err
}

// sweep removes the pages that were last used before a time.
func (j *journal) sweep(before time.Time) {
	files, _ := os.ReadDir(j.dir) // they can wait for the next sweep
	for _, file := range files {
		if info, err := file.Info(); err == nil && filepath.Ext(file.Name()) == pageSuffix && info.ModTime().Before(before) {
			os.Remove(filepath.Join(j.dir, file.Name()))
		}
	}
}

// page is the results of one job. It implements harness.Record.
type page struct {
	*journal
	path        string
	results     map[string]verdict.Case // by the case's key
	interrupted func() bool
}

func (j *journal) page(ctx context.Context, submission string, job runner.Job) *page {
	// The whole job, so that a new limit or rule cannot be left out. It is plain data, which always encodes.
	encoded, _ := json.Marshal(job)
	p := &page{
		journal:     j,
		path:        filepath.Join(j.dir, cache.Key(j.terms, submission, string(encoded))+pageSuffix),
		results:     map[string]verdict.Case{},
		interrupted: func() bool { return ctx.Err() != nil },
	}
	if j.fresh {
		os.Remove(p.path)
	} else {
		p.load()
	}
	return p
}

// load reads what it can: a result that is missing or torn is only judged again.
func (p *page) load() {
	file, err := os.Open(p.path)
	if err != nil {
		return
	}
	defer file.Close()
	_ = os.Chtimes(p.path, time.Time{}, time.Now()) // keeps it from the sweep
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxEntrySize)
	for lines.Scan() {
		var e entry
		if json.Unmarshal(lines.Bytes(), &e) == nil && settled(e.Result.Verdict) {
			p.results[e.Key] = e.Result
		}
	}
}

// settled reports whether a verdict is about the submission, and so worth keeping.
func settled(v verdict.Verdict) bool { return v != "" && v != verdict.JE && v != verdict.Skip }

// Get returns the result of c from an earlier run.
func (p *page) Get(c casefile.Case) (verdict.Case, bool) {
	result, ok := p.results[p.cases[c.Name].key]
	if ok {
		p.resumed.Add(1)
		result.Name, result.Hidden, result.Group = c.Name, c.Hidden, c.Group
	}
	return result, ok
}

// Put keeps a result, unless a Ctrl-C or an edit of the case may have had a hand in it.
func (p *page) Put(result verdict.Case) {
	c := p.cases[result.Name]
	if !settled(result.Verdict) || p.interrupted() || !c.current() {
		return
	}
	result.Evidence.Stderr = clip(result.Evidence.Stderr)
	if err := p.append(entry{c.key, result}); err != nil {
		p.warn(fmt.Sprintf("cannot keep results in %s, so this run cannot be resumed; check its permissions and free space", p.dir))
	}
}

// append makes one write, so that the lines of two graders do not mix.
// The newline comes first, to part it from whatever a killed grader left.
func (p *page) append(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(p.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append([]byte{'\n'}, line...))
	return errors.Join(err, file.Close())
}
