package fspath

import (
	"path/filepath"
	"testing"
)

func TestWithin(t *testing.T) {
	for _, test := range []struct {
		path, dir string
		want      bool
	}{
		{"/a/b", "/a", true},
		{"/a/b/c", "/a", true},
		{"/a", "/a", true},
		{"/a", "/", true},
		{"/", "/", true},
		{"/a/..b", "/a", true},
		{"/a", "/a/b", false},
		{"/ab", "/a", false},
		{"/a", "", false},
	} {
		if got := Within(filepath.FromSlash(test.path), filepath.FromSlash(test.dir)); got != test.want {
			t.Errorf("Within(%q, %q) = %v, want %v", test.path, test.dir, got, test.want)
		}
	}
}
