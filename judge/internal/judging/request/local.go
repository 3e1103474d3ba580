package request

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Local is the Store of the machine on which requests are made. It copies nothing:
// it remembers where each file was found, so messages name the user's own paths.
// It does not check digests, so a file that has been edited since is judged as it is now.
type Local struct {
	builder *build.Builder
	cases   map[Name]localCase

	mu      sync.Mutex
	sources map[string]build.Source // by Program.key
}

type localCase struct {
	casefile.Case
	digested map[string]fs.FileInfo // its files, as they were just before their digests were taken
}

// For returns a request that lacks only its Submission, and the Store that has its files.
// It builds the checker and the interactor, so that a broken one is reported once, and not for each submission.
func For(ctx context.Context, p *harness.Problem, explain bool) (Request, *Local, error) {
	if _, err := p.Job(ctx, "", nil); err != nil {
		return Request{}, nil, err
	}
	l := &Local{builder: p.Harness.Builder, cases: map[Name]localCase{}, sources: map[string]build.Source{}}
	r := Request{
		Problem: Name(p.Name), Groups: p.Groups, Terms: p.Terms, Disclosure: p.Disclosure, Explain: explain,
		Checker: l.addOwn(p.Own.Checker), Interactor: l.addOwn(p.Own.Interactor),
	}
	for _, c := range p.Cases {
		added, err := l.addCase(c)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return r, nil, err
		}
		r.Cases = append(r.Cases, added)
	}
	var err error
	if explain {
		r.Reference, r.Oracle = l.addOwn(p.Own.Reference), l.addOwn(p.Own.Oracle)
		if p.Format != nil {
			r.Format, err = p.Stored.ReadFile(workspace.FormatFile)
		}
	}
	return r, l, err
}

func (l *Local) addCase(c casefile.Case) (Case, error) {
	local := localCase{c, map[string]fs.FileInfo{}}
	digest := func(path string) (Digest, error) {
		if path == "" {
			return "", nil
		}
		local.digested[path], _ = os.Stat(path) // if this fails, so does DigestOf, with a better message
		return DigestOf(path)
	}
	input, inputErr := digest(c.Input)
	answer, answerErr := digest(c.Answer)
	l.cases[Name(c.Name)] = local
	return Case{Name: Name(c.Name), Group: Name(c.Group), Hidden: c.Hidden, Input: input, Answer: answer}, cmp.Or(inputErr, answerErr)
}

func (l *Local) addOwn(own *harness.OwnProgram) *Program {
	if own == nil || own.Missing != nil {
		return nil
	}
	program, _ := l.AddProgram(own.Name, own.Source) // building it reports the same error, if it is ever needed
	return &program
}

// AddProgram describes a source for a request. After an error, the Program lacks some of its files.
func (l *Local) AddProgram(name string, source build.Source) (Program, error) {
	files, listErr := l.builder.Files(source)
	path, err := filepath.Abs(source.Path)
	err = cmp.Or(listErr, err)
	root := fspath.Enclosing(filepath.Dir(path), slices.Concat(files, source.Include))
	fromRoot := func(path string) Name {
		relative, _ := filepath.Rel(root, path)
		return Name(filepath.ToSlash(relative))
	}

	program := Program{Name: Name(name), Path: fromRoot(path), Alone: source.Alone}
	for _, dir := range source.Include {
		program.Include = append(program.Include, fromRoot(dir))
	}
	for i := 0; i < len(files) && err == nil; i++ {
		var content Digest
		content, err = DigestOf(files[i])
		program.Files = append(program.Files, File{fromRoot(files[i]), content})
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sources[program.key()] = source
	return program, err
}

// key tells apart all the programs of one Local: no two with the same name have the same path and scope.
func (p Program) key() string { return fmt.Sprintf("%q %q %t", p.Name, p.Path, p.Alone) }

// Source implements Store.
func (l *Local) Source(_ context.Context, program Program) (build.Source, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	source, ok := l.sources[program.key()]
	if !ok {
		return source, fmt.Errorf("the source of %s is not on this machine", program.Name)
	}
	return source, nil
}

// Case implements Store.
func (l *Local) Case(_ context.Context, c Case) (input, answer string, err error) {
	local, ok := l.cases[c.Name]
	if !ok {
		return "", "", fmt.Errorf("the case %s is not on this machine", c.Name)
	}
	return local.Input, local.Answer, nil
}

// Unchanged reports whether the files of a case are still those that its digests were taken from.
func (l *Local) Unchanged(name Name) bool {
	for path, then := range l.cases[name].digested {
		if now, _ := os.Stat(path); !fspath.Unchanged(then, now) {
			return false
		}
	}
	return true
}

// DigestOf reads the file at path.
func DigestOf(path string) (Digest, error) {
	file, err := casefile.File(path).Open(true)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return Digest(hex.EncodeToString(hash.Sum(nil))), err
}
