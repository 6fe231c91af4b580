package native

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// position is the instruction that a trace has reached, which a refusal names.
type position struct {
	proto *lua.FunctionProto // nil before the first
	pc    int
}

func (p *position) place() (file string, line int) {
	if p.proto == nil {
		return "", 0
	}
	return p.proto.SourceName, p.proto.DbgSourcePositions[p.pc]
}

// refuse abandons the translation.
func (p *position) refuse(format string, args ...any) { panic(p.refusal(fmt.Sprintf(format, args...))) }

func (p *position) refusal(reason string) *Refusal {
	file, line := p.place()
	return &Refusal{File: file, Line: line, Reason: reason}
}

func (p *position) calleeName() string {
	if p.proto != nil {
		for _, site := range p.proto.DbgCalls {
			if site.Pc == p.pc && site.Name != "?" {
				return site.Name
			}
		}
	}
	return "a function that does more than arithmetic"
}
