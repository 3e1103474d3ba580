package gridchase

import (
	"testing"

	"cpjudge/judge/judgetest"
)

func TestSolve(t *testing.T) { judgetest.Run(t, Solve) }

func BenchmarkSolve(b *testing.B) { judgetest.Bench(b, Solve) }
