package tomlfile

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cpjudge/judge/internal/base/text"
)

// Line returns the line of data that sets key, or else the nearest table around it, or else 1.
func Line(data []byte, key ...string) int {
	var parser unstable.Parser
	parser.Reset(text.CleanBytes(data))
	var table []string
	bestLine, bestDepth := 1, 0
	for parser.NextExpression() {
		expression := parser.Expression()
		var path []string
		if expression.Kind == unstable.KeyValue {
			path = slices.Clone(table)
		}
		line := 0
		for parts := expression.Key(); parts.Next(); {
			path = append(path, string(parts.Node().Data))
			line = parser.Shape(parts.Node().Raw).Start.Line
		}
		if expression.Kind != unstable.KeyValue {
			table = path
		}
		if depth := sharedDepth(path, key); depth > bestDepth {
			bestLine, bestDepth = line, depth
		}
	}
	return bestLine
}

func sharedDepth(a, b []string) int {
	depth := 0
	for depth < min(len(a), len(b)) && strings.EqualFold(a[depth], b[depth]) {
		depth++
	}
	return depth
}
