package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// repository is the path of a folder inside a git work tree. Its methods run only git commands that change nothing.
type repository string

// A file is a blob in a commit, by its slash-separated path from the repository's top.
type file struct {
	mode, id, path string
	size           int64
}

const symlinkMode = "120000"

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

// prefix is the path of r from the repository's top: "" or ending in a slash.
func (r repository) prefix(ctx context.Context) (string, error) {
	prefix, err := r.output(ctx, "rev-parse", "--show-prefix")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not installed; install it, or name a file or folder instead")
	case err != nil:
		return "", fmt.Errorf("%w; the workspace must be in a git repository", err)
	}
	return prefix, nil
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
