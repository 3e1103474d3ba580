package kattis

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/protocol"
)

const (
	legacyOutputValidators = "output_validators"
	newOutputValidator     = "output_validator"
)

func (r *reader) addInputValidator(d data) {
	programs := slices.Concat(r.programsIn("input_validators"), r.programsIn("input_format_validators"))
	for _, program := range programs {
		switch {
		case len(r.Sources(program)) == 0:
			r.Note("the judge has no language for the input validator %s; kept in %s", path.Base(program), r.SetAside(program))
		case r.Validator != "":
			r.Note("a problem has one validator, so %s is not run; kept in %s", path.Base(program), r.SetAside(program))
		default:
			r.Validator = r.addTool(program, "validator")
		}
	}
	r.ValidatorLacksArgs = slices.ContainsFunc(d.all(), func(c testCase) bool { return c.InputArgs.Value != "" || len(c.InputArgs.Content) > 0 })
}

func (r *reader) addOutputValidator(d data) (err error) {
	cases, programs := r.decidingCases(d), r.outputValidators()
	// Only the legacy format says whether a validator that is present is to be used.
	implied := len(programs) > 0 && !r.is("default") && (!r.legacy() || programs[0] == newOutputValidator)
	switch {
	case !implied && !r.is("custom") && !r.is("interactive"):
		return r.useDefaultValidator(cases)
	case len(programs) == 0:
		return errors.New("problem.yaml asks for an output validator, but there is none in output_validator/ or output_validators/; add it to the package")
	case len(programs) > 1:
		return fmt.Errorf("it has several output validators (%s), and the judge's one checker would accept what only another rejects; "+
			"join them into one program, and if they are the files of one, put them in a folder", pack.Some(programs))
	}
	if r.CheckerArgs, err = r.commonArgs(cases); err != nil {
		return err
	}
	if r.is("interactive") {
		r.Interactor = r.addTool(programs[0], "interactor")
	} else {
		r.Checker = r.addTool(programs[0], "checker")
	}
	return errors.Join(r.checkRunScript(programs[0]), r.checkBuildScript(programs[0]))
}

// outputValidators looks in the other format's folder only if the package's own is empty.
func (r *reader) outputValidators() []string {
	programs := r.programsIn(legacyOutputValidators)
	if len(r.Files(newOutputValidator)) > 0 && (!r.legacy() || len(programs) == 0) {
		return []string{newOutputValidator}
	}
	return programs
}

// programsIn lists a folder's programs. A header or a README among them is none.
func (r *reader) programsIn(folder string) []string {
	return slices.DeleteFunc(r.entries(folder), func(entry string) bool {
		aside := slices.Contains([]string{".md", ".txt", ".yaml"}, path.Ext(entry)) || slices.Contains([]string{"README", "LICENSE", "Makefile"}, path.Base(entry))
		return len(r.Files(entry)) == 0 || r.IsFile(entry) && (aside || pack.IsHeader(entry))
	})
}

// addTool gives a program a folder of its own in tools/, with the headers that lay beside it.
func (r *reader) addTool(program, role string) string {
	r.Protocol = protocol.Kattis
	folder := path.Join(workspace.ToolsFolder, role)
	tool := r.AddTool(program, folder)
	for _, sibling := range r.Children(path.Dir(program)) {
		if pack.IsHeader(sibling) && r.IsFile(sibling) && r.IsFile(program) {
			r.Placed[path.Join(folder, path.Base(sibling))] = r.Take(sibling)
		}
	}
	if r.IsFile(program+"/build") || r.IsFile(program+"/run") {
		return r.followScripts(program, folder)
	}
	return tool
}
