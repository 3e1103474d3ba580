package cli

import (
	"cmp"
	"fmt"
	"os"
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
	// Without a cache, every language would look missing.
	if err := os.MkdirAll(h.CacheDir, 0o700); err != nil {
		return fmt.Errorf("cannot make the cache: %w; set JUDGE_CACHE to a writable folder", err)
	}
	rows := [][]string{{"LANGUAGE", "STATE", "TOOLCHAIN"}}
	for _, toolchain := range h.Builder.Toolchains(cmd.Context()) {
		state, detail := "ok", toolchain.Version
		if toolchain.Missing != nil {
			state, detail = "missing", toolchain.Missing.Error()
		} else if err := cmp.Or(toolchain.Broken, h.Runner.Try(cmd.Context(), toolchain.Trial)); err != nil {
			state, detail = "broken", err.Error()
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
