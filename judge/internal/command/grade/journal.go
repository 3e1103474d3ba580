package grade

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	journalFolder = "grades"
	journalSuffix = ".results"
	keepUnused    = 14 * 24 * time.Hour
	maxEntrySize  = 1 << 20
)

// journal keeps results in the cache: a file for each job, and in it a line for each case.
// The lines hold hidden data, so only the user may read them.
type journal struct {
	dir        string
	machineKey string            // what decides a result besides the job and the case: the judge's binary, isolation and limits
	caseKeys   map[string]string // from a case's name to a key of its name and content
	files      *request.Local
	session    string // the id of this command, which tells its own entries from earlier ones
	fresh      bool
	warn       func(string)
	resumed    atomic.Int64
}

// entry is a line of a journal's file.
type entry struct {
	Key     string // the case's
	Result  verdict.Case
	Session string
	Origin  *origin `json:",omitempty"` // only for a worker's result
}

// openJournals gives each problem its journal. What they share is worked out once.
func (s *session) openJournals() error {
	h, id := s.harness, rand.Text()
	dir := filepath.Join(h.CacheDir, journalFolder)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("cannot keep results: %w; set JUDGE_CACHE to a writable folder", err)
	}
	removeUnusedResults(dir, time.Now().Add(-keepUnused))
	machineKey, err := keyOfMachine(h)
	if err != nil {
		return err
	}
	for _, p := range s.problems {
		p.journal = &journal{
			dir: dir, machineKey: machineKey, caseKeys: map[string]string{}, files: p.files,
			session: id, fresh: s.options.Fresh, warn: h.Warn,
		}
		for _, c := range p.request.Cases {
			p.journal.caseKeys[string(c.Name)] = cache.Key(string(c.Name), string(c.Input), string(c.Answer))
		}
	}
	return nil
}

func keyOfMachine(h *harness.Harness) (string, error) {
	binary, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find the judge's own binary: %w", err)
	}
	digest, err := request.DigestOf(binary)
	// A program can survive an inherited limit and then go wrong, so the sentences that name such limits count too.
	support := h.Support()
	return cache.Key(string(digest), string(h.Isolation()), cache.Key(support.Unenforced...), cache.Key(support.Quirks...)), err
}

func removeUnusedResults(dir string, cutoff time.Time) {
	files, _ := os.ReadDir(dir) // what cannot be listed now can be removed another time
	for _, file := range files {
		if info, err := file.Info(); err == nil && filepath.Ext(file.Name()) == journalSuffix && info.ModTime().Before(cutoff) {
			os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

// jobJournal is the file of one job's results. It implements harness.Journal.
type jobJournal struct {
	*journal
	path        string
	entries     map[string]entry // by the case's key
	interrupted func() bool
}

// open returns the results of a job on this machine.
func (j *journal) open(ctx context.Context, job runner.Job) *jobJournal {
	// The key covers the whole job, so that a limit or rule that is added later cannot be
	// forgotten. The name is added as it is, since JSON changes bytes that are not UTF-8.
	encoded, _ := json.Marshal(job) // its exported fields are plain data, which always encodes
	file := j.file(ctx, cache.Key(job.Name, string(encoded)))
	file.load()
	return file
}

// fileOf returns the file, not yet loaded, for a request that goes to the workers.
// Their toolchains are not in its key, but in each entry.
func (j *journal) fileOf(ctx context.Context, r request.Request) *jobJournal {
	// These change no result of a case.
	r.Cases, r.Groups, r.Explain, r.Format, r.Reference, r.Oracle = nil, nil, false, nil, nil, nil
	encoded, _ := json.Marshal(r) // plain data, which always encodes
	return j.file(ctx, string(encoded))
}

func (j *journal) file(ctx context.Context, key string) *jobJournal {
	return &jobJournal{
		journal:     j,
		path:        filepath.Join(j.dir, cache.Key(j.machineKey, key)+journalSuffix),
		entries:     map[string]entry{},
		interrupted: func() bool { return ctx.Err() != nil },
	}
}

// load reads the file, or with --fresh discards it. It ignores errors: a result that is missing or half written is judged again.
func (j *jobJournal) load() {
	if j.fresh {
		os.Remove(j.path)
		return
	}
	file, err := os.Open(j.path)
	if err != nil {
		return
	}
	defer file.Close()
	_ = os.Chtimes(j.path, time.Time{}, time.Now()) // marks it as used
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxEntrySize)
	for lines.Scan() {
		var e entry
		if json.Unmarshal(lines.Bytes(), &e) == nil && isAboutSubmission(e.Result.Verdict) {
			j.entries[e.Key] = e
		}
	}
}

func isAboutSubmission(v verdict.Verdict) bool {
	return v != "" && v != verdict.JE && v != verdict.Skip
}

// Get returns the result of c from an earlier run.
func (j *jobJournal) Get(c casefile.Case) (verdict.Case, bool) {
	e, ok := j.entries[j.caseKeys[c.Name]]
	if !ok {
		return verdict.Case{}, false
	}
	if e.Session != j.session {
		j.resumed.Add(1)
	}
	e.Result.Name, e.Result.Hidden, e.Result.Group = c.Name, c.Hidden, c.Group
	return e.Result, true
}

// Put keeps a result of this machine's.
func (j *jobJournal) Put(result verdict.Case) { j.put(result, nil) }

// put keeps a result, unless a Ctrl-C or an edit of the case may have affected it.
func (j *jobJournal) put(result verdict.Case, from *origin) {
	if !isAboutSubmission(result.Verdict) || j.interrupted() || !j.files.Unchanged(request.Name(result.Name)) {
		return
	}
	result.Evidence.Stderr = request.TrimStderr(result.Evidence.Stderr)
	if err := j.append(entry{j.caseKeys[result.Name], result, j.session, from}); err != nil {
		j.warn(fmt.Sprintf("cannot keep results in %s, so this run cannot be resumed; check its permissions and free space", j.dir))
	}
}

// append makes a single write, so that the lines of two graders do not mix.
// The newline comes first, in case a killed grader left half a line.
func (j *jobJournal) append(e entry) error {
	line, _ := json.Marshal(e) // plain data, which always encodes
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append([]byte{'\n'}, line...))
	return errors.Join(err, file.Close())
}
