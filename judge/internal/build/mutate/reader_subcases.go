package mutate

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/mutate/tokens"
)

// readSubCases finds the code that runs once for each sub-case: the last loop of main or of the file, and a solver that it calls.
func (r *tokenReader) readSubCases() {
	inLoop, isShort := map[string]bool{}, false
	keepInLastLoop := func(statements []*tokens.Statement) {
		if loop := r.lastLoop(statements); loop != nil {
			r.keepVariables(loop)
			isShort = len(loop.Inner) <= shortBody
			for _, t := range r.Tokens[loop.Body.From:loop.Body.To] {
				inLoop[t.Text] = true
			}
		}
	}
	var top, solvers []*tokens.Statement
	for _, s := range r.Statements {
		switch name := r.names[s]; {
		case isEntry(name) || r.At(s.From+1).Is("__name__"):
			keepInLastLoop(s.Inner)
		case name != "" && !r.isClass(s) && !r.At(s.From).Is("#define"):
			solvers = append(solvers, s)
		case s.Parent == nil:
			top = append(top, s)
		}
	}
	if len(inLoop) == 0 {
		keepInLastLoop(top)
	}
	for _, solver := range solvers {
		if len(inLoop) == 0 && mayBeSubCase(r.names[solver]) { // main has left the loop to it
			keepInLastLoop(solver.Inner)
		}
	}
	for _, solver := range solvers {
		if name := r.names[solver]; inLoop[name] && (isShort || mayBeSubCase(name)) {
			r.keepVariables(solver)
		}
	}
}

// lastLoop returns the last loop that is one of the statements, or is directly in a try that is. It returns nil if there is none.
func (r *tokenReader) lastLoop(statements []*tokens.Statement) *tokens.Statement {
	for _, s := range slices.Backward(statements) {
		if s.IsLoop() {
			return s
		}
		if !r.At(s.From).Is("try") {
			continue
		}
		if inner := r.lastLoop(s.Inner); inner != nil {
			return inner
		}
	}
	return nil
}

// declaration is a statement that declares variables, like `long a = 0, b[5]`.
type declaration struct {
	*tokens.Statement
	prefix    tokens.Range // what comes before the first name
	variables []tokens.Range
}

// keepVariables applies the language's first Keep that matches to each variable that is declared directly in block.
func (r *tokenReader) keepVariables(block *tokens.Statement) {
	for _, s := range block.Inner {
		if r.Syntax.KeepOneOfSeveral != "" {
			r.keepEachOfSeveral(s)
		}
		d := declaration{Statement: s, variables: r.Split(s.Range)}
		isShared := r.Find(s.Range, "static", "constexpr", "final", "typedef", "using") < s.To || r.Syntax.Macros && r.At(s.From).Is("const")
		if s.Keyword != "" || len(d.variables) == 0 || isShared || r.Syntax.Indented && (len(d.variables) > 1 || !r.isFirstMention(s.From)) {
			continue
		}
		d.prefix = tokens.Range{From: s.From, To: r.declaredIn(d.variables[0])}
		if d.prefix.To < 0 {
			continue
		}
		d.variables[0].From = d.prefix.To
		for i, variable := range d.variables {
			for _, keep := range r.Syntax.Keeps {
				before, after, _ := strings.Cut(keep.Pattern, "NAME")
				prefix, isPrefix := r.MatchAll(before, d.prefix)
				if match, ok := r.MatchAll("NAME"+after, variable); ok && isPrefix {
					maps.Copy(match.Parts, prefix.Parts)
					r.keepVariable(d, i, keep, match.Parts)
					break
				}
			}
		}
	}
}

// keepEachOfSeveral keeps each variable that gets a constant in a statement that assigns several.
func (r *tokenReader) keepEachOfSeveral(s *tokens.Statement) {
	targets, values := r.severalAssigned(s)
	for i, target := range targets {
		if name := r.At(target.From).Text; r.MatchesAny(target, "NAME") && r.IsConstant(values[i]) && r.isFirstMention(target.From) && !r.isNonlocal(name, s) {
			text := strings.NewReplacer("NAME", name, "STATEMENT", r.text(r.spanOf(s.Range))).Replace(r.Syntax.KeepOneOfSeveral)
			r.keep(r.spanOf(target), r.scopeAfter(s), edit{r.spanOf(s.Range), text})
		}
	}
}

// isNonlocal reports whether an inner function needs a variable that s declares to stay in its function.
func (r *tokenReader) isNonlocal(name string, s *tokens.Statement) bool {
	return slices.ContainsFunc(r.Tokens[s.To:r.endOfScope(s)], func(t tokens.Token) bool { return t.Is(name) && t.In != nil && r.At(t.In.From).Is("nonlocal") })
}

// keepVariable declares each variable of d in a statement of its own, and rewrites that of the one at index kept.
func (r *tokenReader) keepVariable(d declaration, kept int, keep language.Keep, parts map[string]tokens.Range) {
	var statements []string
	for _, variable := range d.variables {
		statements = append(statements, r.text(r.spanOf(d.prefix))+" "+r.text(r.spanOf(variable)))
	}
	placeholder, alone := regexp.MustCompile(`STATEMENT|TYPE|NAME|WORD|CONST|EXPR|REST|\(\)|\[\]|\{\}|<>`), statements[kept]
	fill := func(template string) string {
		return placeholder.ReplaceAllStringFunc(template, func(item string) string {
			if part, ok := parts[item]; ok {
				return r.text(r.spanOf(part))
			}
			return strings.Replace(item, "STATEMENT", alone, 1)
		})
	}
	statements[kept] = fill(keep.Text)
	edits := []edit{{r.spanOf(d.Range), strings.Join(statements, "; ")}}
	if function := r.functionOf(d.Statement); keep.Field != "" && function != nil {
		if r.At(d.From).Is("var") {
			return // a field needs its type
		}
		edits = append(edits, insert(r.At(function.To-1).End, " "+fill(keep.Field)))
	}
	name := r.At(parts["NAME"].From).Text
	for i := d.To; i < d.Parent.To && keep.Use != ""; i++ {
		if r.At(i).Is(name) && !r.At(i-1).Is(".") {
			edits = append(edits, edit{r.spanAt(i), fill(keep.Use)})
		}
	}
	if !r.isNonlocal(name, d.Statement) {
		r.keep(r.spanOf(parts["NAME"]), r.scopeAfter(d.Statement), edits...)
	}
}

func (r *tokenReader) scopeAfter(s *tokens.Statement) span {
	return span{r.spanOf(s.Range).end, r.spanOf(s.Parent.Range).end}
}
