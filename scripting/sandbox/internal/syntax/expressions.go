package syntax

const unaryPriority = 8

// priorities say how tightly an operator binds on its left and on its right.
var priorities = map[string]struct{ left, right int }{
	"or": {1, 1}, "and": {2, 2},
	"<": {3, 3}, ">": {3, 3}, "<=": {3, 3}, ">=": {3, 3}, "==": {3, 3}, "~=": {3, 3},
	"..": {5, 4}, "+": {6, 6}, "-": {6, 6}, "*": {7, 7}, "/": {7, 7}, "%": {7, 7}, "^": {10, 9},
}

var literals = map[string]ExprKind{
	"nil": Nil, "true": True, "false": False, "...": Vararg, numberToken: Number, stringToken: String,
}

func (p *parser) expressions() []*Expr {
	list := []*Expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() *Expr { return p.operation(0) }

// operation reads operators for as long as they bind more tightly than floor.
func (p *parser) operation(floor int) *Expr {
	p.enter()
	defer p.leave()
	var e *Expr
	if op := p.token; p.accept("not") || p.accept("-") || p.accept("#") {
		e = &Expr{Kind: Unary, Line: op.line, Text: op.kind, Left: p.operation(unaryPriority)}
		if op.kind == "-" && e.Left.Kind == Number {
			e = &Expr{Kind: Number, Line: op.line, Number: -e.Left.Number}
		}
	} else {
		e = p.operand()
	}
	for priorities[p.token.kind].left > floor {
		op := p.advance()
		e = &Expr{Kind: Binary, Line: op.line, Text: op.kind, Left: e, Right: p.operation(priorities[op.kind].right)}
	}
	return e
}

func (p *parser) operand() *Expr {
	t := p.token
	if kind, ok := literals[t.kind]; ok {
		p.advance()
		return &Expr{Kind: kind, Line: t.line, Number: t.number, Text: t.text}
	}
	switch {
	case t.kind == "{":
		return p.table()
	case p.accept("function"):
		return p.function(t, nil)
	}
	return p.suffixed()
}

func (p *parser) primary() *Expr {
	t := p.token
	if p.accept(nameToken) {
		return &Expr{Kind: Name, Line: t.line, Text: t.raw}
	}
	if !p.accept("(") {
		p.expected("a value")
	}
	e := &Expr{Kind: Paren, Line: t.line, Left: p.expression()}
	p.close(")", t)
	return e
}

// suffixed reads a name or parenthesis and the fields, indexes and calls after it.
func (p *parser) suffixed() *Expr {
	e := p.primary()
	for {
		switch t := p.token; {
		case p.accept("."):
			e = p.field(e)
		case p.accept("["):
			e = &Expr{Kind: Index, Line: t.line, Left: e, Right: p.expression()}
			p.close("]", t)
		case p.accept(":"):
			e = &Expr{Kind: Method, Line: t.line, Left: e, Text: p.name()}
			e.List = p.arguments()
		case t.kind == "(" || t.kind == "{" || t.kind == stringToken:
			e = &Expr{Kind: Call, Line: t.line, Left: e, List: p.arguments()}
		default:
			return e
		}
	}
}

func (p *parser) field(owner *Expr) *Expr {
	line := p.token.line
	return &Expr{Kind: Index, Line: line, Left: owner, Right: &Expr{Kind: String, Line: line, Text: p.name()}}
}

func (p *parser) arguments() (list []*Expr) {
	opening := p.token
	if opening.kind == "{" || opening.kind == stringToken {
		return []*Expr{p.operand()}
	}
	if opening.kind == "(" && opening.line != p.previous.line && p.previous.kind != stringToken {
		Fail(opening.line, "ambiguous syntax: join this '(' to the line above to make a call, or end that line with ';'")
	}
	p.expect("(")
	if p.token.kind != ")" {
		list = p.expressions()
	}
	p.close(")", opening)
	return list
}

func (p *parser) table() *Expr {
	opening := p.advance()
	e := &Expr{Kind: Table, Line: opening.line}
	for p.token.kind != "}" && p.token.kind != endOfFile {
		e.List = append(e.List, p.tableItem())
		if !p.accept(",") && !p.accept(";") {
			if p.token.kind == nameToken {
				Fail(p.previous.line, "',' or '}' (to close '{' at line %d) expected before %s", opening.line, p.near())
			}
			break
		}
	}
	p.close("}", opening)
	return e
}

func (p *parser) tableItem() *Expr {
	var key *Expr
	switch t := p.token; {
	case t.kind == nameToken && p.lookahead().kind == "=":
		key = &Expr{Kind: String, Line: t.line, Text: p.name()}
	case p.accept("["):
		key = p.expression()
		p.close("]", t)
	default:
		return p.expression()
	}
	p.expect("=")
	value := p.expression()
	nameFunction(value, key)
	return &Expr{Kind: Pair, Line: key.Line, Left: key, Right: value}
}

func (p *parser) function(opening token, params []string) *Expr {
	f := &Function{Line: opening.line, Params: params}
	parenthesis := p.token
	p.expect("(")
	for more := p.token.kind != ")"; more; more = !f.Vararg && p.accept(",") {
		f.Vararg = p.accept("...")
		if !f.Vararg {
			f.Params = append(f.Params, p.name())
		}
	}
	p.close(")", parenthesis)
	f.Body = p.blockToEnd(opening)
	f.LastLine = p.previous.line
	return &Expr{Kind: Closure, Line: opening.line, Function: f}
}
