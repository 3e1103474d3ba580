package language

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const kotlinStub = `import java.io.PrintWriter
import java.util.StringTokenizer

val input = System.` + "`in`" + `.bufferedReader()
val out = PrintWriter(System.out.bufferedWriter())
var words = StringTokenizer("")

fun solve() {
}

fun main() {
    repeat(nextInt()) { solve() }
    out.flush()
}

fun next(): String {
    while (!words.hasMoreTokens()) words = StringTokenizer(input.readLine())
    return words.nextToken()
}

fun nextInt() = next().toInt()
fun nextLong() = next().toLong()
`

// kotlincFlags nearly halve the time of a compile. Much of it goes to loading the compiler's own classes.
const kotlincFlags = jvmCompilerFlags + " -J-Xms512m -J-XX:+IgnoreUnrecognizedVMOptions -J-XX:+UnlockDiagnosticVMOptions -J-XX:-BytecodeVerificationRemote" +
	// These keep notices about the terminal and about old flags out of a compile error.
	" -J-Dkotlin.colors.enabled=false -J-XX:-PrintWarnings"

// The keys of the Settings of an inspected kotlinc.
const (
	kotlinHome = "kotlin.home"
	javaHome   = "java.home"
)

func (builtin) Kotlin() Descriptor {
	return Descriptor{
		Name:         "kotlin",
		Order:        8,
		Extensions:   ".kt",
		Compile:      "kotlinc -nowarn -no-reflect -jvm-target 1.8 -Xdisable-default-scripting-plugin -d {binary} {source}",
		Run:          "java -DONLINE_JUDGE=true -jar {binary}",
		Equip:        equipKotlin,
		Replaceable:  true,
		TrialProgram: `fun main() { println("ok") }` + "\n",
		Stub:         kotlinStub,
		FindsMain:    true,
		Arrange:      arrangeKotlin,
	}
}

// equipKotlin runs a program on the Java that it was compiled against. That need not be on PATH, and an older one
// that is on PATH may lack a method that the program calls.
func equipKotlin(ctx context.Context, l Language, tools *toolchain.Finder) (found Equipped, err error) {
	if stem(l.Compile.Tool()) != "kotlinc" {
		return equipAsNamed(ctx, &l, tools)
	}
	found.Language = &l
	found.Compiler, err = tools.Ask(ctx, toolchain.Spec{
		Command: l.Compile.Tool(), Install: "Kotlin with a JDK (sdk install kotlin, or brew install kotlin)", Kind: "kotlinc",
		// With this variable the script starts a small program in place of the compiler, and answers seconds sooner.
		Inspect: inspectKotlinc, InspectEnv: []string{"KOTLIN_RUNNER=1"},
	})
	l.Compile = slices.Concat(l.Compile[:1], strings.Fields(kotlincFlags), l.Compile[1:])
	if l.Run.Tool() == "java" {
		l.Run = slices.Concat(Command{javaOf(found.Compiler)}, l.Run[1:])
	}
	if err == nil {
		found.Runner, err = findTool(ctx, tools, l.Run.Tool())
	}
	return found, err
}

func javaOf(kotlinc toolchain.Tool) string {
	return toolchain.InstalledIn(kotlinc.Settings[javaHome], "java", "").Path
}

func inspectKotlinc(ask toolchain.Asker) (toolchain.Tool, error) {
	_, settings, err := ask("-J-XshowSettings:properties", "-help")
	if javaProperty(settings, kotlinHome) == "" { // any later failure is left to the trial, which gives a shorter message
		return toolchain.Tool{}, cmp.Or(err, errors.New("it does not say where Kotlin is installed"))
	}
	home := fspath.Resolve(javaProperty(settings, kotlinHome))
	path, pathErr := exec.LookPath(filepath.Join(home, "bin", "kotlinc")) // which adds .bat on Windows
	version, versionErr := jarVersion(filepath.Join(home, "lib", "kotlin-stdlib.jar"))
	return toolchain.Tool{
		Path: path, Version: version + " on Java " + javaProperty(settings, "java.version"), Homes: []string{home},
		Settings: map[string]string{kotlinHome: home, javaHome: javaProperty(settings, javaHome)},
	}, cmp.Or(pathErr, versionErr)
}

