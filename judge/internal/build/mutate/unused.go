package mutate

import (
	"regexp"
	"slices"
)

// definition is the code of a function, a type, a macro or a global value. It is used if used code mentions its name.
type definition struct {
	span
	name string
}

// mention is a name in the code.
type mention struct {
	at   int
	name string
}

// isEntry reports whether a function of this name is where a program starts.
func isEntry(name string) bool { return name == "main" || name == "Main" || name == "Solve" }

// isCalledImplicitly reports whether a language or its library may call a method of this name.
func isCalledImplicitly(name string) bool {
	isSpecial := len(name) > 4 && name[:2] == "__" && name[len(name)-2:] == "__"
	return isSpecial || slices.Contains([]string{
		"init", "Len", "Less", "Swap", "Push", "Pop", "String", "Error", "run", "compare", "compareTo", "equals", "hashCode", "toString",
		"constructor", "cmp", "partial_cmp", "eq", "fmt", "default", "next", "from", "iterator", "hasNext", "hash", "valueOf", "apply", "accept", "call",
		"add", "sub", "mul", "div", "rem", "neg", "index", "index_mut", "add_assign", "sub_assign", "mul_assign", "begin", "end",
	}, name)
}

// dropUnused drops the mistakes that are in unused or harmless code. It goes by names alone, so it may keep too many.
func dropUnused(files []*file) {
	// A node is a definition, with the definitions that its own code needs.
	type node struct {
		name     string
		isUsed   bool
		outer    *node
		mentions []string
	}
	root, byName, owners := &node{}, map[string][]*node{}, map[*file][]*node{}
	for _, f := range files {
		f.markReadersAndWriters()
		owner := slices.Repeat([]*node{root}, len(f.data)+1)
		for _, d := range f.definitions { // each comes before those inside it
			for in := owner[d.start]; isEntry(d.name) && in != root; in = in.outer { // nothing has to name the class that has main
				root.mentions = append(root.mentions, in.name)
			}
			if isEntry(d.name) || isCalledImplicitly(d.name) {
				continue
			}
			added := &node{name: d.name, outer: owner[d.start]}
			byName[d.name] = append(byName[d.name], added)
			for i := d.start; i < d.end; i++ {
				owner[i] = added
			}
		}
		for _, m := range f.mentions {
			if !f.harmless[m.at] {
				owner[m.at].mentions = append(owner[m.at].mentions, m.name)
			}
		}
		owners[f] = owner
	}
	for waiting := []*node{root}; len(waiting) > 0; waiting = waiting[1:] {
		waiting[0].isUsed = true
		for _, name := range waiting[0].mentions {
			waiting = append(waiting, byName[name]...)
			delete(byName, name)
		}
	}
	for _, f := range files {
		f.mistakes = slices.DeleteFunc(f.mistakes, func(m mistake) bool {
			in := owners[f][m.at]
			for in != root && in.isUsed {
				in = in.outer
			}
			return in != root || f.harmless[m.at] || f.settled[m.at] && (m.kind == Constant || m.kind == Operator)
		})
	}
}

// markReadersAndWriters marks as harmless the functions and classes that only turn bytes into numbers, or back.
// Such a one is named for that, and either fills a buffer or handles single bytes in base ten.
// The name alone will not do, since a read or a print is often part of the solution.
func (f *file) markReadersAndWriters() {
	name := regexp.MustCompile(`(?i)^(?:fast_?)?(?:(?:read|next|scan|get|put|write|print)_?(?:int|long|ll|num|number|char|byte|token|word|line|double|str|string)?` +
		`|gc|pc|rd|ni|nl|numbers|flush|hasnext|io|fast_?(?:in|out)put|\w*(?:reader|scanner|writer))$`)
	buffers := regexp.MustCompile(`\b(?:fread|fwrite|ScanWords|hasMoreTokens|hasMoreElements|BytesIO)\b|\.read\(\w*(?i:buf)`)
	singleBytes := regexp.MustCompile(`\b(?:getchar|putchar|getc|gc|pc|[rR]eadByte|[wW]riteByte|charCodeAt)(?:_unlocked)?\b|\bread\(\)`)
	baseTen := regexp.MustCompile(`[*%/]=?\s*10\b|\b10\s*\*|<<\s*3\b`)
	digit := regexp.MustCompile(`'0'|\b48\b|&\s*15\b`)
	for _, d := range f.definitions {
		code := f.data[d.start:d.end]
		if name.MatchString(d.name) && (buffers.Match(code) || singleBytes.Match(code) && baseTen.Match(code) && digit.Match(code)) {
			mark(f.harmless, d.span)
		}
	}
}
