package language

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const rustStub = `use std::io::{self, BufWriter, Read, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

#[allow(unused_variables)]
fn solve(input: &mut Input, out: &mut impl Write) {
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut input = Input(text.split_ascii_whitespace());
    let mut out = BufWriter::new(io::stdout().lock());
    let t: usize = input.next();
    for _ in 0..t {
        solve(&mut input, &mut out);
    }
}

struct Input<'a>(SplitAsciiWhitespace<'a>);

impl Input<'_> {
    #[track_caller]
    fn next<T: FromStr>(&mut self) -> T {
        self.0.next().expect("the input has ended").parse().ok().expect("a word of another type")
    }
}
`

func (builtin) Rust() Descriptor {
	return Descriptor{
		Name:         "rust",
		Order:        6,
		Extensions:   ".rs",
		Compile:      "rustc --edition=2021 -O --cfg ONLINE_JUDGE --crate-name main -o {binary} {source}",
		Run:          "{binary}",
		Native:       true,
		Tools:        []toolchain.Spec{{Command: "rustc", Install: "Rust (https://rustup.rs)", Kind: "rustc", Inspect: inspectRustc}},
		TrialProgram: `fn main() { println!("ok"); }`,
		Stub:         rustStub,
		Scanner:      scanRust,
		Arrange:      arrangeRust,
		Syntax:       rustSyntax,
		Runtime: Runtime{
			Settings: func(mib int64, _ stage.Dir) (flags, env []string) {
				return nil, []string{fmt.Sprint("RUST_MIN_STACK=", mib<<20)}
			},
			OutOfMemory: []string{"\nmemory allocation of ", "' has overflowed its stack", ") has overflowed its stack"},
		},
		StartUp:   nativeStartUp,
		ReadTrace: readRustTrace,
	}
}

func inspectRustc(ask toolchain.Asker) (toolchain.Tool, error) {
	sysroot, _, err := ask("--print", "sysroot")
	if err != nil {
		return toolchain.Tool{}, err
	}
	version, _, err := ask("--version")
	return toolchain.InstalledIn(strings.TrimSpace(sysroot), "rustc", strings.TrimSpace(strings.TrimPrefix(version, "rustc"))), err
}

func rustQuotes() []quote {
	comments := slashComments()
	comments[1].nests = true
	return append(comments,
		quote{open: `r##"`, close: `"##`}, quote{open: `r#"`, close: `"#`}, quote{open: `r"`, close: `"`},
		longString(`"`),
		// oneRune keeps a lifetime, like 'a, from being taken for the start of a literal.
		quote{open: "'", close: "'", escapes: true, oneLine: true, oneRune: true})
}

func rustSyntax() *Syntax {
	// A static needs its type written out, so the variable becomes a reference to the value that it first had.
	const keep = "let NAME = unsafe { static mut KEPT: usize = 0; let mut at = Box::into_raw(Box::new({ STATEMENT; NAME })); " +
		"if KEPT == 0 { KEPT = at as usize } at = KEPT as _; &mut *at }"
	return &Syntax{
		quotes:        rustQuotes(),
		BareCondition: true, Generics: true,
		Spelling: map[string]string{"min": "std::cmp::min", "max": "std::cmp::max"},
		Harmless: []string{
			"^ use|extern REST", "# []", "# ! []", "macro_rules ! NAME {}", "with_capacity|reserve|stack_size|exit ()",
			"assert|assert_eq|debug_assert|eprintln|dbg ! ()", "-> TYPE", "where REST",
		},
		Sizes:  []string{"!|= [ EXPR ; @EXPR ]", ". resize ( @EXPR"},
		Starts: []string{"in @EXPR ..|..="}, Ends: []string{".. @EXPR"},
		Resets: []string{"NAME . clear|fill ()", "NAME [] . clear ()", "self . NAME . clear|fill ()"},
		Keeps: []Keep{
			{Pattern: "let mut NAME = CONST", Text: keep, Use: "(*NAME)"},
			{Pattern: "let mut NAME : TYPE = CONST", Text: keep, Use: "(*NAME)"},
			{Pattern: "let mut NAME = vec ! [ CONST ; EXPR ]", Text: keep + "; NAME.resize(EXPR, CONST)", Use: "(*NAME)"},
		},
		Integers: Integers{
			Wide:     []Rewrite{{"i64", "i32"}, {"u64", "u32"}, {"i128", "i64"}, {"u128", "u64"}, {"usize", "usize"}},
			Suffixes: map[string]string{"i64": "i32", "u64": "u32", "i128": "i64", "u128": "u64", "usize": "usize"},
			Truncate: "((EXPR) as i32 as TYPE)",
		},
	}
}

// scanRust follows mod, #[path] and the include! macros. The file for `mod b;` in a.rs is b.rs or a/b.rs,
// depending on how a.rs itself was reached, so the scanner yields every place where it could be.
func scanRust(_ *Submission, file *snapshot.File, yield func(reference) bool) {
	item := regexp.MustCompile(`\bmod\s+(?:r#)?(\w+)\s*([;{])|(?:\bpath\s*=|\binclude(_str|_bytes)?!\s*[(\[{])\s*r?#*"([^"]*)"|[{}]`)
	var open []string // for each open brace, the name of the inline module that it starts, or ""
	dir := filepath.Dir(file.Origin)
	yieldPlaces := func(name string, isData bool) bool {
		inner := filepath.Join(open...)
		for _, base := range []string{dir, filepath.Join(dir, inner), filepath.Join(dir, stem(file.Origin), inner)} {
			if !yield(reference{path: pathIn(base, name), isData: isData}) {
				return false
			}
		}
		return true
	}
	for groups := range matches(item, file.Data, mask(file.Data, rustQuotes())) {
		module, afterModule, isData, path := groups[1], groups[2], groups[3] != "", groups[4]
		switch {
		case afterModule == ";":
			if !yieldPlaces(module+".rs", false) || !yieldPlaces(filepath.Join(module, "mod.rs"), false) {
				return
			}
		case path != "":
			if !yieldPlaces(path, isData) {
				return
			}
		case groups[0] == "}":
			open = open[:max(0, len(open)-1)]
		case len(open) < maxNesting:
			open = append(open, module)
		}
	}
}

// arrangeRust gives the compiler only the entry point, from which it finds the other modules itself.
func arrangeRust(s *Submission) (Plan, error) {
	plan := compileTogether(s.own[:1])
	plan.Explain = func(output string) string {
		if !regexp.MustCompile(`(missing|undeclared|unlinked|find) crate`).MatchString(output) {
			return output
		}
		remedy := "to use them, build with cargo and give the binary to -c"
		if s.Snap.Alone {
			remedy = "copy what is needed into the submission"
		}
		return "the judge compiles with rustc alone, which has no crates but std; " + remedy + "\n" + output
	}
	return plan, nil
}

// readRustTrace reads a panic, which has its place on the first line and its message on the second.
func readRustTrace(lines []string) *Crash {
	if len(lines) < 2 || !strings.Contains(lines[0], "thread '") || !strings.Contains(lines[0], "panicked at") {
		return nil
	}
	return &Crash{lines[1], firstOwnFrame(lines, `panicked at (.+):(\d+):\d+`, "/rustc/")}
}
