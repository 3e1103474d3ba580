// Package archive lets a caller treat a zip file like a folder. It refuses zips that are too large or unsafe.
//
// Open unpacks a whole zip, or nothing. List unpacks nothing, and leaves each entry its own fault.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/tempdir"
)

const (
	maxUnpacked   = 1 << 30
	maxEntries    = 100_000
	maxLinkLength = 4096
)

var (
	errTooMany  = fmt.Errorf("it has more than %d entries", maxEntries)
	errTooLarge = fmt.Errorf("it unpacks to more than %d GiB", maxUnpacked>>30)
)

// Folder is a folder on disk: the user's own, or a temporary one unpacked from a zip.
type Folder struct {
	Dir  string
	temp string // what Close removes; "" for the user's own folder
}

// Close removes what Open unpacked.
func (f Folder) Close() error { return os.RemoveAll(f.temp) }

// IsZip reports whether the file's name marks it as a zip.
func IsZip(file string) bool {
	ext := strings.ToLower(filepath.Ext(file))
	return ext == ".zip" || ext == ".kpp"
}

// IsUnsupported reports whether the file's name marks it as an archive that Open cannot unpack.
func IsUnsupported(file string) bool {
	extensions := []string{".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(file)))
}

// Open returns source itself if it is a folder, and otherwise unpacks it.
// If the zip holds one folder and nothing else, Dir is that folder.
func Open(source string) (Folder, error) {
	reader, err := openZip(source)
	if err != nil {
		return Folder{}, err
	}
	if reader == nil {
		return Folder{Dir: source}, nil
	}
	defer reader.Close()
	if err := checkEntries(reader.File); err != nil {
		return Folder{}, fmt.Errorf("%s is refused: %w", source, err)
	}
	temp, err := tempdir.Make("", "judge-zip-")
	if err != nil {
		return Folder{}, err
	}
	if err := unpack(reader.File, temp); err != nil {
		os.RemoveAll(temp)
		return Folder{}, fmt.Errorf("cannot unpack %s: %w", source, err)
	}
	return Folder{Dir: soleFolder(temp), temp: temp}, nil
}

// openZip returns nil and no error if source is a folder.
func openZip(source string) (*zip.ReadCloser, error) {
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w; check the path", source, fspath.Cause(err))
	case info.IsDir():
		return nil, nil
	case !info.Mode().IsRegular(): // opening a named pipe would block
		return nil, fmt.Errorf("cannot unpack %s: %w; give a zip file or a folder", source, errIrregular)
	}
	reader, err := zip.OpenReader(source)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("cannot unpack %s: %w; give a zip file or a folder", source, err)
	}
	return reader, nil
}

// checkEntries refuses a zip that is too large, or whose names lead out of it.
func checkEntries(entries []*zip.File) error {
	err := new(usage).add(entries)
	switch {
	case errors.Is(err, errTooMany):
		return fmt.Errorf("%w; unpack it yourself and give the folder", err)
	case errors.Is(err, errTooLarge):
		return fmt.Errorf("%w; if you trust it, unpack it yourself and give the folder", err)
	case err != nil:
		return fmt.Errorf("%w; make the zip again from inside the folder", err)
	}
	return nil
}

// usage is what some zips hold together.
type usage struct {
	entries int
	bytes   uint64
}

// add counts one more zip, unless that passes a limit or has a name that leads out of it. It can trust the declared
// sizes, because archive/zip fails a read that goes past them.
func (u *usage) add(entries []*zip.File) error {
	sum := usage{u.entries + len(entries), u.bytes}
	if sum.entries > maxEntries {
		return errTooMany
	}
	for _, entry := range entries {
		if !filepath.IsLocal(filepath.FromSlash(nameOf(entry))) {
			return fmt.Errorf("its entry %q leads out of the archive", entry.Name)
		}
		sum.bytes += min(entry.UncompressedSize64, maxUnpacked+1) // min prevents an overflow
		if sum.bytes > maxUnpacked {
			return errTooLarge
		}
	}
	*u = sum
	return nil
}

// nameOf returns the entry's name with slashes, where some Windows tools write backslashes.
func nameOf(entry *zip.File) string {
	return strings.ReplaceAll(entry.Name, `\`, "/")
}

// unpack writes the entries into dir. It fails for a symbolic link that does not lead to something inside dir.
func unpack(entries []*zip.File, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	var links []string
	for _, entry := range entries {
		name := nameOf(entry)
		if strings.HasSuffix(name, "/") || entry.Mode().IsDir() {
			continue
		}
		if err := extract(root, name, entry); err != nil {
			return fmt.Errorf("entry %q: %w; make the zip again", entry.Name, err)
		}
		if entry.Mode()&fs.ModeSymlink != 0 {
			links = append(links, name)
		}
	}
	for _, link := range links {
		if err := checkLink(root, link); err != nil {
			return err
		}
	}
	return nil
}

// checkLink says why an unpacked link does not lead to something inside root, or returns nil if it does.
func checkLink(root *os.Root, link string) error {
	var cause string
	switch _, err := root.Stat(link); {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		cause = "the archive does not hold"
	case errors.Is(err, syscall.ELOOP):
		cause = "leads through too many links"
	default: // os.Root has no exported error for a path that escapes
		cause = "is outside the archive"
	}
	target, _ := root.Readlink(link) // only for the message
	return fmt.Errorf("entry %q is a link to %q, which %s; copy the original folder with `cp -rL`, which turns links into files, and zip the copy", link, target, cause)
}

// extract writes one entry, which is a file or a symbolic link.
func extract(root *os.Root, name string, entry *zip.File) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if entry.Mode()&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, maxLinkLength))
		if err != nil {
			return err
		}
		return root.Symlink(string(target), name)
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// soleFolder returns the folder in dir if there is nothing else but ignored files, and otherwise dir itself.
func soleFolder(dir string) string {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return fspath.Ignored(entry.Name()) })
	if len(entries) == 1 && entries[0].IsDir() {
		return filepath.Join(dir, entries[0].Name())
	}
	return dir
}
