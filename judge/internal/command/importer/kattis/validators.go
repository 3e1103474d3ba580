package kattis

import (
	"errors"
	"path"
	"slices"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/protocol"
)

// newOutputValidator is the folder that is the one output validator in the new format.
const newOutputValidator = "output_validator"

func (r *reader) addInputValidator() {
	for _, program := range slices.Concat(r.programsIn("input_validators"), r.programsIn("input_format_validators")) {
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
	implied := len(programs) > 0 && !r.hasType("default") && (!r.isLegacy() || programs[0] == newOutputValidator)
	switch {
	case !requested && !implied:
		r.useDefaultValidator(cases)
	case len(programs) == 0:
		r.Refuse("problem.yaml asks for an output validator, but there is none in output_validator/ or output_validators/; add it to the package")
	case len(programs) > 1:
		r.Refuse("it has several output validators (%s), and the judge's one checker would accept what only another rejects; "+
			"join them into one program, and if they are the files of one, put them in a folder", pack.ListFew(programs))
	default:
		r.useCustomValidator(programs[0], cases)
	}
}

// useCustomValidator makes the package's output validator the problem's checker or interactor.
func (r *reader) useCustomValidator(program string, cases []testCase) {
	// Only the validator itself could tell which of two lists of arguments is the stricter.
	if others := withOtherArgs(cases, cases[0]); others != nil {
		r.Refuse("the output validator has other arguments for %s than for %s, and one list for all could accept a wrong output; "+
			"give them the same in the YAML files in data/", pack.ListFew(others), cases[0].stem)
	}
	r.CheckerArgs = r.argsOf(cases[0])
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
	programs := r.programsIn("output_validators")
	if len(r.Files(newOutputValidator)) > 0 && (!r.isLegacy() || len(programs) == 0) {
		return []string{newOutputValidator}
	}
	return programs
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
	if r.IsFile(program+"/build") || r.IsFile(program+"/run") {
		return r.replaceScripts(program, folder)
	}
	return tool
}
