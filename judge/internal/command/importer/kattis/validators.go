package kattis

import (
	"errors"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/protocol"
)

const (
	legacyOutputValidators = "output_validators" // each entry of this folder is a validator
	newOutputValidator     = "output_validator"  // this folder is itself the one validator
)

func (r *reader) addInputValidator() {
	for _, program := range slices.Concat(r.programsIn("input_validators"), r.programsIn("input_format_validators")) {
		r.adaptTool(program)
		if r.ChooseValidator(program, "input validator") {
			r.Validator = r.addTool(program, "validator")
		}
	}
	hasArgs := func(c testCase) bool { return c.InputArgs.Value != "" || len(c.InputArgs.Content) > 0 }
	r.ValidatorLacksArgs = slices.ContainsFunc(r.allCases(), hasArgs)
}

// addOutputValidator sets the problem's checker or interactor, or else its built-in check.
func (r *reader) addOutputValidator() {
	cases, programs := r.decidingCases(), r.outputValidators()
	// The legacy format uses a validator only if problem.yaml asks for it. The new format uses one that is present.
	requested := r.hasType("custom") || r.hasType("interactive")
	implied := len(programs) > 0 && !r.hasType("default") && (!r.isLegacy() || !strings.HasPrefix(programs[0], legacyOutputValidators))
	switch {
	case !requested && !implied:
		r.useDefaultValidator(cases)
	case len(programs) == 0:
		r.Refuse("problem.yaml asks for an output validator, but there is none in output_validator/ or output_validators/; add it to the package")
	case len(programs) > 1:
		r.Refuse("it has several output validators (%s), and the judge's one checker would accept what only another rejects; "+
			"join them into one program, and if they are the files of one, put them in a folder", text.ListFew(programs, pack.MaxListed))
	default:
		r.useCustomValidator(programs[0], cases)
	}
	if r.IsFolder("static_validator") {
		r.Note("the static validator is not run, so a source that it rejects may pass here; kept in %s", r.KeepAsOriginal("static_validator"))
	}
}

// useCustomValidator makes the package's output validator the problem's checker or interactor.
func (r *reader) useCustomValidator(program string, cases []testCase) {
	// Only the validator itself could tell which of two lists of arguments is the stricter.
	if others := withOtherArgs(cases, cases[0]); others != nil {
		r.Refuse("the output validator has other arguments for %s than for %s, and one list for all could accept a wrong output; "+
			"give them the same in the YAML files in data/", text.ListFew(others, pack.MaxListed), cases[0].stem)
	}
	r.CheckerArgs = r.argsOf(cases[0])
	r.readValidationTime()
	r.adaptTool(program)
	if r.hasType("interactive") {
		r.Interactor = r.addTool(program, "interactor")
	} else {
		r.Checker = r.addTool(program, "checker")
	}
	if err := errors.Join(r.checkRunScript(program), r.checkBuildScript(program)); err != nil {
		r.Refuse("%w", err)
	}
}

// outputValidators lists the validators in the folder of the package's format, or else in that of the other format.
func (r *reader) outputValidators() []string {
	legacy, inNew := r.programsIn(legacyOutputValidators), r.programsIn(newOutputValidator)
	switch {
	case len(inNew) == 0 || r.isLegacy() && len(legacy) > 0:
		return legacy
	case len(inNew) == 1 && r.hasScripts(inNew[0]): // problemtools has the validator one folder further down
		return inNew
	}
	return []string{newOutputValidator}
}

// programsIn lists the programs in a folder: its files and subfolders, except empty folders, headers and documents.
func (r *reader) programsIn(folder string) []string {
	return slices.DeleteFunc(r.entries(folder), func(entry string) bool {
		isDocument := slices.Contains([]string{".md", ".txt", ".yaml"}, path.Ext(entry)) ||
			slices.Contains([]string{"README", "LICENSE", "Makefile"}, path.Base(entry))
		return len(r.Files(entry)) == 0 || r.IsFile(entry) && (isDocument || pack.IsHeader(entry))
	})
}

// addTool puts a program and the headers beside it in tools/ROLE/, and returns its path for problem.toml.
func (r *reader) addTool(program, role string) string {
	r.Protocol = protocol.Kattis
	folder := path.Join(workspace.ToolsFolder, role)
	tool := r.AddTool(program, folder)
	for _, sibling := range r.Children(path.Dir(program)) {
		if pack.IsHeader(sibling) && r.IsFile(sibling) && r.IsFile(program) {
			r.Contents[path.Join(folder, path.Base(sibling))] = r.Use(sibling)
		}
	}
	if r.hasScripts(program) {
		return r.replaceScripts(program, folder)
	}
	return tool
}

// decidingCases returns the cases whose output validator arguments will hold for the whole problem. These are the
// secret cases, if there are any, because packages often leave the arguments out for the samples.
func (r *reader) decidingCases() []testCase {
	cases := r.secret.allCases()
	if len(cases) == 0 {
		return r.sample.allCases()
	}
	if others := withOtherArgs(r.sample.allCases(), cases[0]); others != nil {
		r.Note("the samples are checked as the secret cases are, though the package has other validator arguments for %s", text.ListFew(others, pack.MaxListed))
	}
	return cases
}

// withOtherArgs names the cases whose output validator arguments differ from those of the case than.
func withOtherArgs(cases []testCase, than testCase) (stems []string) {
	for _, c := range cases {
		if !slices.Equal(c.OutputArgs, than.OutputArgs) {
			stems = append(stems, c.stem)
		}
	}
	return stems
}

func (r *reader) argsOf(c testCase) words { return slices.Concat(r.meta.ValidatorFlags, c.OutputArgs) }
