package build

import (
	"strings"
	"testing"
)

const (
	cDouble   = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", FACTOR * n); }\n"
	javaPrint = "public static void main(String[] a) { System.out.println(%s); }"
)

func javaMain(expression string) string { return strings.Replace(javaPrint, "%s", expression, 1) }

func TestCAndCPP(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "g++")
	runScenarios(t, newBuilder(t, ""), []scenario{
		{name: "headers across the repository", path: "sol/@a b.c", files: files{
			".git/HEAD": "", "sol/@a b.c": "\ufeff#include \"../lib/a.h\"\r\n" + cDouble, "sol/a b.c": "broken",
			"lib/a.h": "#pragma once\n# include \"b.h\"", "lib/b.h": "#include \"a.h\"\n#define FACTOR (ONLINE_JUDGE + __OPTIMIZE__)",
		}},
		{name: "folder", files: files{
			"-a.cpp": "int two();\n#include \"part.cpp\"\n" + cDouble, "part.cpp": "#define FACTOR two()\nint once;", "src/b.cc": "int two() { return 2; }",
		}},
		{name: "include folder", path: "tools/check/a.cpp", include: "tools", files: files{
			"tools/check/a.cpp": "#include <testlib.h>\n" + cDouble, "tools/testlib.h": "#define FACTOR 2",
		}},
		{name: "syntax error", path: "a.cpp", files: files{"a.cpp": "\nint main() { x; }"}, fails: "a.cpp:2:14: error"},
		{name: "no main", path: "a.c", files: files{"a.c": "int x;"}, fails: "main"},
		{name: "case file", path: "a.c", files: files{"a.c": `#include "1.ans"`, "1.ans": "SECRET"}, fails: "1.ans: a case file"},
		{name: "dotfile", path: "a.c", files: files{"a.c": `#include ".env"`, ".env": "SECRET"}, fails: ".env: a dotfile"},
		{name: "outside the project", path: "p/a.c", files: files{"p/a.c": `#include "../x.h"`, "x.h": "SECRET"}, fails: "x.h: outside the source's folder"},
		{name: "the remedy for that", path: "p/a.c", files: files{"p/a.c": `#include "../x.h"`, "x.h": "SECRET"}, fails: "add its folder to include"},
		{name: "classmate", path: "a.c", alone: true, files: files{"a.c": `#include "b.c"`, "b.c": "SECRET"}, fails: "b.c: outside the submission"},
	})
}

func TestChangedCompileCommandOfC(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	b := newBuilder(t, `c.compile = ["gcc", "-DFACTOR=2", "-o", "{binary}", "{source}"]`)
	runScenarios(t, b, []scenario{{name: "one key overridden", files: files{"a.c": cDouble}}})

	b = newBuilder(t, `c.compile = ["gcc", "-o", "{binary}", "{source}", "-lmissing"]`)
	wantIn(t, judgeError(t, b, sourceOf(t, "a.c", "#warning names the source\nint main() {}")), "cannot compile even a trivial program")
}

func TestJava(t *testing.T) {
	t.Parallel()
	need(t, "javac", "java")
	long := strings.Repeat("contest.", 10)
	runScenarios(t, newBuilder(t, ""), []scenario{
		{name: "package, siblings and no public class", path: "com/x/-a.java", files: files{
			".git/HEAD":      "",
			"com/x/-a.java":  "\ufeffpackage com.x; import lib.*; // caf\xe9 public class No {\r\nclass First {} class Sol { static class In {" + javaMain("Two.get() * One.b") + "} }",
			"com/x/One.java": "package com.x; class One { static int b = 1; }", "com/x/b.java": "class Sol { broken",
			"lib/Two.java": "package lib; public class Two { public static int get() { return 2; } }",
		}},
		{name: "folder", alone: true, files: files{
			"src/Main.java": "package " + long + "x; public class Main {" + javaMain("Gen.two") + "}",
			"Gen.java":      "package " + long + "x; class Gen { static int two = 2;" + javaMain("0") + "}",
		}},
		{name: "syntax error", path: "my solution.java", files: files{"my solution.java": "public class A {\nint x }"}, fails: "my solution.java:2: error"},
		{name: "no main", path: "A.java", files: files{"A.java": "class A {}"}, fails: "A.java: nothing to run"},
	})
}

