package language

import (
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestFirstInclude(t *testing.T) {
	const include = "#include <a>\n"
	for before, wantLine := range map[string]int{
		"":                                 1,
		"\n  // #define A\n/** b\n*/ ":     4,
		"#pragma once // c\n":              2,
		"#ifndef MY_HPP\n#define MY_HPP\n": 3,

		"#define A\n":                        0,
		"#pragma pack(1)\n":                  0,
		"#if 0\n":                            0,
		"int a;\n":                           0,
		"/* a */ int b; /* c */\n":           0,
		"/* open\n":                          0,
		"// continued \\\n":                  0,
		"// continued \\ \n":                 0,
		"// old Mac\r#define A\n":            0,
		"#ifndef NDEBUG\n#define NDEBUG\n":   0,
		"#ifndef A_H\n#define B_H\n":         0,
		"#ifndef _MATH_H\n#define _MATH_H\n": 0,
	} {
		if got, _ := firstInclude([]byte(before + include)); got.line != wantLine {
			t.Errorf("after %q, the line is %d, want %d", before, got.line, wantLine)
		}
	}
}

func TestOnlyCommentsComeBeforeTheFirstInclude(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	pieces := []string{"/*", "*/", "*", "/", "//", "\n", " ", "x", "#define A", "#include <a>"}
	rapid.Check(t, func(t *rapid.T) {
		checkFirstInclude(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "pieces"), "")+"\n#include <a>")
	})
}

func FuzzFirstInclude(f *testing.F) {
	f.Add("/* a */ // b\n#include <a>")
	f.Fuzz(func(t *testing.T, source string) { checkFirstInclude(t, source) })
}

// checkFirstInclude holds firstInclude to mask, which reads comments in another way.
func checkFirstInclude(t rapid.TB, source string) {
	include, found := firstInclude([]byte(source))
	if !found || strings.Contains(source, "once") || include.guard != "" {
		return
	}
	code := string(mask([]byte(source), slashComments()))
	blank := len(code) - len(strings.TrimLeft(code, " \t\n"))
	if !strings.HasPrefix(code[blank:], "#") || 1+strings.Count(code[:blank], "\n") != include.line {
		t.Fatalf("%q does not begin with %+v", source, include)
	}
}

func TestFlagsForHeader(t *testing.T) {
	for command, want := range map[string]string{
		"g++-14 -std=c++23 -O2 -DA=1 -static -Wl,--stack=9 -Wall -o {binary} {source} -lm": "-std=c++23 -O2 -DA=1 -Wall",
		"/opt/bin/clang++ -I/opt/lib -g {source} -o {binary}":                              "-I/opt/lib -g",

		"g++ -include a.h -o {binary} {source}":   "",
		"g++ -O2 -Ilib -o {binary} {source}":      "",
		"g++ -Wp,-include,a -o {binary} {source}": "",
		"g++ -O2 extra.cpp -o {binary} {source}":  "",
		"g++ -DF={source} -o {binary} {source}":   "",
		"ccache g++ -O2 -o {binary} {source}":     "",
	} {
		flags, ok := flagsForHeader(strings.Fields(command))
		if got := strings.Join(flags, " "); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %t; want %q", command, got, ok, want)
		}
	}
}

func TestReadDependencies(t *testing.T) {
	got := ReadDependencies("header: /a.h /b\\ c/d\\#$$.h \\\n /e\n")
	if diff := cmp.Diff([]string{"/a.h", "/b c/d#$.h", "/e"}, got); diff != "" {
		t.Error(diff)
	}
}
