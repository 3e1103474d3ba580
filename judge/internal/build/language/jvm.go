package language

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

// This file has what the languages of the Java virtual machine share.

// jvmCompilerFlags suit the virtual machine to a compiler, which ends before optimized code could pay off.
const jvmCompilerFlags = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss16m -J-Xmx1g -J-Dfile.encoding=UTF-8"

const manifestName = "META-INF/MANIFEST.MF"

// jdkTool describes the JDK's program called name, which prints its system properties when given the flag.
func jdkTool(name, flag string) toolchain.Spec {
	inspect := func(ask toolchain.Asker) (toolchain.Tool, error) {
		_, stderr, err := ask(flag, "-version")
		home := javaProperty(stderr, "java.home")
		if name == "javac" && filepath.Base(home) == "jre" { // Java 8 keeps its compiler one folder higher
			home = filepath.Dir(home)
		}
		return toolchain.InstalledIn(home, name, javaProperty(stderr, "java.version")), err
	}
	return toolchain.Spec{Command: name, Install: "a JDK (apt install default-jdk)", Kind: name, Inspect: inspect}
}

// javaProperty returns the value of a system property in what -XshowSettings:properties printed.
func javaProperty(settings, name string) string {
	_, rest, _ := strings.Cut(settings, " "+name+" = ")
	value, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(value)
}

// jarVersion returns the version that a jar's manifest gives.
func jarVersion(path string) (string, error) {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, fspath.Cause(err))
	}
	defer jar.Close()
	manifest, _ := fs.ReadFile(jar, manifestName) // without one, the version is empty
	_, rest, _ := strings.Cut(string(manifest), "Implementation-Version: ")
	version, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(version), nil
}

// chooseEntry returns the one in which the program starts, of the files that have a main function, or nil for no files.
func (s *Submission) chooseEntry(entries []*snapshot.File) (*snapshot.File, error) {
	for _, file := range entries {
		if len(entries) == 1 || s.table.isNamedMain(file.Origin) || s.table.isNamedMain(file.Name) {
			return file, nil
		}
	}
	if len(entries) == 0 {
		return nil, nil
	}
	return nil, s.ambiguous(entries[0].Origin, entries[1].Origin)
}

// nothingToRun returns the error for a program that lacks main, which is given as its language declares it.
func (s *Submission) nothingToRun(main string) error {
	return snapshot.Faultf("%s: nothing to run; declare %s", s.Snap.DisplayPath(s.Snap.Path), main)
}

// packJar replaces a folder of classes by a jar that starts mainClass, so the run command need not name the class.
// The libraries are the names of jars in the same folder as this one.
func packJar(dir, mainClass string, libraries ...string) error {
	headers := []string{"Main-Class: " + mainClass}
	if len(libraries) > 0 {
		headers = append(headers, "Class-Path: "+strings.Join(libraries, " "))
	}
	var manifest []byte
	for _, header := range headers {
		// A manifest allows 72 bytes on a line, and continues a longer one after a line break and a space.
		const width = 70
		lines := slices.Collect(slices.Chunk([]byte(header), width))
		manifest = fmt.Appendf(manifest, "%s\n", bytes.Join(lines, []byte("\n ")))
	}
	return stage.Zip(dir, &snapshot.File{Name: manifestName, Data: manifest})
}

func javaSettings(mib int64, _ stage.Dir) (flags, env []string) {
	const outsideHeap = 56 // MiB that the virtual machine itself uses
	heap := max(mib-outsideHeap-mib/32, mib/2, 8)
	return []string{
		"-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8",
		// Without these, each frame of a deep recursion is deoptimized as it returns, which takes seconds.
		"-XX:PerMethodTrapLimit=0", "-XX:PerBytecodeTrapLimit=0",
		// The judge keeps only the ends of a long stderr, and a longer trace would push its own first line out.
		"-XX:MaxJavaStackTraceDepth=100",
		// A small young generation leaves room for one large array.
		fmt.Sprintf("-Xmx%dm", heap), fmt.Sprintf("-Xms%dm", heap/2), fmt.Sprintf("-Xmn%dm", max(heap/8, 2)),
		fmt.Sprintf("-Xss%dm", min(max(mib, 1), 1024)),
	}, nil
}

func readJavaTrace(lines []string) *Crash {
	_, thread, ok := strings.Cut(lines[0], `Exception in thread "`)
	if !ok {
		return nil
	}
	_, exception, _ := strings.Cut(thread, `" `)
	return &Crash{exception, firstOwnFrame(lines, `^\s+at .*\((.+):(\d+)\)`, `at (java|kotlin)\.`)}
}
