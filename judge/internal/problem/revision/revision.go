// Package revision copies a workspace's sources, as they were in a git commit, into the cache.
// It reads only git's objects: never the work tree or the index.
package revision

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/build/cache"
)

const (
	maxFileBytes  = 16 << 20 // a larger file is taken not to be source code, and is left out
	maxTotalBytes = 1 << 30  // a larger copy is refused
	maxWholeBytes = 64 << 20 // a larger repository is copied only in part

	treeFolder  = "revision" // in a cache entry, keeps the commit's files apart from the cache's own
	symlinkMode = "120000"   // the mode that git gives a symbolic link
)

// Workspace says what to copy.
type Workspace struct {
	Root     string
	Cases    string // the folder under Root that is left out
	CacheDir string
}

// repository is the path of a folder inside a git work tree. Its methods run only git commands that change nothing.
type repository string

// A file is a blob in a commit, by its slash-separated path from the repository's top.
type file struct {
	mode, id, path string
	size           int64
}

// At returns a copy of the workspace's Root as it was at a revision. The folders around Root are copied too, because a
// program may include or import files from them.
func (w Workspace) At(ctx context.Context, revision string) (string, error) {
	repo := repository(w.Root)
	prefix, err := repo.output(ctx, "rev-parse", "--show-prefix") // the path from the repository's top: "" or "a/b/"
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not installed; install it, or name a file or folder instead")
	}
	if err != nil {
		return "", fmt.Errorf("%w; the workspace must be in a git repository", err)
	}
	commit, err := repo.commit(ctx, revision)
	if err != nil {
		return "", err
	}
	store, err := cache.Open(w.CacheDir)
	if err != nil {
		return "", fmt.Errorf("cannot use the cache: %w; set JUDGE_CACHE to a writable folder", err)
	}
	key := cache.Key("revision", commit, prefix, w.Cases)
	entry, ok := store.Lookup(key)
	if !ok {
		files, err := repo.files(ctx, commit)
		if err != nil {
			return "", err
		}
		entry, err = repo.export(ctx, store, key, sources(files, prefix, prefix+w.Cases+"/"))
		if err != nil {
			return "", fmt.Errorf("cannot copy the commit into the cache: %w", err)
		}
	}
	return filepath.Join(entry.Dir, treeFolder, filepath.FromSlash(prefix)), nil
}

// sources picks the files to copy, leaving out those under omit. From a large repository it picks only the folder of
// the nearest go.work above the workspace, or else of the nearest go.mod, or else the workspace, which is at prefix.
func sources(files []file, prefix, omit string) []file {
	files = slices.DeleteFunc(files, func(f file) bool { return strings.HasPrefix(f.path, omit) || f.size > maxFileBytes })
	if totalSize(files) <= maxWholeBytes {
		return files
	}
	scope, found := nearestWith(files, prefix, "go.work")
	if !found {
		scope, _ = nearestWith(files, prefix, "go.mod")
	}
	return slices.DeleteFunc(files, func(f file) bool { return !strings.HasPrefix(f.path, scope) })
}

// nearestWith returns the nearest folder at or above start that has a file called name. If none has, it returns start.
func nearestWith(files []file, start, name string) (dir string, found bool) {
	for dir := start; ; dir, _ = path.Split(strings.TrimSuffix(dir, "/")) {
		if slices.ContainsFunc(files, func(f file) bool { return f.path == dir+name }) {
			return dir, true
		}
		if dir == "" {
			return start, false
		}
	}
}

// totalSize estimates the disk space that files take, counting at least one block for each.
func totalSize(files []file) (total int64) {
	const block = 4 << 10
	for _, f := range files {
		total += max(f.size, block)
	}
	return total
}

