package archive

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type entry struct {
	name, content string
	link          bool
	declared      uint64 // a false size
}

// open unpacks a zip of the entries, with a temporary folder of its own.
func open(t *testing.T, entries ...entry) (folder Folder, temp string, err error) {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, e := range entries {
		size := uint64(len(e.content))
		header := &zip.FileHeader{Name: e.name, CRC32: crc32.ChecksumIEEE([]byte(e.content)), CompressedSize64: size, UncompressedSize64: size}
		if e.declared > 0 {
			header.UncompressedSize64 = e.declared
		}
		if e.link {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := writer.CreateRaw(header)
		if err == nil {
			_, err = file.Write([]byte(e.content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	writer.Close()
	path, temp := filepath.Join(t.TempDir(), "a.zip"), t.TempDir()
	if err := os.WriteFile(path, packed.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", temp)
	folder, err = Open(path)
	return folder, temp, err
}

func TestOpenUnwrapsAndFollowsInnerLinks(t *testing.T) {
	folder, temp, err := open(t,
		entry{name: `tests\a\1.in`, content: "one"},
		entry{name: "tests/2.in", content: "a/1.in", link: true},
		entry{name: "__MACOSX/._tests"})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(filepath.Join(folder.Dir, "2.in")); string(got) != "one" {
		t.Errorf("2.in holds %q, %v", got, err)
	}
	folder.Close()
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestHarmfulZipsAreRefused(t *testing.T) {
	for _, test := range []struct {
		bad  entry
		want string
	}{
		{entry{name: "../x.in"}, "leads out"},
		{entry{name: `..\x.in`}, "leads out"},
		{entry{name: "/x.in"}, "leads out"},
		{entry{name: "x.in", declared: 3 << 30}, "more than 1 GiB"},
		{entry{name: "x.in", content: "longer than it says", declared: 1}, "not a valid zip"},
		{entry{name: "x.in", content: "../../a.zip", link: true}, `link to "../../a.zip", which is outside the archive; copy the original folder with ` + "`cp -rL`"},
		{entry{name: "x.in", content: "/x", link: true}, "which is outside the archive"},
		{entry{name: "x.in", content: "gone", link: true}, "which the archive does not hold"},
		{entry{name: "x.in", content: "x.in", link: true}, "too many links"},
		{entry{name: "1.in"}, "exists"},
	} {
		_, temp, err := open(t, entry{name: "1.in"}, test.bad)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.bad, err, test.want)
		}
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("%+v: left behind %v", test.bad, left)
		}
	}
}
