package grade

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/problem/casefile"
)

// stamp identifies a case by its name and content.
type stamp struct {
	key   string
	files map[string]fs.FileInfo // as they were before the key was made
}

func stampOf(c casefile.Case) (stamp, error) {
	s := stamp{files: map[string]fs.FileInfo{}}
	parts := []string{c.Name}
	for _, path := range []string{c.Input, c.Answer} {
		if path == "" {
			continue
		}
		if info, err := os.Stat(path); err == nil { // if not, reading it gives the better message
			s.files[path] = info
		}
		hash, err := hashOf(path)
		if err != nil {
			return stamp{}, err
		}
		parts = append(parts, hash)
	}
	s.key = cache.Key(parts...)
	return s, nil
}

// current reports whether the case's files are still those that the key was made from.
func (s stamp) current() bool {
	for path, then := range s.files {
		now, err := os.Stat(path)
		if err != nil || !os.SameFile(then, now) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()) {
			return false
		}
	}
	return true
}

// ownHash identifies this build of the judge.
func ownHash() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find the judge's own binary: %w", err)
	}
	return hashOf(path)
}

func hashOf(path string) (string, error) {
	file, err := casefile.File(path).Open(true)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return string(hash.Sum(nil)), err
}