// export writes files into the cache as the entry for key.
func (r repository) export(ctx context.Context, store *cache.Cache, key string, files []file) (cache.Entry, error) {
	if totalSize(files) > maxTotalBytes {
		return cache.Entry{}, fmt.Errorf("it holds over %d GiB besides the cases; check it out with `git worktree add`, and name the problem's folder there", maxTotalBytes>>30)
	}
	stage, err := store.NewStage()
	if err != nil {
		return cache.Entry{}, err
	}
	defer os.RemoveAll(stage)
	tree := filepath.Join(stage, treeFolder)
	// A build may read files up to the top of the repository, which it recognizes by a .git folder.
	if err := os.MkdirAll(filepath.Join(tree, ".git"), 0o777); err != nil {
		return cache.Entry{}, err
	}
	root, err := os.OpenRoot(tree) // so that no path or link in a commit leads out
	if err != nil {
		return cache.Entry{}, err
	}
	if err := errors.Join(r.copy(ctx, files, root), root.Close()); err != nil {
		return cache.Entry{}, err
	}
	return store.Commit(stage, key)
}

// copy writes files under root. It gets all their contents from a single git process.
func (r repository) copy(ctx context.Context, files []file, root *os.Root) error {
	var ids strings.Builder
	for _, f := range files {
		ids.WriteString(f.id + "\n")
	}
	cmd := r.command(ctx, "cat-file", "--batch")
	cmd.Stdin = strings.NewReader(ids.String())
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	blobs := bufio.NewReader(stdout)
	for _, f := range files {
		if err := f.extract(blobs, root); err != nil {
			_ = cmd.Process.Kill() // it may have exited already
			_ = cmd.Wait()
			return fmt.Errorf("%s: %w", f.path, err)
		}
	}
	return cmd.Wait()
}

// extract takes f from the stream of `git cat-file --batch`: a header line, the content and a newline.
func (f file) extract(blobs *bufio.Reader, root *os.Root) error {
	if header, _ := blobs.ReadString('\n'); header != fmt.Sprintf("%s blob %d\n", f.id, f.size) {
		return errors.New("git cannot read it; fetch the commit in full")
	}
	content := make([]byte, f.size+1)
	if _, err := io.ReadFull(blobs, content); err != nil {
		return err
	}
	content = content[:f.size]
	name := filepath.FromSlash(f.path)
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	if f.mode == symlinkMode {
		return root.Symlink(string(content), name)
	}
	return root.WriteFile(name, content, 0o666)
}

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = string(r)
	// In a git hook these variables may hold paths from the repository's top, which are wrong from this folder.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_DIR=") || strings.HasPrefix(variable, "GIT_WORK_TREE=")
	})
	return cmd
}

func (r repository) output(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git says %q", bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// commit returns the id of the commit that revision names. It refuses a revision that git would take for an option.
func (r repository) commit(ctx context.Context, revision string) (string, error) {
	unknown := fmt.Errorf("%q is not a commit in this repository; give a branch, a tag or a hash, as in git:HEAD", revision)
	if revision == "" || strings.HasPrefix(revision, "-") {
		return "", unknown
	}
	// This takes two steps, because in a revision like ":/text" git would read "^{commit}" as part of the text.
	id, err := r.output(ctx, "rev-parse", "--verify", "--quiet", revision)
	if err == nil && !strings.HasPrefix(id, "^") {
		if commit, err := r.output(ctx, "rev-parse", "--verify", "--quiet", id+"^{commit}"); err == nil {
			return commit, nil
		}
	}
	if shallow, _ := r.output(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "", fmt.Errorf("%q is not a commit in this shallow clone; get more history with `git fetch --unshallow`, or a branch with `git fetch origin BRANCH` and name git:FETCH_HEAD", revision)
	}
	return "", unknown
}

// files lists a commit's files. Submodules are left out.
func (r repository) files(ctx context.Context, commit string) ([]file, error) {
	listing, err := r.output(ctx, "ls-tree", "-r", "-z", "--long", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	var files []file
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, path, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 4 && fields[1] == "blob" {
			size, err := strconv.ParseInt(fields[3], 10, 64)
			if err != nil {
				return nil, fmt.Errorf("git cannot read %s; fetch the commit in full", path)
			}
			files = append(files, file{mode: fields[0], id: fields[2], path: path, size: size})
		}
	}
	return files, nil
}
