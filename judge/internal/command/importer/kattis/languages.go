package kattis

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// The codes of the languages that the reader treats in a way of their own.
const (
	python2    = "python2"
	python3    = "python3"
	java       = "java"
	javaScript = "javascript"
	kotlin     = "kotlin"
	cSharp     = "csharp"
)

// language is a row of the format's table of languages.
type language struct {
	code       string // as in submissions.yaml, and as a folder of include/
	extensions []string
	base       string // for a language such as "C++ with GMP", the code of the one without the library
}

// formatLanguages returns the format's table. Where two languages have an equal claim to a program, the first wins.
// Those that the judge lacks are listed too, since the user can add them.
func formatLanguages() []language {
	const table = `cpp .cpp .cc .cxx .c++ .C, c .c, python3 .py .py3, java .java, rust .rs, javascript .js, go .go, python2 .py2,
		ada .adb .ads, algol68 .a68, apl .apl, cobol .cob, crystal .cr, csharp .cs, d .d, dart .dart, elixir .ex, erlang .erl,
		forth .fth .4th .forth .frt, fortran .f90, fsharp .fs, gerbil .ss, haskell .hs, julia .jl, kotlin .kt, lisp .lisp .cl,
		lua .lua, modula2 .mod .def, nim .nim, objectivec .m, octave .m, ocaml .ml, odin .odin, pascal .pas, prolog .pl,
		perl .pm .pl, php .php, racket .rkt, ruby .rb, scala .scala, simula .sim, smalltalk .st, snobol .sno, swift .swift,
		typescript .ts, visualbasic .vb, zig .zig, bash .sh`
	withLibrary := map[string]string{"c": "cgmp", "cpp": "cppgmp", java: "javaalgs4", python3: "python3numpy"}
	var plain, extended []language
	for row := range strings.SplitSeq(table, ",") {
		fields := strings.Fields(row)
		plain = append(plain, language{code: fields[0], extensions: fields[1:]})
		if code := withLibrary[fields[0]]; code != "" {
			extended = append(extended, language{code: code, extensions: fields[1:], base: fields[0]})
		}
	}
	return append(plain, extended...)
}

// languageCalled returns the language with this code, or the zero language.
func languageCalled(code string) language {
	all := formatLanguages()
	if i := slices.IndexFunc(all, func(l language) bool { return l.code == code }); i >= 0 {
		return all[i]
	}
	return language{}
}

// languageOf returns the language that most of the files are in, as problemtools does, or the zero language.
func languageOf(files []string) language {
	var best language
	most := 0
	for _, l := range formatLanguages() {
		if count := len(l.sourcesAmong(files)); count > most {
			best, most = l, count
		}
	}
	return best
}

// plainCode returns "cpp" both for C++ and for C++ with GMP.
func (l language) plainCode() string { return cmp.Or(l.base, l.code) }

func (l language) isSource(file string) bool { return slices.Contains(l.extensions, path.Ext(file)) }

func (l language) sourcesAmong(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !l.isSource(file) })
}
