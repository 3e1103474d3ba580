package cache

import (
	"encoding/json"
	"path/filepath"

	"cpjudge/judge/internal/base/atomicfile"
)

// Recall returns what was remembered under key.
func Recall[T any](c *Cache, key string) (T, bool) {
	var value, zero T
	path := filepath.Join(c.dir, memosDir, key)
	if !readJSON(path, &value) {
		return zero, false
	}
	markUsed(path)
	return value, true
}

// Remember stores value under key. A failure only costs asking again, so none is reported.
func Remember[T any](c *Cache, key string, value T) {
	if data, err := json.Marshal(value); err == nil {
		_ = atomicfile.Write(filepath.Join(c.dir, memosDir, key), data, 0o644)
	}
}
