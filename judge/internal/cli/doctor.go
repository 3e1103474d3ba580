package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "doctor",
		Short:             "Show which languages and which isolation work here",
		Example:           "  judge doctor",
		Args:              arguments(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.doctor,
	}
}

func (a *app) doctor(cmd *cobra.Command, _ []string) error {
	w, _ := workspace.Find(".") // only for its languages.toml, if there is one
	options := a.options
	options.Warn = nil // the report below says all that a warning would
	h, err := harness.New(w, options)
	if err != nil {
		return err
	}
	if err := h.MakeCache(); err != nil { // without one, every language would look missing
		return err
	}
	rows := [][]string{{"LANGUAGE", "STATE", "TOOLCHAIN"}}
	for i := range h.Languages.Rows {
		toolchain := h.TryLanguage(cmd.Context(), &h.Languages.Rows[i])
		state, detail := "ok", toolchain.Version
		if toolchain.Missing != nil {
			state, detail = "missing", toolchain.Missing.Error()
		} else if toolchain.Broken != nil {
			state, detail = "broken", toolchain.Broken.Error()
		}
		rows = append(rows, []string{toolchain.Language, state, strings.ReplaceAll(detail, "\n", " ")})
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	a.terminal.Table(rows)

	support := proc.Probe()
	a.terminal.Say("\nisolation: %s", support.Level)
	for _, lack := range slices.Concat(support.Missing, support.Unenforced, support.Quirks) {
		a.terminal.Say("  %s", lack)
	}
	a.terminal.Say("cache: %s", h.CacheDir)
	return nil
}
