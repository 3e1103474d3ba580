package language

import "path/filepath"

const (
	// TrialName is the name of a trial program's file, without the extension.
	TrialName = "Main"
	// TrialOutput is what a trial program prints. A program that printed nothing could not show that it was started.
	TrialOutput = "ok"
)

// TrialProgram is a source with which the judge tries a toolchain, before it believes a verdict against a program.
type TrialProgram struct {
	Name string // of its file
	// Source prints TrialOutput. If the judge knows no program in the language, it is empty, and so may be invalid.
	Source string
	// Guessed means that the judge knows the language only by its extension, or not at all.
	Guessed bool
}

// TrialProgram returns the best trial program that the judge has for l, which must have an extension.
func (l *Language) TrialProgram() TrialProgram {
	for _, source := range []string{l.trialSource, l.Base.TrialProgram} {
		if source != "" {
			return TrialProgram{Name: TrialName + l.Extensions[0], Source: source}
		}
	}
	for _, extension := range l.Extensions {
		source := usualTrialSources()[extension]
		if replaced := Builtin().Of(extension); replaced != nil {
			source = replaced.Base.TrialProgram
		}
		if source != "" {
			return TrialProgram{Name: TrialName + extension, Source: source, Guessed: true}
		}
	}
	program := TrialProgram{Name: TrialName + l.Extensions[0], Guessed: true}
	// Perl opens its file before it acts on its flags, so a missing file cannot expose a bad one. Prolog has .pl too.
	if filepath.Base(l.Run.Tool()) == "perl" && l.Run.Mentions(Source) {
		program.Source = `INIT { print "ok\n" }` // which prints once, even under -n
	}
	return program
}

// usualTrialSources has trial programs, by extension, for languages that users often add and in which an empty file
// is no program.
func usualTrialSources() map[string]string {
	return map[string]string{
		".d":   `import core.stdc.stdio; void main() { puts("ok"); }` + "\n",
		".f90": "program main\n  print '(a)', 'ok'\nend program main\n",
		".hs":  "main :: IO ()\nmain = putStrLn \"ok\"\n",
		".pas": "begin\n  writeln('ok')\nend.\n",
	}
}
