package syntax

func (p *parser) atBlockEnd() bool {
	switch p.token.kind {
	case "end", "else", "elseif", "until", endOfFile:
		return true
	}
	return false
}

func (p *parser) block() Block {
	p.enter()
	defer p.leave()
	var block Block
	for !p.atBlockEnd() {
		first := p.token
		s := p.statement()
		s.Line = first.line
		block = append(block, s)
		p.accept(";")
		if (s.Kind == Return || s.Kind == Break) && !p.atBlockEnd() {
			Fail(p.token.line, "'end' expected near %s: the '%s' at line %d must be last in its block", p.near(), first.kind, first.line)
		}
	}
	return block
}

func (p *parser) blockToEnd(opening token) Block {
	body := p.block()
	p.close("end", opening)
	return body
}

func (p *parser) statement() *Stmt {
	first := p.token
	switch {
	case p.accept("if"):
		return p.ifStatement(first)
	case p.accept("while"):
		condition := p.expression()
		p.expect("do")
		return &Stmt{Kind: While, Values: []*Expr{condition}, Body: p.blockToEnd(first)}
	case p.accept("do"):
		return &Stmt{Kind: Do, Body: p.blockToEnd(first)}
	case p.accept("for"):
		return p.forStatement(first)
	case p.accept("repeat"):
		body := p.block()
		p.close("until", first)
		return &Stmt{Kind: Repeat, Body: body, Values: []*Expr{p.expression()}}
	case p.accept("function"):
		return p.functionStatement(first)
	case p.accept("local"):
		return p.localStatement()
	case p.accept("return"):
		if p.atBlockEnd() || p.token.kind == ";" {
			return &Stmt{Kind: Return}
		}
		return &Stmt{Kind: Return, Values: p.expressions()}
	case p.accept("break"):
		return &Stmt{Kind: Break}
	case first.kind != nameToken && first.kind != "(":
		p.expected("a statement")
	}
	return p.callOrAssignment()
}

func (p *parser) ifStatement(opening token) *Stmt {
	s := &Stmt{Kind: If}
	for more := true; more; more = p.accept("elseif") {
		s.Values = append(s.Values, p.expression())
		p.expect("then")
		s.Branches = append(s.Branches, p.block())
	}
	if p.accept("else") {
		s.Body = p.block()
	}
	p.close("end", opening)
	return s
}

func (p *parser) forStatement(opening token) *Stmt {
	s := &Stmt{Kind: GenericFor, Names: p.names()}
	if len(s.Names) == 1 && p.accept("=") {
		s.Kind, s.Values = NumericFor, []*Expr{p.expression()}
		p.expect(",")
		s.Values = append(s.Values, p.expression())
		if p.accept(",") {
			s.Values = append(s.Values, p.expression())
		}
	} else {
		if !p.accept("in") {
			p.expected("'=' or 'in'")
		}
		s.Values = p.expressions()
	}
	p.expect("do")
	s.Body = p.blockToEnd(opening)
	return s
}

func (p *parser) functionStatement(opening token) *Stmt {
	target := &Expr{Kind: Name, Line: opening.line, Text: p.name()}
	var params []string
	for params == nil && (p.accept(".") || p.accept(":")) {
		if p.previous.kind == ":" {
			params = []string{"self"}
		}
		target = p.field(target)
	}
	value := p.function(opening, params)
	nameFunction(value, target)
	return &Stmt{Kind: Assign, Targets: []*Expr{target}, Values: []*Expr{value}}
}

func (p *parser) localStatement() *Stmt {
	s := &Stmt{Kind: Local}
	if opening := p.token; p.accept("function") {
		s.Kind, s.Names = LocalFunction, []string{p.name()}
		s.Values = []*Expr{p.function(opening, nil)}
	} else if s.Names = p.names(); p.accept("=") {
		s.Values = p.expressions()
	}
	if s.Values != nil && s.Values[0].Kind == Closure {
		s.Values[0].Function.Name = s.Names[0]
	}
	return s
}

func (p *parser) callOrAssignment() *Stmt {
	first := p.suffixed()
	if first.IsCall() {
		return &Stmt{Kind: CallStmt, Values: []*Expr{first}}
	}
	s := &Stmt{Kind: Assign, Targets: []*Expr{first}}
	for p.accept(",") {
		s.Targets = append(s.Targets, p.suffixed())
	}
	if !p.accept("=") {
		if first.Kind == Name && (first.Text == "continue" || first.Text == "goto") {
			Fail(first.Line, "Lua 5.1 has no '%s': put the rest of the loop in an 'if'", first.Text)
		}
		// The half-written line is at fault, not the one that follows it.
		Fail(p.previous.line, "'=' or a call expected after '%.40s', near %s", p.previous.raw, p.near())
	}
	for _, target := range s.Targets {
		if target.Kind != Name && target.Kind != Index {
			Fail(target.Line, "only a variable or a field can be assigned to")
		}
	}
	s.Values = p.expressions()
	nameFunction(s.Values[0], first)
	return s
}

// nameFunction names a function, for tracebacks, after the place it is stored in.
func nameFunction(value, place *Expr) {
	if place.Kind == Index {
		place = place.Right
	}
	if value.Kind == Closure && (place.Kind == Name || place.Kind == String) {
		value.Function.Name = place.Text
	}
}
