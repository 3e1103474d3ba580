package mutate

import (
	"regexp"
	"strings"
)

// mayBeSubCase reports whether a function of this name solves one sub-case, given that a loop calls it.
func mayBeSubCase(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "solve") || strings.Contains(name, "case") || strings.Contains(name, "test") || name == "work" || name == "run"
}

// dropReset notes the mistake of leaving out a statement that clears a variable.
func (f *file) dropReset(statement span, edits ...edit) {
	f.add(Reset, statement.start, "drop "+f.brief(statement), edits...)
}

// keep notes the mistake of letting a local variable keep its value from one sub-case to the next.
// The scope is the code after its declaration.
func (f *file) keep(name, scope span, edits ...edit) {
	if !f.isHarmlessToKeep(f.text(name), scope) {
		f.add(Reset, name.start, "keep "+f.text(name)+" between sub-cases", edits...)
	}
}

// isHarmlessToKeep reports whether the first line that has the variable reads it from the input, or assigns all of it.
func (f *file) isHarmlessToKeep(name string, scope span) bool {
	pattern := func(text string) *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(text, "NAME", `\b`+regexp.QuoteMeta(strings.ToValidUTF8(name, ""))+`\b`))
	}
	first := pattern(`NAME`).FindIndex(f.data[scope.start:scope.end])
	if first == nil {
		return true
	}
	line := f.lineAt(scope.start + first[0])
	line.start = max(line.start, scope.start)
	if parts := pattern(`(NAME(?:\[[ijk](?: ?\+ ?1)?\])*)\s*=([^=].*)`).FindStringSubmatch(f.text(line)); parts != nil {
		isFirst := strings.HasSuffix(f.text(line), parts[0]) && line.end-len(parts[0]) == scope.start+first[0]
		return isFirst && !strings.Contains(parts[2], parts[1])
	}
	// A loop over an array shows on its next line what it does.
	twoLines := span{line.start, f.lineAt(min(line.end+1, len(f.data))).end}
	return pattern(`>>\s*NAME|(?i:scan|read|getline)\w*\(.*NAME|(?:fill|iota|memset|copy)\(NAME|NAME\.fill`).MatchString(f.text(line)) ||
		pattern(`^.*(?:&\s*\w+\s*:\s*NAME\)[\s{]*cin|range NAME \{\s*(?:\w+\.F?[sS]can|NAME\[\w+\] = ))`).MatchString(f.text(twoLines))
}
