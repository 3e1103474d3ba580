package syntax

// adviseOnWords fails with the right spelling if the words of a statement follow a subject, as in `N is odd`.
func (p *parser) adviseOnWords(e *Expr) {
	if !p.at("is", "are", "must", "odd", "even") {
		return
	}
	subject := e.Source
	if e.Kind == Binary {
		subject = "(" + subject + ")"
	}
	for _, advice := range [...]struct{ word, spelling string }{
		{"odd", subject + " % 2 = 1"},
		{"even", subject + " % 2 = 0"},
		{"divisible", subject + " % K = 0"},
		{"multiple", subject + " % K = 0"},
		{"distinct", "distinct(" + subject + ")` for an array, or `X != Y"},
		{"different", "distinct(" + subject + ")` for an array, or `X != Y"},
		{"permutation", "perm(" + subject + ")"},
		{"sorted", "sorted(" + subject + ")"},
		{"string", "chars(" + subject + `, "a-z")`},
	} {
		if p.has(advice.word) && !p.has("not") {
			p.fail("`%s` is in words; write it like `%s`", p.Text, advice.spelling)
		}
	}
	p.fail("`%s` is in words; write a comparison such as `%s >= 1`, or a property such as distinct(A)", p.Text, subject)
}
