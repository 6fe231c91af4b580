package syntax

import (
	"fmt"
	"strings"
)

const maxNesting = 200 // as in lua5.1

type parser struct {
	scanner  scanner
	token    token
	previous token
	nesting  int
}

// Parse returns a file as the function that runs it. The error is an *Error.
func Parse(source string) (file *Function, err error) {
	defer Catch(&err)
	p := &parser{scanner: scanner{source: source, line: 1}}
	if strings.HasPrefix(source, "#") {
		p.scanner.skipLine()
	}
	p.advance()
	body := p.block()
	if p.token.kind != endOfFile {
		Fail(p.token.line, "unexpected %s: no block is open here", p.near())
	}
	return &Function{Vararg: true, Body: body, LastLine: p.token.line}, nil
}

func (p *parser) advance() token {
	p.previous, p.token = p.token, p.scanner.next()
	return p.previous
}

func (p *parser) lookahead() token {
	ahead := p.scanner
	return ahead.next()
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) near() string {
	if p.token.kind == endOfFile {
		return "the end of the file"
	}
	firstLine, _, _ := strings.Cut(p.token.raw, "\n")
	return fmt.Sprintf("'%.40s'", firstLine)
}

func (p *parser) expected(what string) {
	advice := ""
	if p.token.kind == "=" && (what == "'then'" || what == "'do'") {
		advice = ": to compare, write '=='"
	}
	Fail(p.token.line, "%s expected near %s%s", what, p.near(), advice)
}

func (p *parser) expect(kind string) {
	if !p.accept(kind) {
		p.expected("'" + kind + "'")
	}
}

func (p *parser) close(kind string, opening token) {
	if !p.accept(kind) {
		p.expected(fmt.Sprintf("'%s' (to close '%s' at line %d)", kind, opening.kind, opening.line))
	}
}

func (p *parser) name() string {
	if p.token.kind != nameToken {
		p.expected("a name")
	}
	return p.advance().raw
}

func (p *parser) names() []string {
	names := []string{p.name()}
	for p.accept(",") {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) enter() {
	p.nesting++
	if p.nesting > maxNesting {
		Fail(p.token.line, "blocks and expressions are nested more than %d deep", maxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }
