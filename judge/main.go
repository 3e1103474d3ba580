// Command judge judges competitive-programming solutions. Run `judge --help` to begin.
package main

import (
	"os"

	"cpjudge/judge/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
