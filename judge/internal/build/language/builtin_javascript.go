package language

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const javaScriptStub = `"use strict";

const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
let wordsRead = 0;
const next = () => words[wordsRead++];
const nextNumber = () => Number(next());
const out = []; // the lines to print

function solve() {
}

for (let t = nextNumber(); t > 0; t--) solve();
if (out.length > 0) console.log(out.join("\n"));
`

func (builtin) JavaScript() Descriptor {
	return Descriptor{
		Name:       "javascript",
		Order:      7,
		Extensions: ".js .mjs .cjs",
		Compile:    "node --check {source}",
		Run:        "node {source}",
		Tools: []toolchain.Spec{{
			Command: "node", Install: "Node.js (apt install nodejs)", Kind: "node", Aliases: []string{"nodejs"},
			Inspect: toolchain.InspectByScript("-p", `process.execPath + "\n" + process.version`),
		}},
		TrialProgram: `console.log("ok")`,
		Stub:         javaScriptStub,
		Generated:    []string{"node_modules"},
		Scanner:      scanJavaScript,
		Arrange:      arrangeJavaScript,
		Syntax:       javaScriptSyntax,
		Runtime: Runtime{
			Kind:     "node",
			Settings: nodeSettings,
			OutOfMemory: []string{
				"JavaScript heap out of memory", "Fatal process out of memory", "Fatal process OOM", "Fatal JavaScript invalid size error",
				"RangeError: Maximum call stack size exceeded", "RangeError: Array buffer allocation failed", "std::bad_alloc",
			},
		},
		ReadTrace: readNodeTrace,
	}
}

func javaScriptQuotes() []quote {
	return append(slashComments(), longString("`"), lineString(`"`), lineString("'"))
}

func javaScriptSyntax() *Syntax {
	const (
		arrays    = "Array|Int8Array|Uint8Array|Int32Array|Uint32Array|Float64Array|BigInt64Array"
		keepItems = "; globalThis.kept_NAME?.forEach((old, i) => { if (i < NAME.length) NAME[i] = old }); globalThis.kept_NAME = NAME"
	)
	return &Syntax{
		quotes:   javaScriptQuotes(),
		LinesEnd: true, Regexps: true,
		Harmless: []string{"^ import REST", "require|readFileSync|readSync ()", "exit ( CONST )", "console . error|assert ()", "Buffer . alloc|allocUnsafe ()"},
		Sizes:    []string{arrays + " ( @EXPR )", "{ length : @EXPR }"},
		Starts:   threePartStarts(), Ends: []string{threePartEnd},
		Resets:      []string{"NAME . clear|fill ()", "NAME . length = CONST", "NAME [] . length = CONST"},
		NoStatement: "void 0",
		Keeps: []Keep{
			{Pattern: "let|const|var NAME = CONST", Text: "globalThis.NAME ??= CONST"},
			{Pattern: "let|const|var NAME = new " + arrays + " REST", Text: "STATEMENT" + keepItems},
			{Pattern: "let|const|var NAME = Array () REST", Text: "STATEMENT" + keepItems},
		},
		Integers: Integers{Wide: []Rewrite{{"BigInt", "Number"}}, Suffixes: map[string]string{"n": ""}, Truncate: "((EXPR) | 0)", AlwaysWide: true},
	}
}

// scanJavaScript follows require and import of relative paths.
func scanJavaScript(_ *Submission, file *snapshot.File, yield func(reference) bool) {
	request := regexp.MustCompile(`\b(?:require|import|from)\s*\(?\s*["'\x60]([^"'\x60\n]+)["'\x60]`)
	for groups := range matches(request, file.Data, mask(file.Data, javaScriptQuotes())) {
		if !strings.HasPrefix(groups[1], ".") {
			continue
		}
		for _, suffix := range []string{"", ".js", ".json", "/index.js"} {
			path := filepath.Join(filepath.Dir(file.Origin), groups[1]+suffix)
			if !yield(reference{path: path, isData: filepath.Ext(path) == ".json"}) {
				return
			}
		}
	}
}

// arrangeJavaScript checks each file on its own, and gives each folder a package.json that says whether its .js files
// are ES modules. Without one, that would depend on Node's version and on any package.json above the cache.
func arrangeJavaScript(s *Submission) (Plan, error) {
	hasModule := map[string]bool{} // for each folder with a .js file
	for _, file := range s.code {
		if dir := filepath.Dir(file.Name); filepath.Ext(file.Name) == ".js" {
			hasModule[dir] = hasModule[dir] || isESModule(file)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(hasModule)) {
		kind := "commonjs"
		if hasModule[dir] {
			kind = "module"
		}
		s.Snap.Generate(filepath.Join(dir, "package.json"), []byte(`{"type": "`+kind+`"}`))
	}
	return Plan{Entry: s.own[0], Batches: slices.Collect(slices.Chunk(s.code, 1))}, nil
}

// isESModule reports whether a file has syntax that only an ES module allows.
func isESModule(file *snapshot.File) bool {
	importOrExport := regexp.MustCompile(`(?m)(?:^|;)\s*(?:import\s*["'{*]|import\s+[\w$]|export\s+\w|export\s*[{*])|\bimport\.meta\b`)
	await, asyncOrRequire := regexp.MustCompile(`\bawait\s+[\w(]`), regexp.MustCompile(`\basync\b|\brequire\b`)
	code := mask(file.Data, javaScriptQuotes())
	// In a file with no async function, an await must be at the top level.
	return importOrExport.Match(code) || await.Match(code) && !asyncOrRequire.Match(code)
}

func nodeSettings(mib int64, _ stage.Dir) (flags, env []string) {
	const outsideHeap = 48 // MiB that Node itself uses
	young := min(max(mib/64, 1), 16)
	return []string{
		"--single-threaded-gc", "--no-detect-ineffective-gcs-near-heap-limit",
		fmt.Sprint("--max-old-space-size=", max(mib-outsideHeap-3*young-mib/16, mib/2, 8)),
		fmt.Sprint("--max-semi-space-size=", young),
		fmt.Sprint("--stack-size=", min(max(mib-1, 1), 1024)<<10),
	}, nil
}

// readNodeTrace reads the last trace in lines, since a program may have logged errors that it caught.
func readNodeTrace(lines []string) *Crash {
	beginsTrace := func(i int) bool {
		return i+1 < len(lines) && strings.Contains(lines[i], "Error") && !strings.HasPrefix(lines[i], " ") && strings.HasPrefix(lines[i+1], "    at ")
	}
	if !beginsTrace(0) {
		return nil
	}
	last := len(lines) - 1
	for !beginsTrace(last) {
		last--
	}
	return &Crash{lines[last], firstOwnFrame(lines[last:], `^    at (?:.*\()?(.+):(\d+):\d+`, "node:")}
}
