package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/scaffold"
	"cpjudge/judge/internal/problem/workspace"
)

const templateVariable = "JUDGE_TEMPLATE"

// startFlags say what source a new problem starts with.
type startFlags struct{ lang, template string }

func addStartFlags(cmd *cobra.Command) *startFlags {
	f := &startFlags{}
	cmd.Flags().Func("lang", "start from the stub of the language `NAME`, such as cpp (default go)", textInto(&f.lang))
	completeFlag(cmd, "lang", completeLanguages)
	cmd.Flags().Func("template", "start from a copy of `FILE`, whose extension gives the language (default: $"+templateVariable+")", textInto(&f.template))
	return f
}

// choose reads and checks what the flags name. With no flag, that is the template in the environment.
func (f startFlags) choose(w *workspace.Workspace) (scaffold.Start, error) {
	fromVariable := os.Getenv(templateVariable)
	if f == (startFlags{}) && fromVariable == "" {
		return scaffold.Start{}, nil
	}
	languages, err := language.Load(w.LanguagesFile())
	switch {
	case err != nil:
		return scaffold.Start{}, err
	case f == (startFlags{}):
		start, err := scaffold.FromTemplate(languages, fromVariable)
		if err != nil {
			err = fmt.Errorf("%s: %w", templateVariable, err)
		}
		return start, err
	case f.template == "":
		return scaffold.FromLanguage(languages, f.lang)
	case f.lang == "":
		return scaffold.FromTemplate(languages, f.template)
	}
	stub, langErr := scaffold.FromLanguage(languages, f.lang)
	start, err := scaffold.FromTemplate(languages, f.template)
	err = cmp.Or(langErr, err)
	if err == nil && languages.Of(stub.File()) != languages.Of(start.File()) {
		err = fmt.Errorf("the template %s is not in the language %s; leave out --lang or --template", f.template, f.lang)
	}
	return start, err
}

// solveFile returns where the user should write the solution: the file that the problem has, or else one like start's.
func (a *app) solveFile(w *workspace.Workspace, p *workspace.Problem, start scaffold.Start) string {
	existing := ""
	if h, err := harness.New(w, a.options); err == nil { // `judge test` will report the error
		existing = h.SolveFile(p)
	}
	return cmp.Or(existing, p.Path(start.File()))
}
