package language

import (
	"slices"
	"strings"
)

// Mentions reports whether a command uses a placeholder.
func Mentions(command []string, placeholder string) bool {
	return slices.ContainsFunc(command, func(arg string) bool { return strings.Contains(arg, placeholder) })
}

// Tool returns the program that a command needs installed; empty if it starts what was built.
func Tool(command []string) string {
	if len(command) == 0 || Mentions(command[:1], Source) || Mentions(command[:1], Binary) {
		return ""
	}
	return command[0]
}

// Expand fills in a command's placeholders. An argument that is just {source}
// becomes all the sources; inside a longer one it is the first.
func Expand(command, sources []string, binary string) []string {
	replacer := strings.NewReplacer(Source, sources[0], Binary, binary)
	var args []string
	for _, arg := range command {
		if arg == Source {
			args = append(args, sources...)
		} else {
			args = append(args, replacer.Replace(arg))
		}
	}
	return args
}

// Splices reports whether the language puts a source's path inside a longer
// argument, where a shell might take its name for code.
func (l *Language) Splices() bool {
	return slices.ContainsFunc(slices.Concat(l.Compile, l.Run), func(arg string) bool {
		return arg != Source && strings.Contains(arg, Source)
	})
}
