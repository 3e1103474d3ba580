package mutate

import (
	"regexp"
	"strings"
)

// mayBeSubCase reports whether a function of this name solves one sub-case, given that a loop calls it.
// If the loop has a short body, any name will do.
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

// namePattern compiles a regular expression in which NAME stands for a name.
func namePattern(text, name string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(text, "NAME", `\b`+regexp.QuoteMeta(strings.ToValidUTF8(name, ""))+`\b`))
}

// isHarmlessToKeep reports whether the first line that has the variable reads it from the input, or always assigns all of it.
// A queue that a loop always empties is harmless too.
func (f *file) isHarmlessToKeep(name string, scope span) bool {
	pattern := func(text string) *regexp.Regexp { return namePattern(text, name) }
	first := pattern(`NAME`).FindIndex(f.data[scope.start:scope.end])
	drains := pattern(`\b(?:while|for)\b.*(?:NAME\.(?:empty|isEmpty|Len|pop\w*)\(|len\(NAME\) > 0)|while NAME:`).FindIndex(f.data[scope.start:scope.end])
	if first == nil || drains != nil && !pattern(`\b(?:break|return|goto)\b`).Match(f.data[scope.start+drains[0]:scope.end]) {
		return true
	}
	line := f.lineAt(scope.start + first[0])
	line.start = max(line.start, scope.start)
	at := scope.start + first[0]
	if parts := pattern(`^(NAME(?:\[[ijk](?: ?\+ ?1)?\])*)\s*=([^=][^;]*)`).FindStringSubmatch(f.text(span{at, line.end})); parts != nil {
		lead := span{max(scope.start, f.lineAt(max(0, line.start-1)).start), at}
		isFlag := pattern(`(?i)^\s*(?:true|false)\b`).MatchString(parts[2]) && parts[1] == name
		return !isFlag && !strings.Contains(parts[2], parts[1]) && !pattern(`\b(?:if|elif|else|case)\b`).MatchString(f.text(lead))
	}
	// A loop over an array shows on its next line what it does.
	twoLines := span{line.start, f.lineAt(min(line.end+1, len(f.data))).end}
	return pattern(`>>\s*NAME|(?i:scan|read|getline)\w*\(.*NAME|(?:fill|iota|memset|copy)\(NAME|NAME\.fill`).MatchString(f.text(line)) ||
		pattern(`^.*(?:&\s*\w+\s*:\s*NAME\)[\s{]*cin|range NAME \{\s*(?:\w+\.F?[sS]can|NAME\[\w+\] = ))`).MatchString(f.text(twoLines))
}
