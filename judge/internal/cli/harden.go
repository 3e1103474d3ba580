package cli

import "github.com/spf13/cobra"

func (a *app) hardenCommand() *cobra.Command { return &cobra.Command{Use: "harden"} }
