package clone

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/schema"
)

// path leads to a value from a named root or from a body's data. It is turned into text only for a warning.
type path struct {
	root   string
	body   world.ID
	parent *path
	key    lua.LValue // nil for the parent's metatable
}

func (p *path) String() string {
	const longest = 16
	var steps []string
	for ; p != nil && len(steps) < longest; p = p.parent {
		steps = append(steps, p.step())
	}
	if p != nil {
		steps = append(steps, "..")
	}
	slices.Reverse(steps)
	return strings.Join(steps, "")
}

func (p *path) step() string {
	name, isString := p.key.(lua.LString)
	switch {
	case p.body != 0:
		return fmt.Sprintf("(body %d).data", p.body)
	case p.parent == nil:
		return p.root
	case p.key == nil:
		return ".(a metatable that the top level did not define)"
	case isString && schema.Identifier.MatchString(string(name)):
		return "." + string(name)
	}
	return "[" + schema.Describe(p.key) + "]"
}
