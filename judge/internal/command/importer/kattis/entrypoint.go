package kattis

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The judge starts a folder's program in the topmost file that is named main. The format may start it elsewhere,
// while other files import the entry point by its name, or are themselves named main. So such a program moves
// unchanged into launchedFolder, and a launcher named main goes above it.
const launchedFolder = "src"

const pythonLauncher = `# Written by judge import, to start the package's entry point.
import os, sys
__file__ = sys.argv[0] = os.path.join(os.path.dirname(__file__), %s)
sys.path[0] = os.path.dirname(__file__)
del os, sys
exec(compile(open(__file__, "rb").read(), __file__, "exec"))
`

const javaScriptLauncher = `// Written by judge import, to start the package's entry point.
process.argv[1] = require("path").join(__dirname, %s);
require("module").runMain();
`

const javaLauncher = `// Written by judge import, to start the package's entry point.
%sclass ImportedEntryPoint {
	public static void main(String[] args) throws Throwable { %s.main(args); }
}
`

// setEntryPoint makes the judge start the program where the format does. stated is the key entrypoint, or "".
func (r *reader) setEntryPoint(p *program, stated string) {
	built := r.Languages.Of(p.extension).Base
	switch {
	case p.language.plainCode() == java && stated != "":
		r.startInClass(p, stated)
	case p.language.code == kotlin && stated != "" && len(p.sources()) > 1:
		r.startInKotlinClass(p, stated)
	case p.language.code == cSharp && stated != "" && len(regexp.MustCompile(`\bstatic\b[^;{(]*\bMain\s*\(`).FindAllString(r.codeOf(p), 2)) > 1:
		r.Note("%s has more than one Main, which is a compile error here; remove all but that of its entrypoint %q", p.source, stated)
	case built.FindsMain || built.LoadPackage != nil: // the judge finds the main function by itself
	case len(p.sources()) > 1:
		r.startInFile(p, r.entryFile(p, stated))
	}
}

// startInClass starts a Java program in a class, such as Solution or contest.Solution.
func (r *reader) startInClass(p *program, stated string) {
	name := strings.ReplaceAll(strings.TrimSuffix(stated, ".java"), "/", ".")
	parts := regexp.MustCompile(`^(?:([\pL\w$.]+)\.)?([\pL\w$]+)$`).FindStringSubmatch(name)
	if parts == nil || !declaresClass(r.codeOf(p), parts[2]) {
		r.Note("%s has no class %q, which is its entrypoint; it starts in the class with a main method", p.source, stated)
		return
	}
	pkg, class := parts[1], parts[2]
	if pkg != "" {
		pkg = "package " + pkg + ";\n"
	}
	p.launcher = fmt.Sprintf(javaLauncher, pkg, class)
}

func declaresClass(code, class string) bool {
	return regexp.MustCompile(`\b(class|enum|interface|record)\s+` + regexp.QuoteMeta(class) + `[^\pL\w$]`).MatchString(code)
}

// entryFile returns the source in which a program of several sources starts.
func (r *reader) entryFile(p *program, stated string) string {
	sources := p.sources()
	for _, name := range []string{path.Clean(stated), withExtension(path.Clean(stated), p.extension)} {
		if slices.Contains(sources, name) {
			return name
		}
	}
	slices.SortStableFunc(sources, func(a, b string) int { return cmp.Compare(depth(a), depth(b)) })
	modules := modulesIn(r.codeOf(p))
	isIncluded := func(name string) bool { return strings.HasPrefix(p.files[name], includeFolder+"/") }
	entry := firstMatch(sources,
		func(name string) bool { return isIncluded(name) && isNamedMain(name) }, // a driver
		func(name string) bool { return name == "__main__.py" },
		isNamedMain,
		// When none is named main, problemtools takes the first source. A mere module cannot be what the authors meant.
		func(name string) bool { return !isIncluded(name) && !modules[stem(name)] },
		func(name string) bool { return !isIncluded(name) },
	)
	if stated != "" {
		r.Note("%s has no source %q, which is its entrypoint; it starts in %s", p.source, stated, entry)
	} else if !isNamedMain(entry) && r.IsFolder(p.source) {
		r.Note("%s names no entry point; it is taken to start in %s", p.source, entry)
	}
	return entry
}

// firstMatch returns the first name that passes the earliest test that any passes, or else the first name.
func firstMatch(names []string, tests ...func(string) bool) string {
	for _, test := range tests {
		if i := slices.IndexFunc(names, test); i >= 0 {
			return names[i]
		}
	}
	return names[0]
}

func depth(name string) int { return strings.Count(name, "/") }

func stem(name string) string { return withExtension(path.Base(name), "") }

func isNamedMain(name string) bool {
	return slices.Contains([]string{"main", "Main", "__main__"}, stem(name))
}

// modulesIn returns the stems of the sources that a program's code seems to import.
func modulesIn(code string) map[string]bool {
	modules := map[string]bool{"__init__": true}
	for _, found := range regexp.MustCompile(`(?:\b(?:import|from|mod) +|["']\./)([\w-]+)`).FindAllStringSubmatch(code, -1) {
		modules[found[1]] = true
	}
	return modules
}

// startInFile starts a program in one of its sources. In a language with no launcher, that source is renamed.
func (r *reader) startInFile(p *program, entry string) {
	rivals := slices.DeleteFunc(p.sources(), func(name string) bool {
		return name == entry || !isNamedMain(name) || depth(name) > depth(entry)
	})
	if isNamedMain(entry) && len(rivals) == 0 {
		return
	}
	// Python and JavaScript both read a JSON string as it is meant. They do not share all of Go's escapes.
	quoted, _ := json.Marshal(path.Join(launchedFolder, entry)) // a string always encodes
	switch p.language.plainCode() {
	case python2, python3:
		p.launcher = fmt.Sprintf(pythonLauncher, quoted)
	case javaScript:
		p.launcher = fmt.Sprintf(javaScriptLauncher, quoted)
	default:
		for _, rival := range rivals {
			r.setAside(p, rival)
		}
		p.rename(entry, path.Join(path.Dir(entry), "main"+p.extension))
	}
}
