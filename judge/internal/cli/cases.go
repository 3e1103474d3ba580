package cli

import "github.com/spf13/cobra"

func (a *app) casesCommand() *cobra.Command { return &cobra.Command{Use: "cases"} }
