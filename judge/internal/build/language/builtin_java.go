package language

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const javaStub = `import java.io.*;
import java.util.*;

public class Main {
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static final PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    static StringTokenizer words = new StringTokenizer("");

    static void solve() throws IOException {
    }

    public static void main(String[] args) throws IOException {
        for (int t = nextInt(); t > 0; t--) solve();
        out.flush();
    }

    static String next() throws IOException {
        while (!words.hasMoreTokens()) words = new StringTokenizer(in.readLine());
        return words.nextToken();
    }

    static int nextInt() throws IOException { return Integer.parseInt(next()); }

    static long nextLong() throws IOException { return Long.parseLong(next()); }
}
`

func (builtin) Java() Descriptor {
	javac := jdkTool("javac", "-J-XshowSettings:properties")
	javac.CompilerFlags = strings.Fields(jvmCompilerFlags)
	return Descriptor{
		Name:         "java",
		Order:        4,
		Extensions:   ".java",
		Compile:      "javac -encoding UTF-8 -proc:none -d {binary} {source}",
		Run:          "java -DONLINE_JUDGE=true -jar {binary}",
		Tools:        []toolchain.Spec{javac, jdkTool("java", "-XshowSettings:properties")},
		TrialProgram: `public class Main { public static void main(String[] args) { System.out.println("ok"); } }`,
		Stub:         javaStub,
		FindsMain:    true,
		Scanner:      scanJava,
		Arrange:      arrangeJava,
		Syntax:       javaSyntax,
		Runtime: Runtime{
			Kind:        "java",
			Settings:    javaSettings,
			OutOfMemory: []string{"java.lang.OutOfMemoryError", "java.lang.StackOverflowError"},
			LostThread:  "Exception in thread ",
		},
		ReadTrace: readJavaTrace,
	}
}

// javaOutline is what a Java file declares.
type javaOutline struct {
	pkg     string
	imports []string
	types   []string // the types at the top level
	public  string   // the first of types that is public
	mains   []string // the classes with a main method, like Outer$Inner; "" for a method outside any class
	masked  []byte   // the source without comments and literals
}

func javaQuotes() []quote {
	return append(slashComments(), longString(`"""`), lineString(`"`), lineString("'"))
}

func javaSyntax() *Syntax {
	const copyKept = "System.arraycopy(kept_NAME, 0, NAME, 0, Math.min(kept_NAME.length, NAME.length)); kept_NAME = NAME"
	return &Syntax{
		quotes:   javaQuotes(),
		Generics: true,
		Harmless: []string{
			"^ import|package|assert REST", "System . err REST", "System . exit ( CONST )", "STRING , @EXPR ) . start",
			"new BufferedReader|BufferedWriter|BufferedInputStream|BufferedOutputStream|PrintWriter ()",
			"new StringBuilder ( CONST )", "new ArrayList|ArrayDeque|HashMap|HashSet <> ( NAME )", "new ArrayList|ArrayDeque|HashMap|HashSet <> ( CONST )",
		},
		Sizes:  []string{"new NAME [ @EXPR ]", "new NAME [] [ @EXPR ]"},
		Starts: threePartStarts(), Ends: []string{threePartEnd},
		Resets: []string{"NAME . clear ()", "NAME [] . clear ()", "Arrays . fill ()", "NAME . setLength ()"},
		Keeps: []Keep{
			{Pattern: "TYPE NAME = CONST", Field: "static TYPE NAME = CONST;"},
			{Pattern: "TYPE NAME = new WORD [ EXPR ]", Text: "TYPE NAME = new WORD[EXPR]; " + copyKept, Field: "static TYPE kept_NAME = {};"},
		},
		Integers: Integers{Wide: []Rewrite{{"long", "int"}}, Suffixes: map[string]string{"L": "", "l": ""}, Converts: true, Truncate: "(TYPE)(int)(EXPR)"},
	}
}

// outlineJava reads the declarations of a file, without parsing it in full.
func outlineJava(file *snapshot.File) javaOutline {
	const maxMains = 16
	item := regexp.MustCompile(`\b(package|import)\s+(?:static\s+)?([\pL\w$.*]+)\s*;` +
		`|\b((?:(?:public|final|abstract|strictfp|sealed)\s+)*)(?:class|interface|enum|record)\s+([\pL\w$]+)` +
		`|\bvoid\s+main\s*\(\s*(?:\)|[^()]*\bString\b)|[{};]`)
	o := javaOutline{masked: mask(file.Data, javaQuotes())}
	var open []string   // for each open brace, the type whose body it starts, or ""
	var declared string // the type whose body the next brace starts
	for groups := range matches(item, o.masked, o.masked) {
		text, keyword, dotted, modifiers, typeName := groups[0], groups[1], groups[2], groups[3], groups[4]
		switch {
		case keyword == "package":
			o.pkg = dotted
		case keyword == "import":
			o.imports = append(o.imports, dotted)
		case typeName != "" && len(open) > 0:
			declared = typeName
		case typeName != "":
			declared, o.types = typeName, append(o.types, typeName)
			if strings.Contains(modifiers, "public") {
				o.public = cmp.Or(o.public, typeName)
			}
		case text == "{" && len(open) < maxNesting:
			open, declared = append(open, declared), ""
		case text == "}":
			open = open[:max(0, len(open)-1)]
		case text == ";":
			declared = ""
		case text == "{" || len(o.mains) == maxMains || slices.Contains(open, ""):
			// The braces nest too deep, or this main method is one too many or belongs to a class with no name.
		case strings.HasSuffix(text, ")"):
			o.mains = append(o.mains, strings.Join(open, "$"))
		default:
			// A main(String[]) goes ahead of a main(), which only new versions of Java can start.
			o.mains = slices.Insert(o.mains, 0, strings.Join(open, "$"))
		}
	}
	return o
}

