package gen

import (
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// field is a number that depends on no other, and the byte that follows it.
type field struct {
	v         *format.Var
	window    solve.Range
	separator byte
}

// independentFields lays out a sub-case that is only such numbers, and so needs no solver. For any other it is nil.
// These are the cheapest sub-cases to answer, so they are where the generator could hold up a stress test.
func (r *run) independentFields() []field {
	if len(r.live) > 0 {
		return nil
	}
	r.caution = 0
	var fields []field
	for _, b := range r.spec.Blocks {
		if b.Count != nil {
			return nil
		}
		for _, v := range b.Vars {
			if !v.Scalar() || v.Kind == format.String {
				return nil
			}
			fields = append(fields, field{v, r.window(v), ' '})
		}
		fields[len(fields)-1].separator = '\n'
	}
	return fields
}

func (r *run) appendIndependent(fields []field) {
	out := r.out
	for i := range fields {
		f := &fields[i]
		value := r.pickFrom(f.v, f.window)
		r.current.Slots[f.v.Slot] = value
		out = append(f.v.Append(out, value), f.separator)
	}
	r.noteSize(len(out) - len(r.out))
	r.out = out
}
