package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
)

// genCommand holds the flags of `judge gen`.
type genCommand struct {
	*app
	options harness.Options
	request gen.Request
	where   string
}

func (a *app) genCommand() *cobra.Command {
	g := &genCommand{app: a}
	cmd := &cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Print a valid input",
		Example: `  judge gen sum --seed 7               the same bytes every time
  judge gen sum --where "N <= 5"       a small input
  judge gen sum --max | judge run sum  how long does the largest take?`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			return g.run(cmd.Context(), argumentOr(args, 0, ""), cmd.Flags().Changed("seed"))
		},
	}
	addSeedFlag(cmd, &g.request.Seed)
	addWhereFlag(cmd, &g.where)
	cmd.Flags().BoolVar(&g.request.Max, "max", false, "fill the limits")
	a.addIsolateFlag(cmd, &g.options, harness.IsolateAuto)
	return cmd
}

func (g *genCommand) run(ctx context.Context, name string, seeded bool) error {
	problem, err := harness.OpenOne(name, g.options)
	if err != nil {
		return err
	}
	source, err := inputs.NewSource(problem, g.where, g.request.Max)
	if err != nil {
		return err
	}
	defer source.Close()
	input, err := source.DrawWithRetry(ctx, g.request)
	if err != nil {
		return err
	}
	if !seeded {
		g.terminal.Note("seed %d", g.request.Seed)
	}
	_, err = os.Stdout.Write(input.Text)
	return err
}
