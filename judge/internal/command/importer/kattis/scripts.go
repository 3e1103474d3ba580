package kattis

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
)

// followScripts stands in for the build and run scripts of a program that was placed in folder.
// It returns the one source that they name, or else folder.
func (r *reader) followScripts(program, folder string) string {
	r.Note("the build and run scripts of %s are not run; it is built from its sources, so check that the scripts do no more", program)
	scripts := slices.Concat(r.Peek(program+"/build"), []byte("\n"), r.Peek(program+"/run"))
	macros := macrosIn(scripts)
	var named []string
	for _, source := range r.Sources(program) {
		placed := folder + strings.TrimPrefix(source, program)
		if bytes.Contains(scripts, []byte(path.Base(source))) {
			named = append(named, placed)
		}
		isC := slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".c++"}, strings.ToLower(path.Ext(source)))
		if content := r.Peek(source); isC && macros != nil && content != nil {
			r.Placed[placed] = casefile.Bytes(slices.Concat(macros, content))
			r.Note("the macros that the scripts of %s define are at the top of %s", program, placed)
		}
	}
	if len(named) == 1 {
		return named[0]
	}
	return folder
}

// macrosIn returns the #define lines that do what a compiler's -D flags do.
func macrosIn(script []byte) (lines []byte) {
	flag := regexp.MustCompile(`[\s"']-D ?(\w+)(?:=([\w.+-]+))?`)
	for line := range bytes.Lines(script) {
		code, _, _ := bytes.Cut(line, []byte("#"))
		for _, macro := range flag.FindAllSubmatch(code, -1) {
			lines = fmt.Appendf(lines, "#define %s %s\n", macro[1], cmp.Or(string(macro[2]), "1"))
		}
	}
	return lines
}

// checkRunScript refuses a run script that has a say in the verdict, as by an argument or a second program.
func (r *reader) checkRunScript(program string) error {
	const (
		setUp  = `#.*|cd [^;&|]*(\|\| *exit.*)?|(set|ulimit) -\w[\w -]*|\w+=("[^"]*"|\$\(.*\)|\S*)|exit( \$\?)?|`
		file   = `[^|&;=]*(/[\w.+-]+|\.[a-z]+)"?`
		class  = `(exec +)?java( +-(cp|classpath) +("[^"]*"|\S+)| +-\S+)* +\w+`
		passed = `("?\$(\{?[@*]\}?)"?|"?\$1"? +"?\$2"? +"?\$3"?)`
		launch = `(` + file + `|` + class + `) +` + passed + `( *<(&0| */dev/stdin))?`
	)
	isSetUp, isLaunch := regexp.MustCompile(`^(`+setUp+`)$`), regexp.MustCompile(`^`+launch+`$`)
	launched := false
	for line := range strings.Lines(string(r.Peek(program + "/run"))) {
		switch line = strings.TrimSpace(line); {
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

// checkBuildScript refuses a build script that writes a run script with an argument of its own.
func (r *reader) checkBuildScript(program string) error {
	const passed, word = `\\?"?\\?\$\{?[@*3]\}?\\?"?`, `[\w-][\w.=+-]*`
	addsArgument := regexp.MustCompile(passed + ` +` + word + `|(/[\w.+-]+|\.[a-z]+)\\?"? +[\w-][\w=+-]* +\\?"?\\?\$\{?[@*1]`)
	for line := range strings.Lines(string(r.Peek(program + "/build"))) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") && addsArgument.MatchString(line) {
			return fmt.Errorf("%s/build gives the validator an argument of its own, in %.80q, and without that a wrong output could be accepted; "+
				"move it into the validator or its arguments, and remove the script", program, line)
		}
	}
	return nil
}
