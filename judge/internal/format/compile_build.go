package format

import (
	"strconv"

	"cpjudge/judge/internal/format/syntax"
)

// These functions build syntax trees, with which the compiler rewrites one way of saying a thing as another.

func literal(n int64) *syntax.Expr {
	text := strconv.FormatInt(n, 10)
	return &syntax.Expr{Kind: syntax.Number, Text: text, Source: text}
}

func operation(op string, x, y *syntax.Expr) *syntax.Expr {
	return &syntax.Expr{Kind: syntax.Binary, Text: op, Args: []*syntax.Expr{x, y}}
}

func callOf(function string, args ...*syntax.Expr) *syntax.Expr {
	return &syntax.Expr{Kind: syntax.Call, Text: function, Args: args, Source: function + "(" + args[0].Source + ")"}
}

// times is x*y, where nil stands for 1.
func times(x, y *syntax.Expr) *syntax.Expr {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	}
	return operation("*", x, y)
}
