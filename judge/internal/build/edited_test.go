package build

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEditedFileIsBuiltAndCachedApart(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, "")
	for _, test := range []struct {
		tool, path, edited string
		files              files
	}{
		{"go", "p", "p/lib/lib.go", files{
			"go.mod": "module m\n", "p/lib/lib.go": "package lib\nconst N = 1\n",
			"p/main.go": "package main\nimport (\"fmt\"; \"m/p/lib\")\nfunc main() { fmt.Println(lib.N) }\n",
		}},
		{"gcc", "main.c", "n.h", files{"n.h": "#define N 1\n", "main.c": "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d\\n\", N); }\n"}},
		{"python3", "main.py", "lib.py", files{"lib.py": "N = 1\n", "main.py": "import lib\nprint(lib.N)\n"}},
	} {
		t.Run(test.tool, func(t *testing.T) {
			need(t, test.tool)
			dir := test.files.write(t)
			src := Source{Path: filepath.Join(dir, test.path)}
			original := mustBuild(t, b, src)
			src.Edited = map[string][]byte{filepath.Join(dir, test.edited): []byte(strings.Replace(test.files[test.edited], "1", "2", 1))}
			wantOutput(t, mustBuild(t, b, src), "", "2\n")
			wantOutput(t, original, "", "1\n")
		})
	}
}

func TestEditThatTheCompilerWouldMissIsRefused(t *testing.T) {
	t.Parallel()
	dir := files{
		"go.mod":         "module m\ngo 1.22\nrequire other v0.0.0\nreplace other => ./other\n",
		"main.go":        "package main\nimport (\"m/lib\"; \"other\")\nfunc main() { println(lib.N, other.N) }\n",
		"lib/lib.go":     "package lib\nconst N = 1\n",
		"other/go.mod":   "module other\ngo 1.22\n",
		"other/other.go": "package other\nimport \"m/lib\"\nconst N = lib.N\n",
	}.write(t)
	b := newBuilder(t, "")
	// The go command compiles lib from the disk, since another module imports it.
	for _, name := range []string{"other/other.go", "lib/lib.go"} {
		src := Source{Path: dir, Edited: map[string][]byte{filepath.Join(dir, name): []byte("package lib\nconst N = 2\n")}}
		wantIn(t, judgeError(t, b, src), "cannot build with an edited copy of", name)
	}
}

func TestEditedFileUsesThePrecompiledHeader(t *testing.T) {
	t.Parallel()
	l := newSmallLibrary(t, "g++")
	l.precompile(t)
	path := filepath.Join(files{"main.cpp": printsDigit}.write(t), "main.cpp")
	edited := map[string][]byte{path: []byte(strings.Replace(printsDigit, "digit()", "digit() + 4", 1))}
	wantOutput(t, mustBuild(t, l.Builder, Source{Path: path, Edited: edited}), "", "5")
}
