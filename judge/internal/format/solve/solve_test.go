package solve_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

func randomExpr(r *rand.Rand, depth int) *expr.Expr {
	ops := []expr.Op{
		expr.Const, expr.Slot, expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Mod, expr.Pow,
		expr.Min, expr.Max, expr.Abs, expr.Differ,
	}
	switch op := ops[r.IntN(len(ops))]; {
	case op == expr.Const:
		return expr.Number(r.Int64N(13) - 4)
	case op == expr.Slot || depth == 0:
		return expr.Load(r.IntN(2))
	case op == expr.Abs:
		return expr.New(op, randomExpr(r, depth-1), nil)
	default:
		return expr.New(op, randomExpr(r, depth-1), randomExpr(r, depth-1))
	}
}

// TestSolverAgreesWithEvaluation compares the solver with evaluating a comparison on every pair of values.
// The solver must keep each pair that satisfies it, and must be exact when both slots have one value.
func TestSolverAgreesWithEvaluation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	relations := []expr.Relation{expr.AtMost, expr.Less, expr.Equal, expr.Unequal}
	satisfied, ruledOut := 0, 0
	for range 20000 {
		comparison := expr.Comparison{Left: randomExpr(r, 2), Relation: relations[r.IntN(len(relations))], Right: randomExpr(r, 1)}
		constraints := []*solve.Constraint{solve.NewConstraint(syntax.Origin{}, comparison)}
		lo, solver := r.Int64N(12)-7, solve.New(2)
		x, y := solve.Range{Lo: lo, Hi: lo + r.Int64N(6)}, solve.Range{Lo: lo + r.Int64N(4), Hi: lo + 3}
		solver.Set(0, x)
		solver.Set(1, y)
		decided := len(solver.AppendUndecided(nil, constraints)) == 0
		possible := solver.ApplyAll(constraints)
		for a := x.Lo; a <= x.Hi; a++ {
			for b := y.Lo; b <= y.Hi; b++ {
				holds, kept := comparison.Holds([]int64{a, b}), possible && solver.Slot(0).Has(a) && solver.Slot(1).Has(b)
				if holds {
					satisfied++
				} else if !kept {
					ruledOut++
				}
				exact := x.Single() && y.Single()
				if holds && !kept || !holds && (decided || kept && exact) {
					t.Fatalf("%s %d %s at %d, %d: holds %t, kept %t, decided %t",
						comparison.Left.Key(), comparison.Relation, comparison.Right.Key(), a, b, holds, kept, decided)
				}
			}
		}
	}
	if satisfied < 50000 || ruledOut < 50000 {
		t.Errorf("only %d pairs satisfied a comparison, and only %d were ruled out", satisfied, ruledOut)
	}
}

func TestArithmeticIsExactOrRefused(t *testing.T) {
	edges := []int64{math.MinInt64, math.MinInt64 + 1, -1 << 32, -3037000500, -2, -1, 0, 1, 2, 1 << 31, 3037000499, math.MaxInt64}
	exact := map[expr.Op]func(z, x, y *big.Int) *big.Int{expr.Add: (*big.Int).Add, expr.Sub: (*big.Int).Sub, expr.Mul: (*big.Int).Mul}
	for op, compute := range exact {
		for _, x := range edges {
			for _, y := range edges {
				want := compute(new(big.Int), big.NewInt(x), big.NewInt(y))
				if got, ok := expr.Apply(op, x, y); ok != want.IsInt64() || ok && got != want.Int64() || (got < 0) != (want.Sign() < 0) {
					t.Errorf("operation %d on %d, %d: got %d, %t, want %d", op, x, y, got, ok, want)
				}
			}
		}
	}
}
