package golang

import (
	"fmt"
	"slices"
	"strconv"

	"cpjudge/judge/internal/build/snapshot"
)

const (
	filesFile = snapshot.GeneratedPrefix + "files.go"

	// These variables name the files to a built program, so that one build serves any problem.
	inputVariable  = "JUDGE_INPUT_FILE"
	outputVariable = "JUDGE_OUTPUT_FILE"

	// filesTemplate joins the harness to a problem's input and output files. It takes an expression for each name.
	filesTemplate = `package main

import judgeOS "os"

func init() { judgeUseFiles(%s, %s) }

// judgeUseFiles puts the named files in place of standard input and output. Either name may be empty.
func judgeUseFiles(input, output string) {
	var err error
	if input != "" {
		judgeOS.Stdin, err = judgeOS.Open(input)
	}
	if output != "" && err == nil {
		judgeOS.Stdout, err = judgeOS.Create(output)
		judgeStd.out.Reset(judgeOS.Stdout)
	}
	if err != nil {
		panic(err)
	}
}
`
)

// FilesEnv returns what to add to the environment of a program, so that its Solve, if it has one, gets the named
// files as in and out. Either name may be "".
func FilesEnv(input, output string) []string {
	if input == "" && output == "" {
		return nil
	}
	return []string{inputVariable + "=" + input, outputVariable + "=" + output}
}

// filesFromEnv is the source that acts on FilesEnv.
func filesFromEnv() string {
	getenv := func(variable string) string { return fmt.Sprintf("judgeOS.Getenv(%q)", variable) }
	return fmt.Sprintf(filesTemplate, getenv(inputVariable), getenv(outputVariable))
}

// UseFiles is FilesEnv for code that will run without the judge: it writes the names into the source.
func (s *Source) UseFiles(input, output string) {
	main := s.Packages["main"]
	hasHarness := slices.ContainsFunc(main.Files, func(file *snapshot.File) bool { return file.Name == harnessFile })
	if hasHarness && (input != "" || output != "") {
		code := fmt.Appendf(nil, filesTemplate, strconv.Quote(input), strconv.Quote(output))
		main.Files = append(main.Files, &snapshot.File{Name: filesFile, Data: code})
		s.Packages["main"] = main
	}
}
