package confine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// access is what a program may do at a path. If a path is given twice, the greater value applies.
type access int

const (
	link access = iota // a symbolic link on the way to another entry
	read
	device
	write
	hidden
)

// entry is one file or folder of a View.
type entry struct {
	path   string // passes through no symbolic link, though it may name one
	access access
	dir    bool
	target string // of a link
}

// View is the part of the file system that programs see. A folder comes before the entries inside it.
type View []entry

// NewView returns a view of the system's own files and the given absolute paths. It ignores paths that do not exist.
func NewView(readable, writable, hide []string) View {
	var all View
	all.add(read, systemFiles())
	all.add(device, []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"})
	all.add(read, readable)
	all.add(write, writable)
	all.add(hidden, hide)
	slices.SortFunc(all, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.path, b.path), cmp.Compare(b.access, a.access))
	})
	var view View
	for _, e := range slices.CompactFunc(all, func(a, b entry) bool { return a.path == b.path }) {
		if view.changedBy(e) {
			view = append(view, e)
		}
	}
	return view
}

func systemFiles() []string {
	paths := []string{
		"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store", "/var/lib/ghc",
		"/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
		"/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
	}
	// The settings of the loader and of common runtimes. Every program gets them, since a language
	// that the user adds in languages.toml has no way to ask for its own.
	etcPrefixes := []string{"alternatives", "crypto-policies", "fpc", "java", "ld.so.", "ld-musl", "localtime", "mono", "pypy", "python"}
	etc, _ := os.ReadDir("/etc") // without it, there is nothing to add
	for _, e := range etc {
		if slices.ContainsFunc(etcPrefixes, func(prefix string) bool { return strings.HasPrefix(e.Name(), prefix) }) {
			paths = append(paths, "/etc/"+e.Name())
		}
	}
	return paths
}

// add records where each path really leads, and the links on the way there.
func (v *View) add(a access, paths []string) {
	for _, path := range paths {
		end, links, ok := resolve(path)
		if !ok {
			continue
		}
		end.access = a
		*v = append(*v, end)
		if a != hidden {
			*v = append(*v, links...)
		}
	}
}

// resolve returns where path leads and each symbolic link on the way. ok is false if it leads nowhere.
func resolve(path string) (end entry, links []entry, ok bool) {
	const maxLinks = 40
	end = entry{path: "/", dir: true}
	for rest := path; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(strings.TrimLeft(rest, "/"), "/")
		next := filepath.Join(end.path, name)
		info, err := os.Lstat(next)
		if err != nil || len(links) > maxLinks {
			return entry{}, nil, false
		}
		if info.Mode()&os.ModeSymlink == 0 {
			end = entry{path: next, dir: info.IsDir()}
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			return entry{}, nil, false
		}
		links = append(links, entry{path: next, access: link, target: target})
		rest = target + "/" + rest
		if filepath.IsAbs(target) {
			end.path = "/"
		}
	}
	return end, links, true
}

// changedBy reports whether adding e to v would have any effect. A readable file in a readable folder has none.
func (v View) changedBy(e entry) bool {
	inherited := hidden
	for _, parent := range v {
		if parent.dir && e.path != parent.path && fspath.Within(e.path, parent.path) {
			inherited = parent.access
		}
	}
	if inherited == hidden {
		return e.access != hidden
	}
	return e.access > inherited
}
