package request

import (
	"cmp"
	"context"
	"errors"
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
// Only Open checks digests, so here a file that has been edited since is judged as it is now.
type Local struct {
	builder *build.Builder
	cases   map[Name]localCase

	mu      sync.Mutex
	sources map[string]build.Source // by Program.key
	paths   map[Digest][]string     // where each content was found
}

type localCase struct {
	casefile.Case
	digested map[string]fs.FileInfo // its files, as they were just before their digests were taken
}

// For returns a request that lacks only its Submission, and the Store that has its files.
func For(ctx context.Context, p *harness.Problem, explain bool) (Request, *Local, error) {
	for _, tool := range []*harness.OwnProgram{p.Own.Checker, p.Own.Interactor} {
		if tool != nil && tool.Missing != nil {
			return Request{}, nil, tool.Missing
		}
	}
	l := &Local{builder: p.Harness.Builder, cases: map[Name]localCase{}, sources: map[string]build.Source{}, paths: map[Digest][]string{}}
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
		return l.addFile(path)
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
	return new(l.AddProgram(own.Name, own.Source))
}

// AddProgram describes a source for a request. It needs no compiler. If the source cannot be read, the Program says why.
func (l *Local) AddProgram(name string, source build.Source) Program {
	program, err := l.describe(source)
	if err != nil {
		_, ownFault := errors.AsType[*build.CompileError](err)
		program = Program{ShownAs: Name(cmp.Or(source.ShownAs, source.Path)), Failure: &Failure{Message: Name(err.Error()), OwnFault: ownFault}}
	}
	program.Name, program.Alone = Name(name), source.Alone
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sources[program.key()] = source
	return program
}

func (l *Local) describe(source build.Source) (Program, error) {
	parts, err := l.builder.Parts(source)
	if err != nil {
		return Program{}, err
	}
	fromRoot := func(path string) Name { return Name(filepath.ToSlash(parts.Place(path))) }
	program := Program{ShownAs: Name(parts.Display(parts.Path)), Language: parts.Language, Path: fromRoot(parts.Path)}
	for _, dir := range parts.Include {
		program.Include = append(program.Include, Include{fromRoot(dir), Name(parts.Display(dir))})
	}
	for _, dir := range parts.Folders {
		program.Folders = append(program.Folders, fromRoot(dir))
	}
	for _, note := range parts.Withheld {
		program.Withheld = append(program.Withheld, Name(note))
	}
	for _, path := range parts.Files {
		content, err := l.addFile(path)
		if err != nil {
			return Program{}, err
		}
		program.Files = append(program.Files, File{fromRoot(path), content})
	}
	return program, nil
}

// addFile takes a file's digest, and remembers where that content is.
func (l *Local) addFile(path string) (Digest, error) {
	digest, err := DigestOf(path)
	if err != nil {
		return "", err
	}
	// Many students may hand in the same file. Only the first and the latest are kept, in case one is removed.
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.paths[digest]; !slices.Contains(known, path) {
		l.paths[digest] = slices.Concat(known[:min(len(known), 1)], []string{path})
	}
	return digest, nil
}

// Open returns the content that has a digest. If the file has been edited since, reading fails in place of ending.
func (l *Local) Open(digest Digest) (io.ReadCloser, error) {
	l.mu.Lock()
	paths := l.paths[digest]
	l.mu.Unlock()
	err := fmt.Errorf("no file on this machine has the digest %s", digest)
	for _, path := range paths {
		var file io.ReadCloser
		file, err = casefile.File(path).Open(true)
		if err == nil {
			return verify(file, digest, fmt.Errorf("%s was changed during grading; grade again once it is as it should be", path)), nil
		}
	}
	return nil, err
}

// key tells apart all the programs of one Local: no two with the same name have the same path and scope.
func (p Program) key() string { return fmt.Sprintf("%q %q %t", p.Name, p.ShownAs, p.Alone) }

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
