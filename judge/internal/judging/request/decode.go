package request

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/protocol"
)

// The limits on a request. Those on a program are above a build's own, so they refuse nothing that could be built.
const (
	maxEncodedBytes = 16 << 20
	maxCases        = 50_000
	maxPaths        = 4000   // files and folders that one program lists
	maxFolders      = 20_000 // in one program, with those that its paths imply
	maxPathBytes    = 2000
	maxArgsBytes    = 128 << 10
)

// Decode reads a request that came from elsewhere, and is not trusted. It refuses one that could lead
// a Host out of its own folders, or that asks for more than a problem.toml may.
func Decode(data []byte) (Request, error) {
	if len(data) > maxEncodedBytes {
		return Request{}, fmt.Errorf("the request is larger than %d MiB, the limit", maxEncodedBytes>>20)
	}
	var r Request
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return Request{}, fmt.Errorf("cannot read the request: %w; run the same release of the judge on all machines", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Request{}, errors.New("cannot read the request: more follows its end")
	}
	if err := cmp.Or(r.checkFiles(), r.checkCases(), r.checkTools(), checkTerms(r.Terms), workspace.CheckGroups(r.Groups)); err != nil {
		return Request{}, fmt.Errorf("the request is not valid: %w", err)
	}
	return r, nil
}

// checkFiles checks all of r that decides which files a Cache writes.
func (r Request) checkFiles() error {
	for _, digest := range r.Digests() {
		if !digest.isValid() {
			return fmt.Errorf("%.80q is not a digest", digest)
		}
	}
	for _, program := range r.programs() {
		if err := program.check(); err != nil {
			return fmt.Errorf("the program %.80q: %w", program.Name, err)
		}
	}
	return nil
}

func (r Request) checkCases() error {
	if len(r.Cases) > maxCases {
		return fmt.Errorf("it has more than %d cases, the limit", maxCases)
	}
	seen := make(map[Name]bool, len(r.Cases))
	for _, c := range r.Cases {
		if !c.Name.isLocal() || seen[c.Name] || c.Group != "" && !c.Group.isLocal() {
			return fmt.Errorf("the case %.80q must be listed once, and it and its group must be named by relative paths", c.Name)
		}
		seen[c.Name] = true
	}
	return nil
}

func (r Request) checkTools() error {
	switch terms := r.Terms; {
	case !slices.Contains([]protocol.Protocol{"", protocol.Testlib, protocol.Kattis}, terms.Protocol):
		return fmt.Errorf("unknown protocol %.80q", terms.Protocol)
	case terms.Protocol == "" && (r.Checker != nil || r.Interactor != nil):
		return errors.New("a checker or an interactor needs a protocol")
	case r.Interactor != nil && terms.Files.Input+terms.Files.Output != "":
		return errors.New("with an interactor there can be no input_file or output_file")
	case len(strings.Join(terms.CheckerArgs, " ")) > maxArgsBytes:
		return fmt.Errorf("checker_args is longer than %d KiB, the limit", maxArgsBytes>>10)
	}
	return nil
}

// checkTerms holds the terms to the rules of problem.toml, whose keys its errors name.
func checkTerms(t runner.Terms) error {
	wholeMiB := func(size int64) float64 { return math.Ceil(float64(size) / (1 << 20)) }
	errs := []error{
		checkNumber("time_limit", t.TimeLimit.Seconds(), workspace.Seconds),
		checkNumber("checker_time_limit", t.ToolTimeLimit().Seconds(), workspace.Seconds),
		checkNumber("memory_limit", wholeMiB(t.MemoryLimit), workspace.MiB),
		checkNumber("output_limit", wholeMiB(t.OutputLimit), workspace.MiB),
	}
	for _, tolerance := range []*float64{t.Check.AbsTolerance, t.Check.RelTolerance} {
		if tolerance != nil {
			errs = append(errs, checkNumber("a tolerance", *tolerance, workspace.Tolerance))
		}
	}
	for _, name := range []string{t.Files.Input, t.Files.Output} {
		if err := workspace.CheckFileName(name); name != "" && err != nil {
			errs = append(errs, fmt.Errorf("input_file and output_file %w", err))
		}
	}
	if t.Files.Input != "" && strings.EqualFold(t.Files.Input, t.Files.Output) {
		errs = append(errs, errors.New("input_file and output_file must differ"))
	}
	return cmp.Or(append(errs, new(t.Check.Mode).UnmarshalText([]byte(t.Check.Mode)))...)
}

func checkNumber[T comparable](key string, number float64, unit func(float64) (T, error)) error {
	if _, err := unit(number); err != nil {
		return fmt.Errorf("%s %w", key, err)
	}
	return nil
}

// check makes sure that p's files can be written in a folder of its own, and that its Path is among them.
func (p Program) check() error {
	if p.Language == "" || p.ShownAs == "" || slices.ContainsFunc(p.Include, func(dir Include) bool { return dir.ShownAs == "" }) {
		return errors.New("it lacks its language, or a name for messages")
	}
	paths := p.folders()
	if len(paths)+len(p.Files) > maxPaths {
		return fmt.Errorf("it has more than %d files and folders, the limit", maxPaths)
	}
	isFolder := map[Name]bool{".": true}
	for _, dir := range paths {
		isFolder[dir] = true
	}
	for _, file := range p.Files {
		paths = append(paths, file.Path)
	}
	for _, name := range paths {
		if !name.isLocal() {
			return fmt.Errorf("%.80q is not a path within its folder", name)
		}
		for dir := name.dir(); !isFolder[dir]; dir = dir.dir() {
			isFolder[dir] = true
		}
		if len(isFolder) > maxFolders {
			return fmt.Errorf("it has more than %d folders, the limit", maxFolders)
		}
	}
	isFile := map[Name]bool{}
	for _, file := range p.Files {
		if isFile[file.Path] || isFolder[file.Path] {
			return fmt.Errorf("%.80q is there twice", file.Path)
		}
		isFile[file.Path] = true
	}
	if !isFile[p.Path] && !isFolder[p.Path] {
		return fmt.Errorf("%.80q is none of its files and folders", p.Path)
	}
	return nil
}

// folders lists those that p needs besides the folders of its files.
func (p Program) folders() []Name {
	folders := slices.Clone(p.Folders)
	for _, dir := range p.Include {
		folders = append(folders, dir.Path)
	}
	return folders
}

// isLocal reports whether n is a clean path that stays within the folder where it starts. fs.ValidPath would demand UTF-8.
func (n Name) isLocal() bool {
	name := string(n)
	return len(name) <= maxPathBytes && path.Clean(name) == name && filepath.IsLocal(name) && !strings.Contains(name, "\x00")
}

func (n Name) dir() Name { return Name(path.Dir(string(n))) }