// arrangeKotlin compiles all the sources together, and only then looks for main.
func arrangeKotlin(s *Submission) (Plan, error) {
	plan := compileTogether(s.own)
	for _, file := range s.own {
		// A class is named after its file, and only in ASCII is such a name safe in every locale.
		file.Name = plainName(file.Name)
	}
	plan.PackFolder = s.packKotlin
	if s.Compiler.Kind != "kotlinc" {
		return plan, nil
	}
	plan.Inputs = []string{s.Compiler.Settings[javaHome]}
	plan.Prepare = func(ctx context.Context, at stage.Dir, script *stage.Script) error {
		java, err := s.Tools.Find(ctx, javaOf(s.Compiler))
		script.Env = append(script.Env, "JAVA_HOME="+s.Compiler.Settings[javaHome])
		script.Read = append(script.Read, s.Tools.Needs(java, nil)...)
		script.Dir = at.Work() // kotlinc would shorten the paths of sources in its current folder
		return err
	}
	return plan, nil
}

// packKotlin makes a jar of the classes in dir, and puts copies of the standard library beside it.
func (s *Submission) packKotlin(dir string) error {
	mainClass, err := s.kotlinMainClass(os.DirFS(dir))
	if err != nil {
		return err
	}
	var libraries []string
	if home := s.Compiler.Settings[kotlinHome]; home != "" {
		// Before Kotlin 1.8, the library is in three parts.
		for _, name := range []string{"kotlin-stdlib.jar", "kotlin-stdlib-jdk7.jar", "kotlin-stdlib-jdk8.jar"} {
			data, err := os.ReadFile(filepath.Join(home, "lib", name))
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err := errors.Join(err, os.WriteFile(filepath.Join(filepath.Dir(dir), name), data, 0o644)); err != nil {
				return err
			}
			libraries = append(libraries, name)
		}
	}
	return packJar(dir, mainClass, libraries...)
}

// kotlinMainClass returns the class in which the program starts. It reads the compiled classes, since a source has
// too many ways to declare main and to name its class.
func (s *Submission) kotlinMainClass(classes fs.FS) (string, error) {
	mainClasses := map[string][]string{} // like a/b/SolveKt, by the name of the source
	err := fs.WalkDir(classes, ".", func(path string, entry fs.DirEntry, err error) error {
		name, isClass := strings.CutSuffix(path, ".class")
		if err != nil || !isClass || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(classes, path)
		if class := readClass(data); class.hasMain {
			mainClasses[class.source] = append(mainClasses[class.source], name)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	mainOf := func(file *snapshot.File) string { return s.kotlinMainOf(file, mainClasses[filepath.Base(file.Name)]) }
	entry, err := s.chooseEntry(filter(s.own, func(file *snapshot.File) bool { return mainOf(file) != "" }))
	if err != nil {
		return "", err
	} else if entry == nil {
		return "", s.nothingToRun("fun main()")
	}
	return mainOf(entry), nil
}

// kotlinMainOf returns the main class of file, or "". It is given those that come from a source of the same name.
func (s *Submission) kotlinMainOf(file *snapshot.File, classes []string) string {
	isNamesake := func(other *snapshot.File) bool {
		return other != file && filepath.Base(other.Name) == filepath.Base(file.Name)
	}
	if len(classes) > 0 && slices.ContainsFunc(s.own, isNamesake) {
		dir := "."
		if found := regexp.MustCompile(`\bpackage\s+([^\s;]+)`).FindSubmatch(mask(file.Data, javaQuotes())); found != nil {
			dir = strings.NewReplacer(".", "/", "`", "").Replace(string(found[1]))
		}
		classes = filter(classes, func(class string) bool { return path.Dir(class) == dir })
	}
	// A main at the top of a file, which is in a class like SolveKt, goes ahead of one in an object.
	atTop := filter(classes, func(class string) bool { return strings.HasSuffix(class, "Kt") })
	return strings.ReplaceAll(cmp.Or(slices.Concat(atTop, classes)...), "/", ".")
}
