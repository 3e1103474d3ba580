package stdlib

import (
	"cmp"
	"flag"
	"go/build"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write table.txt from this toolchain's api folder")

func TestTable(t *testing.T) {
	listed := readAPI(filepath.Join(build.Default.GOROOT, "api"))
	if len(listed) == 0 {
		t.Skip("install a Go release from go.dev/dl, which has the api folder, to run this test")
	}
	if *update {
		writeTable(t, listed)
		return
	}
	stored := Load(t.TempDir())
	newest := slices.MaxFunc(slices.Collect(maps.Values(stored)), version.Compare)
	maps.DeleteFunc(listed, func(_ Symbol, since string) bool { return version.Compare(since, newest) > 0 })
	if !maps.Equal(listed, stored) {
		t.Errorf("table.txt is stale; run go generate (-api +table):\n%s", gocmp.Diff(listed, stored))
	}
}

func writeTable(t *testing.T, history History) {
	names := map[string][]string{}
	for symbol, since := range history {
		heading := since + " " + symbol.Package
		names[heading] = append(names[heading], cmp.Or(symbol.Name, "."))
	}
	var lines strings.Builder
	for _, heading := range slices.Sorted(maps.Keys(names)) {
		slices.Sort(names[heading])
		lines.WriteString(heading + " " + strings.Join(names[heading], " ") + "\n")
	}
	if err := os.WriteFile("table.txt", []byte(lines.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestLoadWithoutAPIFolder(t *testing.T) {
	history := Load(t.TempDir())
	for symbol, want := range map[Symbol]string{
		{"slices", ""}:                   "go1.21",
		{"slices", "Sort"}:               "go1.21",
		{"slices", "Sorted"}:             "go1.23",
		{"sync/atomic", "Pointer"}:       "go1.19",
		{"bytes", "Buffer.Available"}:    "go1.21",
		{"os/exec", "Cmd.WaitDelay"}:     "go1.20",
		{"reflect", "Type.OverflowInt"}:  "go1.23",
		{"fmt", "Println"}:               "", // listed again when its parameter became ...any
		{"io/ioutil", "ReadAll"}:         "", // listed again as deprecated
		{"io/fs", "FileInfo.Size"}:       "", // as old as os.FileInfo, which moved
		{"container/list", "List.Front"}: "",
	} {
		if got := history[symbol]; got != want {
			t.Errorf("%s came with %q, want %q", symbol, got, want)
		}
	}
}
