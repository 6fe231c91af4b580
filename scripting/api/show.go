package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/body"
	"rubble/scripting/api/link"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/wall"
	"rubble/scripting/sandbox"
)

// Bounds on what is shown of one value.
const (
	mostItems     = 100 // in all its tables together
	deepestShown  = 4
	longestString = 400
	widestTable   = 72 // the widest, in bytes, that stays on one line
)

// printer writes one value.
type printer struct {
	bodies      *body.Handles
	params      []Param
	paramsTable lua.LValue // is empty, so params are shown in its place
	within      []*lua.LTable
	items       int // written so far
}

func (p *printer) value(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		if len(value) > longestString {
			return fmt.Sprintf("%q... (%d bytes)", strings.ToValidUTF8(string(value[:longestString]), ""), len(value))
		}
		return strconv.Quote(string(value))
	case *lua.LTable:
		return p.table(value)
	case *lua.LFunction:
		if site := schema.SiteOf(value); site.File != "" {
			return "function at " + site.String()
		}
		return "function"
	case *lua.LUserData:
		switch inner := value.Value.(type) {
		case *body.Handle:
			return p.body(inner)
		case *wall.Handle:
			return inner.String()
		case *link.Handle:
			return inner.String()
		case *world.Hit:
			return body.FormatHit(inner)
		}
	}
	return schema.Describe(value)
}

// body writes a body's values too, unless it is inside a table.
func (p *printer) body(b *body.Handle) string {
	switch values := p.bodies.Values(b); {
	case b.Removed():
		return fmt.Sprintf("body %d (removed)", b.ID)
	case len(p.within) > 0:
		return fmt.Sprintf("body %d", b.ID)
	default:
		short := func(v world.Vec3) string { return fmt.Sprintf("(%.4g, %.4g, %.4g)", v.X, v.Y, v.Z) }
		return fmt.Sprintf("body %d at %s, vel %s, radius %.4g, mass %.4g", b.ID, short(values.Pos), short(values.Vel), values.Radius, values.Mass)
	}
}

func (p *printer) table(t *lua.LTable) string {
	switch {
	case slices.Contains(p.within, t):
		return "<cycle>"
	case len(p.within) == deepestShown:
		return "{ ... }"
	}
	p.within = append(p.within, t)
	defer func() { p.within = p.within[:len(p.within)-1] }()
	var items []string
	listed := 0
	add := func(key, value lua.LValue) bool {
		p.items++
		if p.items > mostItems {
			items = append(items, "...")
			return false
		}
		label := ""
		if name, isString := key.(lua.LString); isString && len(name) <= longestString && schema.Identifier.MatchString(string(name)) {
			label = string(name) + " = "
		} else if key == lua.LNumber(listed+1) {
			listed++
		} else {
			label = "[" + p.value(key) + "] = "
		}
		items = append(items, label+p.value(value))
		return true
	}
	if t == p.paramsTable {
		for _, param := range p.params {
			add(lua.LString(param.Name), param.Value.Scalar())
		}
	}
	for key, value := range sandbox.Pairs(t) {
		if !add(key, value) {
			break
		}
	}
	return layOut(items, listed > 0)
}

// layOut puts a table on one line if it fits. Otherwise a list fills its lines, and a record has a line for each key.
func layOut(items []string, isList bool) string {
	if len(items) == 0 {
		return "{}"
	}
	if flat := strings.Join(items, ", "); len(flat) <= widestTable && !strings.Contains(flat, "\n") {
		return "{ " + flat + " }"
	}
	var lines []string
	for _, item := range items {
		last := len(lines) - 1
		if isList && last >= 0 && len(lines[last])+len(item) < widestTable && !strings.Contains(lines[last]+item, "\n") {
			lines[last] += " " + item + ","
		} else {
			lines = append(lines, item+",")
		}
	}
	return "{\n  " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n  ") + "\n}"
}
