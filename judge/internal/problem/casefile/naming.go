package casefile

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// role is the part that a file plays in a case.
type role int

const (
	other role = iota
	input
	answer
)

const digits = "0123456789"

// namer tells which case a file belongs to. It knows all the files, because some schemes depend on the others: "01" is
// an input only if there is also an "01.a".
type namer struct {
	files   map[string]bool
	folders map[string]bool // in lower case
}

func newNamer(files []string) namer {
	n := namer{files: make(map[string]bool, len(files)), folders: map[string]bool{}}
	for _, file := range files {
		n.files[file] = true
		n.folders[strings.ToLower(path.Dir(file))] = true
	}
	return n
}

// classify returns the name of the file's case, and the file's role in it.
func (n namer) classify(file string) (string, role) {
	dir, base := path.Dir(file), path.Base(file)
	name, byName := byFileName(base)
	byDir, counterpart := byFolderName(path.Base(dir))
	hasCounterpart := byDir != other && n.folders[strings.ToLower(path.Join(path.Dir(dir), counterpart))]
	switch {
	case byName != other && hasCounterpart: // in/1.in and out/1.out
		return path.Join(path.Dir(dir), name), byName
	case byName != other:
		return path.Join(dir, name), byName
	case byDir != other && !strings.EqualFold(path.Ext(base), ".md"): // in/1.txt and out/1.txt
		return path.Join(path.Dir(dir), strings.TrimSuffix(base, ".txt")), byDir
	case n.files[file+".a"] && isNumber(base): // 01 and 01.a
		return file, input
	case path.Ext(base) == ".a" && isNumber(strings.TrimSuffix(base, ".a")):
		return strings.TrimSuffix(file, ".a"), answer
	}
	return "", other
}

// byFileName returns the case and the role that a file's name alone implies, as for 1.in, A.ans1, I.1 or input01.txt.
func byFileName(base string) (string, role) {
	ext := strings.ToLower(path.Ext(base))
	stem := base[:len(base)-len(path.Ext(base))]
	extWord, extNumber := splitNumber(ext)
	stemWord, stemNumber := splitNumber(strings.ToLower(stem))
	switch {
	case ext == ".in":
		return stem, input
	case ext == ".out" || ext == ".ans":
		return stem, answer

	// A.in1 and A.ans1. A.out1 is not an answer: it is what the program last printed.
	case extWord == ".in":
		return stem + "-" + extNumber, input
	case extWord == ".ans":
		return stem + "-" + extNumber, answer

	case stem == "I" && extWord == "." && extNumber != "":
		return extNumber, input
	case stem == "O" && extWord == "." && extNumber != "":
		return extNumber, answer

	case ext == ".txt" && stemWord == "input" && stemNumber != "":
		return stemNumber, input
	case ext == ".txt" && stemWord == "output" && stemNumber != "":
		return stemNumber, answer

	// Notepad saves 1.in as 1.in.txt.
	case ext == ".txt" && path.Ext(stem) != "" && !strings.EqualFold(path.Ext(stem), ".txt"):
		return byFileName(stem)
	}
	return "", other
}

// byFolderName returns the role of the files in a folder, and the folder that would pair with it.
func byFolderName(name string) (_ role, counterpart string) {
	switch lower := strings.ToLower(name); lower {
	case "in", "input":
		return input, strings.Replace(lower, "in", "out", 1)
	case "out", "output":
		return answer, strings.Replace(lower, "out", "in", 1)
	}
	return other, ""
}

// maxNameLength leaves room for an extension in a file's name.
const maxNameLength = 250

// CheckName refuses a name that would lead out of the folder, or that Find would ignore.
func CheckName(name string) error {
	parts := strings.Split(name, "/")
	if slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxNameLength }) {
		return fmt.Errorf("the case name %.20s... is longer than %d bytes; give a shorter one with --name", name, maxNameLength)
	}
	local := filepath.IsLocal(filepath.FromSlash(name)) && !strings.ContainsAny(name, "\\\x00")
	findable := len(parts) <= maxDepth && !slices.Contains(parts, "") && !slices.ContainsFunc(parts, fspath.Ignored)
	if !local || !findable {
		return fmt.Errorf("%q cannot name a case; use a name like edge or small/01, with no part that starts with a dot", name)
	}
	return nil
}

func splitNumber(s string) (word, number string) {
	word = strings.TrimRight(s, digits)
	return word, s[len(word):]
}

func isNumber(s string) bool {
	return s != "" && strings.Trim(s, digits) == ""
}

// CompareNatural orders names as people do: 2 before 10.
func CompareNatural(a, b string) int {
	for x, y := a, b; ; {
		if x == "" || y == "" {
			return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
		}
		m, n := leadingDigits(x), leadingDigits(y)
		order := cmp.Compare(x[0], y[0])
		if m > 0 && n > 0 {
			p, q := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
			order = cmp.Or(cmp.Compare(len(p), len(q)), strings.Compare(p, q))
		} else {
			m, n = 1, 1
		}
		if order != 0 {
			return order
		}
		x, y = x[m:], y[n:]
	}
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
