package syntax

// Line is a line of the layout.
type Line struct {
	Origin
	Cases  string // the T of `T cases`, which then has no shapes
	Count  *Expr  // the N of `N lines:`
	Shapes []Shape
}

// Shape is one form that a line of the input may take.
type Shape struct {
	Literal string // its leading word or number, if it has one
	Fields  []Field
}

// Field is a single value such as N, or an array such as A[N] or P[2..N].
type Field struct {
	Name  string
	First *Expr // the position of the first element, or nil if it is not written
	Last  *Expr // the position of the last element; nil for a single value
}

func (p *parser) line() *Line {
	line := &Line{Origin: p.Origin}
	switch {
	case p.has(relations()...):
		p.fail("`%s` is a constraint; put a line of --- between the layout and the constraints", p.Text)
	case len(p.tokens) > 1 && p.tokens[len(p.tokens)-1].text == "cases":
		if p.peek().kind != nameToken {
			p.unexpected("a name")
		}
		line.Cases = p.take().text
		p.expect("cases")
	case p.has(":", "lines"):
		line.Count = p.expr()
		p.expectLines()
		p.expect(":")
		line.Shapes = append(line.Shapes, p.shape())
		for p.accept("|") {
			line.Shapes = append(line.Shapes, p.shape())
		}
	default:
		line.Shapes = []Shape{{Fields: p.fields()}}
	}
	p.expectEnd("a name, or an array such as A[N],")
	return line
}

// expectLines takes the word "lines" or "line".
func (p *parser) expectLines() {
	if !p.accept("line") {
		p.expect("lines")
	}
}

func (p *parser) shape() Shape {
	var shape Shape
	if p.accept("-") {
		shape.Literal = "-"
	}
	isLoneMinus := shape.Literal == "-"
	if kind := p.peek().kind; kind == numberToken || kind == quotedToken {
		shape.Literal, isLoneMinus = shape.Literal+p.take().text, false
	}
	shape.Fields = p.fields()
	if isLoneMinus || shape.Literal == "" && len(shape.Fields) == 0 {
		p.unexpected("a name, a number or a quoted word")
	}
	return shape
}

func (p *parser) fields() []Field {
	var fields []Field
	for p.peek().kind == nameToken {
		field := Field{Name: p.take().text}
		if p.accept("[") {
			field.Last = p.expr()
			if p.accept("..") {
				field.First, field.Last = field.Last, p.expr()
			}
			p.expect("]")
		}
		if p.at("[") {
			p.fail("%s has two lengths; write a matrix as `N lines: %[1]s[M]`", field.Name)
		}
		fields = append(fields, field)
	}
	return fields
}
