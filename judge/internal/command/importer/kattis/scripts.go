package kattis

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
)

// hasScripts reports whether a program says how to build or to run it.
func (r *reader) hasScripts(program string) bool {
	return r.IsFile(program+"/build") || r.IsFile(program+"/run")
}

// replaceScripts imitates the build and run scripts of a program that was put in folder, since the judge does not
// run them. It writes their -D macros into the C and C++ sources. It returns what to build: the source that
// the scripts name, if they name exactly one, or else the whole folder.
func (r *reader) replaceScripts(program, folder string) string {
	r.Note("the build and run scripts of %s are not run; it is built from its sources, so check that the scripts do no more", program)
	scripts := r.Peek(program+"/build") + "\n" + r.Peek(program+"/run")
	macros := macrosIn(scripts)
	var named []string
	for _, source := range r.Sources(program) {
		placed := folder + strings.TrimPrefix(source, program)
		if strings.Contains(scripts, path.Base(source)) {
			named = append(named, placed)
		}
		isC := slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".c++"}, strings.ToLower(path.Ext(source)))
		if content, err := r.Read(source); isC && macros != nil && err == nil {
			r.Contents[placed] = casefile.Bytes(slices.Concat(macros, content))
			r.Note("the macros that the scripts of %s define are at the top of %s", program, placed)
		}
	}
	if len(named) == 1 {
		return named[0]
	}
	return folder
}

// macrosIn returns a #define line for each -D flag in a script: -DEPS=1e-9 gives "#define EPS 1e-9".
func macrosIn(script string) (lines []byte) {
	flag := regexp.MustCompile(`[\s"']-D ?(\w+)(?:=([\w.+-]+))?`)
	for line := range strings.Lines(script) {
		code, _, _ := strings.Cut(line, "#")
		for _, macro := range flag.FindAllStringSubmatch(code, -1) {
			lines = fmt.Appendf(lines, "#define %s %s\n", macro[1], cmp.Or(macro[2], "1"))
		}
	}
	return lines
}

// checkRunScript refuses a run script that could change the verdict, as by an extra argument or a second program.
// It allows lines that only set up the shell, and one line that starts the validator with the script's own arguments.
func (r *reader) checkRunScript(program string) error {
	const (
		setUp  = `#.*|cd [^;&|]*(\|\| *exit.*)?|(set|ulimit) -\w[\w -]*|\w+=("[^"]*"|\$\(.*\)|\S*)|exit( \$\?)?|`
		file   = `[^|&;=]*(/[\w.+-]+|\.[a-z]+)"?`                               // python3 "$DIR/v.py"
		class  = `(exec +)?java( +-(cp|classpath) +("[^"]*"|\S+)| +-\S+)* +\w+` // java -cp . Validator
		passed = `("?\$(\{?[@*]\}?)"?|"?\$1"? +"?\$2"? +"?\$3"?)`               // "$@", or $1 $2 $3
		launch = `(` + file + `|` + class + `) +` + passed + `( *<(&0| */dev/stdin))?`
	)
	isSetUp, isLaunch := regexp.MustCompile(`^(`+setUp+`)$`), regexp.MustCompile(`^`+launch+`$`)
	launched := false
	for line := range strings.Lines(r.Peek(program + "/run")) {
		line = strings.TrimSpace(line)
		switch {
		case isSetUp.MatchString(line):
		case isLaunch.MatchString(line) && !launched:
			launched = true
		default:
			return fmt.Errorf("%s/run does more than start the validator, in %.80q, and without that a wrong output could be accepted; "+
				"move it into the validator or its arguments, and remove the script", program, line)
		}
	}
	return nil
}

// checkBuildScript refuses a build script that writes a run script with an argument of its own,
// after the arguments that it passes on (./v "$@" strict) or before them (./v --strict "$@").
func (r *reader) checkBuildScript(program string) error {
	const passed, word = `\\?"?\\?\$\{?[@*3]\}?\\?"?`, `[\w-][\w.=+-]*`
	addsArgument := regexp.MustCompile(passed + ` +` + word + `|(/[\w.+-]+|\.[a-z]+)\\?"? +[\w-][\w=+-]* +\\?"?\\?\$\{?[@*1]`)
	for line := range strings.Lines(r.Peek(program + "/build")) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "#") && addsArgument.MatchString(line) {
			return fmt.Errorf("%s/build gives the validator an argument of its own, in %.80q, and without that a wrong output could be accepted; "+
				"move it into the validator or its arguments, and remove the script", program, line)
		}
	}
	return nil
}
