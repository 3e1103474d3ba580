package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge/internal/base/fspath"
)

// onMono is a languages.toml that chooses Mono where the .NET SDK is installed too.
const onMono = `csharp.run = ["mono", "{binary}"]`

// Each compile takes seconds, so there are few. TestSameFaultSameVerdict and TestStubs have single files.
func TestKotlin(t *testing.T) {
	t.Parallel()
	need(t, "kotlinc")
	runScenarios(t, newBuilder(t, ""), []scenario{
		{name: "folder", alone: true, files: files{
			"src/main.kt": "\ufeff@file:JvmName(\"Start\")\r\npackage a.b\r\nfun main() { println(readLine()!!.toInt() * lib.two) }",
			"1 é.kt":      "package lib\nval two = listOf(1L, 2.5).size\nfun main() { println(0) }",
		}},
		{name: "syntax error", path: "d/1;.kt", files: files{"d/1;.kt": "\nfun main() { x }"}, fails: "d/1;.kt:2:14: error"},
	})
}

func TestCSharp(t *testing.T) {
	t.Parallel()
	const main = `class P { static void Main() { System.Console.WriteLine(int.Parse(System.Console.ReadLine()) * Lib.Two); } }`
	scenarios := []scenario{
		{name: "folder", files: files{
			"-1 *.cs": "\ufeff// caf\xe9\r\n" + main, "obj/Debug/AssemblyInfo.cs": "broken",
			"a,b/-1 *.cs": "class Lib {\n#if ONLINE_JUDGE\npublic static System.Numerics.BigInteger Two = 2;\n#endif\n}",
		}},
		{name: "syntax error", path: "d/a, b.cs", files: files{"d/a, b.cs": "\nclass A { int x }"}, fails: "d/a, b.cs(2,"},
		{name: "no main", path: "a.cs", files: files{"a.cs": "class A {}"}, fails: "a.cs: nothing to run"},
	}
	t.Run("mono", func(t *testing.T) {
		t.Parallel()
		need(t, "mcs", "mono")
		runScenarios(t, newBuilder(t, onMono), scenarios)
	})
	t.Run("dotnet", func(t *testing.T) {
		t.Parallel()
		need(t, "dotnet")
		modern := scenario{name: "as in a new project", files: files{"a.cs": "List<int> a = new() { 1, 1 };\nConsole.WriteLine(a.Sum());"}}
		runScenarios(t, newBuilder(t, ""), append([]scenario{modern}, scenarios...))
	})
}

func TestStrayKotlinOrCSharpDoesNotDecideAFolder(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, "")
	for names, want := range map[string]string{
		"a.kt b.py": "b.py", "a.cs b.c b.kt": "b.c", "Main.kt main.py": "main.py", "d/a.cs d/b.js": "d/b.js",
		"Main.kt gen.py": "Main.kt", "a.cs d/gen.py": "a.cs", "a.cs b.kt": "",
	} {
		folder := files{}
		for name := range strings.FieldsSeq(names) {
			folder[name] = ""
		}
		dir := folder.write(t)
		found, err := b.Files(Source{Path: dir})
		if got := strings.TrimPrefix(strings.Join(found, " "), dir+"/"); got != want || (err != nil) != (want == "") {
			t.Errorf("of %s, the program is %q (%v), want %q", names, got, err, want)
		}
	}
}

func TestMissingKotlinAndCSharp(t *testing.T) {
	for _, test := range []struct {
		file   string
		onPath files
		want   string
	}{
		{"a.kt", nil, "cannot find kotlinc; install Kotlin"},
		{"a.kt", files{"kotlinc": "#!/bin/sh\necho java: not found >&2; exit 127"}, "java: not found; install Kotlin with a JDK"},
		{"a.cs", nil, "install the .NET SDK (https://dot.net) or Mono"},
		{"a.cs", files{"dotnet": "#!/bin/sh\necho no libhostfxr >&2; exit 1", "mcs": ""}, "no libhostfxr; install the .NET SDK"},
		{"a.cs", files{"dotnet": "#!/bin/sh\n# a runtime with no SDK", "mcs": ""}, "cannot find mono; install Mono"},
	} {
		t.Setenv("PATH", test.onPath.write(t))
		wantIn(t, judgeError(t, newBuilder(t, ""), sourceOf(t, test.file, "")), test.want)
	}
}

func TestKotlinNeedsNoJavaOnPath(t *testing.T) {
	need(t, "kotlinc")
	kotlinc, err := exec.LookPath("kotlinc")
	must(t, err)
	kotlinc = fspath.Resolve(kotlinc)
	// Homebrew's kotlinc is such a script: only it knows where Java is.
	wrapper := "#!/bin/sh\nPATH='" + os.Getenv("PATH") + "' CONDA_PREFIX='" + filepath.Dir(filepath.Dir(kotlinc)) + "' exec kotlinc \"$@\""
	t.Setenv("PATH", files{"kotlinc": wrapper}.write(t))
	j, err := newBuilder(t, "").choose(t.Context(), sourceOf(t, "a.kt", ""))
	must(t, err)
	if j.runner.Kind != "java" {
		t.Errorf("programs would run on %+v", j.runner)
	}
}