func TestPython(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	runScenarios(t, newBuilder(t, ""), []scenario{
		{name: "local imports", path: "-a.py", files: files{
			"-a.py":           "\ufeff'''\r\nimport broken\r\n'''\r\nimport os, one as o\r\nfrom pkg import (\r\n  two,\r\n)\r\nif __name__ == '__main__': print(o.n * two.n)",
			"one.py":          "n = int(input())",
			"pkg/__init__.py": "", "pkg/two.py": "from .three import n", "pkg/three.py": "n = 2", "broken.py": "(",
		}},
		{name: "named like the library that it uses", path: "colorsys.py", files: files{"colorsys.py": "from colorsys import rgb_to_hsv\nprint(2)"}},
		{name: "folder", files: files{"__main__.py": "print(__import__('a').n)", "a.py": "n = 2", "notes.txt": ""}},
		{name: "syntax error", path: "a.py", files: files{"a.py": "import b", "b.py": "\nprint 1"}, fails: `"b.py", line 2`},
		{name: "bad indentation", path: "a.py", files: files{"a.py": "1\n  2"}, fails: "a.py, line 2"},
		{name: "no entry point", files: files{"a.py": "", "b.py": ""}, fails: "starts in a.py or b.py"},
	})
}

func TestRust(t *testing.T) {
	t.Parallel()
	need(t, "rustc")
	runScenarios(t, newBuilder(t, ""), []scenario{
		{name: "modules", path: "-my a.rs", files: files{
			"-my a.rs": "\ufeffmod a; mod inline { pub mod c; } #[path = \"x/y.rs\"] mod d;\r\nfn f<'a>(_: &'a str, _: char) {}\n" +
				`#[cfg(ONLINE_JUDGE)] fn main() { f("", '{'); println!("{}", a::b::N * inline::c::N * d::N * include_bytes!("data").len()); }`,
			"a.rs": "pub mod b;", "a/b/mod.rs": `include!("n.in");`, "a/b/n.in": "pub const N: usize = 1;",
			"inline/c.rs": "pub const N: usize = 1;", "x/y.rs": "pub const N: usize = 1;", "data": "\r\n",
		}},
		{name: "syntax error", files: files{"src/main.rs": "\nfn main() { x }", "build.rs": ""}, fails: "src/main.rs:2:13"},
		{name: "crate", files: files{"src/main.rs": "use proconio::input;\nfn main() {}", "Cargo.toml": ""}, fails: "give the binary to -c"},
	})
}

func TestJavaScript(t *testing.T) {
	t.Parallel()
	need(t, "node")
	runScenarios(t, newBuilder(t, ""), []scenario{
		{name: "CommonJS", path: "-a.js", files: files{
			"-a.js":        "\ufeff// require('./broken')\r\nconsole.log(require('./lib') * require('fs').readFileSync('/dev/stdin', 'utf8'))",
			"lib/index.js": "module.exports = require('../n.json')", "n.json": "2", "broken.js": "(", "package.json": `{"type": "module"}`,
		}},
		{name: "ES modules", files: files{"main.js": "import {n} from './a.js'\nconsole.log(await n)", "a.js": "export const n = 2"}},
		{name: "syntax error", path: "a.js", files: files{"a.js": "\nlet let = 1"}, fails: "a.js:2"},
		{name: "syntax error in a module", path: "a.js", files: files{"a.js": "import fs from 'fs'\nlet let = 1"}, fails: "a.js:2"},
	})
}

func TestUsersLanguages(t *testing.T) {
	t.Parallel()
	runScenarios(t, newBuilder(t, `
		sh = {extensions = [".sh"], compile = ["sh", "-n", "{source}"], run = ["sh", "{source}"]}
		cat = {extensions = ["text"], run = ["cat", "--", "{source}"]}
		script = {extensions = [".run"], run = ["{source}"]}
		spliced = {extensions = [".sp"], compile = ["sh", "-c", "cp {source} {binary}"], run = ["sh", "{binary}"]}`), []scenario{
		{name: "sh", path: "a.sh", files: files{"a.sh": "read n\r\necho $((2 * n))\r\n"}},
		{name: "no compile command", files: files{"a.text": "2\n"}},
		{name: "run directly", files: files{"a.run": "#!/bin/sh\necho 2"}},
		{name: "a name stays text in a shell", files: files{"a; exit 1 $(b).sp": "echo 2"}},
		{name: "syntax error", files: files{"a.sh": "\nfi"}, fails: "a.sh: "},
	})
}
