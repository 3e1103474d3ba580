// Package format gives format.txt its meaning. [Parse] compiles the text into a [Spec], which validates inputs and
// splits them into sub-cases. docs/format.md describes the language for its users.
//
// # The model
//
// This format compiles to the parts that are named on the right:
//
//	T cases               Spec.Count, the Var in slot 0
//	N                     a Block with the scalar N, in slot 1
//	A[N]                  a Block with the array A, in slot 2
//	---
//	1 <= A <= N           two Rules, 1 <= A and A <= N, each over the Domain {A}
//	distinct(A)           a Property
//	sum(A) <= 9           a Fold, in slot 3, and a Rule that reads it
//	total(N) <= 5         a Fold in Spec.Totals, in slot 4, and a Rule that reads it
//
// A slot is an index into an array of integers, and an expression refers to a value only by its slot. Everything
// is an integer: a decimal is stored without its point, and the slot of a string holds its length.
//
// A [SubCaseValues] holds one sub-case. An array has many values but only one slot, so its values are kept in a [Series].
// To check a rule, [SubCaseValues.All] loads one element after another into the slot, and the rule is evaluated each time.
//
// Take the input "1\n2\n1 3\n". Reading it sets slot 0 to 1, slot 1 to 2 and the Series of A to [1 3], and the fold
// sets slot 3 to 4. The rule A <= N holds with 1 in slot 2, but not with 3, so [Spec.Validate] reports:
//
//	in:3: A[2] = 3, N = 2 breaks `1 <= A <= N` (format.txt:5)
//
// # Indexed rules
//
// A [Rule] sees only the elements at one position. A comparison that needs more, such as P_i < i, A_i < A_{i+1},
// A_1 = 0 or S != T, compiles to an [IndexedRule] in Spec.Indexed. Each [Element] that it picks out has a slot of
// its own, and so has each letter, such as i. An element has a [Subscript] for each axis of its var, and one more
// if it is a character. That is a letter plus an offset, or an offset alone:
//
//	A_i < A_{i+1}         two Elements of A, at the indexes i-1 and i+0, since indexes count from 0
//	A_N = 0               one Element, at the index N-1, and no letter
//
// To check it, [SubCaseValues.AllLetters] moves its first element to each place in turn, which sets the letters, and
// [SubCaseValues.Breaks] loads the elements. Wherever one of them does not exist, the rule says nothing.
//
// The spellings of a statement add nothing to this model. Package syntax rewrites dots as elements with
// conditions. The compiler rewrites sets and fractions as comparisons of integers, and A_i != A_j as a Property.
package format
