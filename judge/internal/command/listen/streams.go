package listen

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/problem/workspace"
)

// Stream says where a solution reads or writes. Its Type is "stdin", "stdout", "file" or "regex".
type Stream struct{ Type, FileName, Pattern string }

// file returns the name or pattern of the file that the stream is, or "" for a standard stream.
func (s Stream) file() string {
	name := strings.TrimSpace(cmp.Or(s.FileName, s.Pattern))
	// The extension may take whatever the page has in that place for a file's name, as in "standard input or input.txt".
	standard := regexp.MustCompile(`(?i)(^|[\s/])(stdin|stdout|standard (in|out)put|стандартный (ввод|вывод))($|[\s/,])`)
	if s.Type != "file" && s.Type != "regex" || standard.MatchString(name) {
		return ""
	}
	return name
}

// files returns the values of input_file and output_file. Both are "" unless the judge can do as the task says.
//
// An input that is a pattern is one to download, as in the Meta Hacker Cup. The contestant runs the program and
// uploads what it printed, so the name of the output does not bind the program either.
func (t Task) files() (input, output string) {
	input, output = t.Input.file(), t.Output.file()
	unusable := func(s Stream) bool {
		isPhrase := len(strings.Fields(s.file())) > 1
		return s.file() != "" && (s.Type != "file" || isPhrase || workspace.CheckFileName(s.file()) != nil)
	}
	if t.Interactive || strings.EqualFold(input, output) || unusable(t.Input) || unusable(t.Output) {
		return "", ""
	}
	return input, output
}

// fileNotes tells the user of the files that the task names, and whether the program must use them here.
func (t Task) fileNotes() []string {
	var notes []string
	input, output := t.files()
	if input != "" {
		notes = append(notes, fmt.Sprintf("the program must read the file %q; problem.toml has that as input_file", input))
	} else if file := t.Input.file(); file != "" {
		notes = append(notes, fmt.Sprintf("the online judge gives the input in the file %q; here it comes on standard input", title.Line(file)))
	}
	if output != "" {
		notes = append(notes, fmt.Sprintf("the program must write the file %q; problem.toml has that as output_file", output))
	} else if file := t.Output.file(); file != "" {
		notes = append(notes, fmt.Sprintf("the online judge wants the output in the file %q; here it goes to standard output", title.Line(file)))
	}
	return notes
}