// scanJava yields Name.java if the file uses the word Name and Name.java declares that type.
// It looks in the file's own folder and in the folder of each imported package.
func scanJava(s *Submission, file *snapshot.File, yield func(reference) bool) {
	if s.Snap.Alone {
		return // every source that the build may read has been added already
	}
	outline := outlineJava(file)
	for _, dir := range outline.searchFolders(filepath.Dir(file.Origin)) {
		entries, _ := s.Snap.List(dir)
		for _, entry := range entries {
			name, isJava := strings.CutSuffix(entry.Name(), ".java")
			if isJava && !slices.Contains(outline.types, name) && outline.uses(name) {
				declares := func(other *snapshot.File) bool { return slices.Contains(outlineJava(other).types, name) }
				if !yield(reference{path: filepath.Join(dir, entry.Name()), accept: declares}) {
					return
				}
			}
		}
	}
}

// searchFolders returns own, the folder of the file, and the folders that its imports may refer to.
func (o *javaOutline) searchFolders(own string) []string {
	top := own
	if o.pkg != "" {
		top = strings.TrimSuffix(own, filepath.FromSlash("/"+strings.ReplaceAll(o.pkg, ".", "/")))
	}
	dirs := []string{own}
	for _, imported := range o.imports {
		// In a.b.c, the package is a.b if c is a class, and a if c is a member of the class b.
		parent := filepath.Dir(filepath.Join(top, strings.ReplaceAll(imported, ".", "/")))
		first, _, _ := strings.Cut(imported, ".")
		if first != "java" && first != "javax" && fspath.Within(filepath.Dir(parent), top) {
			dirs = append(dirs, parent, filepath.Dir(parent))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// uses reports whether the file has name as a word, and does not declare a type of that name itself.
func (o *javaOutline) uses(name string) bool {
	if !bytes.Contains(o.masked, []byte(name)) {
		return false
	}
	word := regexp.QuoteMeta(strings.ToValidUTF8(name, "?")) + `[^\pL\w$]`
	mention, declaration := regexp.MustCompile(`[^\pL\w$]`+word), regexp.MustCompile(`\b(?:class|interface|enum|record)\s+`+word)
	return mention.Match(o.masked) && !declaration.Match(o.masked)
}

// names returns the name that the file must have, without ".java", and the full name of its main class.
// The first is empty if any name will do, and the second if the file has no main method.
func (o *javaOutline) names() (fileStem, mainClass string) {
	if len(o.mains) == 0 {
		return o.public, ""
	}
	if slices.Contains(o.mains, "") {
		return "Main", "Main" // a method outside any class belongs to a class that is named after the file
	}
	mainClass = o.mains[0]
	for _, preferred := range []string{"Main", o.public} {
		if slices.Contains(o.mains, preferred) {
			mainClass = preferred
		}
	}
	return o.public, strings.TrimPrefix(o.pkg+"."+mainClass, ".")
}

// arrangeJava names each file after its public class, as javac demands, and finds the main class.
func arrangeJava(s *Submission) (Plan, error) {
	var entries []*snapshot.File
	mainClasses := map[*snapshot.File]string{}
	for _, file := range s.code {
		// Comments in a legacy encoding are common, and javac rejects them.
		file.Data = bytes.ToValidUTF8(file.Data, []byte("?"))
		outline := outlineJava(file)
		name, mainClass := outline.names()
		if name != "" && filepath.Base(file.Name) != name+".java" {
			file.Name = filepath.Join(file.Name+".d", name+".java")
		}
		if mainClass != "" && (s.Snap.IsDir || file == s.code[0]) {
			entries, mainClasses[file] = append(entries, file), mainClass
		}
	}
	plan := compileTogether(s.code)
	entry, err := s.chooseEntry(entries)
	if err != nil {
		return Plan{}, err
	}
	if entry == nil {
		plan.Unrunnable = s.nothingToRun("public static void main(String[] args)")
	}
	plan.Entry = cmp.Or(entry, plan.Entry)
	plan.Inputs = []string{mainClasses[plan.Entry]}
	plan.PackFolder = func(dir string) error { return packJar(dir, mainClasses[plan.Entry]) }
	if s.Compiler.Kind == "javac" {
		// Java 8 does not create the folder for the classes.
		plan.Prepare = func(_ context.Context, at stage.Dir, _ *stage.Script) error { return os.Mkdir(at.Binary(), 0o755) }
	}
	return plan, nil
}
