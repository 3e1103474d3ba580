package kattis

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/check"
	"cpjudge/judge/internal/importer/pack"
	"cpjudge/judge/internal/protocol"
	"cpjudge/judge/internal/workspace"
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

func (r *reader) addOutputValidator(d data) error {
	args := append(slices.Clone(r.meta.ValidatorFlags), r.commonOutputArgs(d)...)
	programs := r.programsIn(legacyOutputValidators)
	if len(r.Files(newOutputValidator)) > 0 {
		programs = []string{newOutputValidator}
	}
	// Only the legacy format says whether a validator that is present is to be used.
	implied := len(programs) > 0 && !r.is("default") && (!r.legacy() || programs[0] == newOutputValidator)
	if !implied && !r.is("custom") && !r.is("interactive") {
		return r.useDefaultValidator(args)
	}
	if len(programs) == 0 {
		return errors.New("problem.yaml asks for an output validator, but there is none in output_validator/ or output_validators/; add it to the package")
	}
	if r.CheckerArgs = args; r.is("interactive") {
		r.Interactor = r.addTool(programs[0], "interactor")
	} else {
		r.Checker = r.addTool(programs[0], "checker")
	}
	for _, program := range programs[1:] {
		r.Note("a problem has one checker, so an output that only %s rejects is accepted here; kept in %s", path.Base(program), r.SetAside(program))
	}
	return nil
}

// commonOutputArgs returns the arguments that most cases give the output validator.
func (r *reader) commonOutputArgs(d data) words {
	var common words
	counts, most := map[string]int{}, 0
	for _, c := range d.all() {
		key := strings.Join(c.OutputArgs, "\x00")
		if counts[key]++; counts[key] >= most {
			common, most = c.OutputArgs, counts[key]
		}
	}
	var differing []string
	for _, c := range d.all() {
		if !slices.Equal(c.OutputArgs, common) {
			differing = append(differing, c.stem)
		}
	}
	if len(differing) > 0 {
		r.Note("every case is checked with the arguments %q, though the package gives others to %s", []string(common), pack.Some(differing))
	}
	return common
}

func (r *reader) useDefaultValidator(flags []string) error {
	rules := &r.Check
	rules.IgnoreCase = true
	tolerances := map[string][]**float64{
		"float_absolute_tolerance": {&rules.AbsTolerance},
		"float_relative_tolerance": {&rules.RelTolerance},
		"float_tolerance":          {&rules.AbsTolerance, &rules.RelTolerance},
	}
	for ; len(flags) > 0; flags = flags[1:] {
		switch flag := flags[0]; {
		case flag == "case_sensitive":
			rules.IgnoreCase = false
		case flag == "space_change_sensitive":
			rules.Mode = check.Exact
		case tolerances[flag] == nil:
			return fmt.Errorf("the default output validator has no flag %q; correct it in problem.yaml or the YAML files in data/", flag)
		default:
			flags = flags[1:]
			tolerance, err := leadingTolerance(flags)
			if err != nil {
				return fmt.Errorf("the output validator's flag %s %w", flag, err)
			}
			for _, target := range tolerances[flag] {
				*target = tolerance
			}
		}
	}
	return nil
}

func leadingTolerance(flags []string) (*float64, error) {
	if len(flags) > 0 {
		if number, err := strconv.ParseFloat(flags[0], 64); err == nil {
			return workspace.Tolerance(number)
		}
	}
	return nil, errors.New("needs a number after it, such as 1e-6")
}

// programsIn lists a folder's programs. A header or a README among them is none.
func (r *reader) programsIn(folder string) []string {
	return slices.DeleteFunc(r.entries(folder), func(entry string) bool {
		return len(r.Files(entry)) == 0 || r.IsFile(entry) && (pack.IsHeader(entry) || slices.Contains([]string{".md", ".txt", ".yaml"}, path.Ext(entry)))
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
	if !r.IsFile(program+"/build") && !r.IsFile(program+"/run") {
		return tool
	}
	r.Note("the build and run scripts of %s are not run; it is built from its sources, so check that the scripts do no more", program)
	if entry := r.scriptedEntry(program); entry != "" {
		return folder + strings.TrimPrefix(entry, program)
	}
	return tool
}

// scriptedEntry returns the one source that a program's scripts name, or "".
func (r *reader) scriptedEntry(program string) string {
	scripts := slices.Concat(r.Peek(program+"/build"), r.Peek(program+"/run"))
	named := slices.DeleteFunc(r.Sources(program), func(source string) bool { return !bytes.Contains(scripts, []byte(path.Base(source))) })
	if len(named) != 1 {
		return ""
	}
	return named[0]
}
