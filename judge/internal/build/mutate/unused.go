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
		"constructor", "cmp", "partial_cmp", "eq", "fmt", "default",
	}, name)
}

// dropUnused drops the mistakes that are in unused or harmless code. It goes by names alone, so it may keep too many.
func dropUnused(files []*file) {
	// A node is a definition, with the definitions that its own code needs.
	type node struct {
		isUsed   bool
		outer    *node
		mentions []string
	}
	root, byName, owners := &node{}, map[string][]*node{}, map[*file][]*node{}
	for _, f := range files {
		f.markReadersAndWriters()
		owner := slices.Repeat([]*node{root}, len(f.data)+1)
		for _, d := range f.definitions { // each comes before those inside it
			if isEntry(d.name) || isCalledImplicitly(d.name) {
				continue
			}
			added := &node{outer: owner[d.start]}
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
// Such a one is named for that, and handles raw input or output itself.
func (f *file) markReadersAndWriters() {
	name := regexp.MustCompile(`(?i)^(?:fast_?)?(?:(?:read|next|scan|get|put|write|print)_?(?:int|long|ll|num|number|char|byte|token|word|line|double|str|string)?` +
		`|gc|pc|rd|ni|nl|numbers|flush|hasnext|\w*(?:reader|scanner|writer|input|output|io))$`)
	raw := regexp.MustCompile(`\b(?:getchar|putchar|getc|fread|fwrite|read|ReadByte|WriteByte|readLine|ScanWords|hasMoreTokens|charCodeAt|BytesIO)(?:_unlocked)?\b`)
	for _, d := range f.definitions {
		if !name.MatchString(d.name) {
			continue
		}
		// The definition's own name may be one of those words.
		isOtherWord := func(word []byte) bool { return string(word) != d.name }
		if slices.ContainsFunc(raw.FindAll(f.data[d.start:d.end], -1), isOtherWord) {
			mark(f.harmless, d.span)
		}
	}
}
