package api

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// trail is the way to a value from state or from a body's data. It is spelt out only for a warning.
type trail struct {
	root   string
	body   world.ID
	parent *trail
	key    lua.LValue // nil for the parent's metatable
}

func (t *trail) String() string {
	const longest = 16
	var steps []string
	for ; t != nil && len(steps) < longest; t = t.parent {
		steps = append(steps, t.step())
	}
	if t != nil {
		steps = append(steps, "..")
	}
	slices.Reverse(steps)
	return strings.Join(steps, "")
}

func (t *trail) step() string {
	name, isString := t.key.(lua.LString)
	switch {
	case t.body != 0:
		return fmt.Sprintf("(body %d).data", t.body)
	case t.parent == nil:
		return t.root
	case t.key == nil:
		return ".(metatable without __name)"
	case isString && identifier.MatchString(string(name)):
		return "." + string(name)
	}
	return "[" + describe(t.key) + "]"
}
