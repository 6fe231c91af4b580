package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// Bounds on what is shown of one value.
const (
	mostItems     = 100 // in all its tables together
	deepestShown  = 4
	longestString = 400
	widestTable   = 72 // that stays on one line
)

// show writes a value for a person to read, much as Lua source. It runs no Lua.
func (s *Script) show(value lua.LValue) string {
	v := showing{script: s, itemsLeft: mostItems}
	return v.value(value)
}

type showing struct {
	script    *Script
	within    []*lua.LTable
	itemsLeft int
}

func (v *showing) value(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		if len(value) > longestString {
			return fmt.Sprintf("%q... (%d bytes)", strings.ToValidUTF8(string(value[:longestString]), ""), len(value))
		}
		return strconv.Quote(string(value))
	case *lua.LTable:
		return v.table(value)
	case *lua.LFunction:
		if site := siteOf(value); site.File != "" {
			return "function at " + site.String()
		}
		return "function"
	case *lua.LUserData:
		switch inner := value.Value.(type) {
		case *body:
			return v.body(inner)
		case *world.Hit:
			return fmt.Sprintf("hit at time %s, speed %s", formatNumber(inner.Time), formatNumber(inner.Speed))
		}
	}
	return describe(value)
}

// body tells more of a body that stands alone than of one in a table.
func (v *showing) body(b *body) string {
	switch values := v.script.valuesOf(b); {
	case b.last != nil:
		return fmt.Sprintf("body %d (removed)", b.id)
	case len(v.within) > 0:
		return fmt.Sprintf("body %d", b.id)
	default:
		short := func(v world.Vec3) string { return fmt.Sprintf("(%.4g, %.4g, %.4g)", v.X, v.Y, v.Z) }
		return fmt.Sprintf("body %d at %s, vel %s, radius %.4g, mass %.4g", b.id, short(values.Pos), short(values.Vel), values.Radius, values.Mass)
	}
}

func (v *showing) table(t *lua.LTable) string {
	switch {
	case slices.Contains(v.within, t):
		return "<cycle>"
	case len(v.within) == deepestShown:
		return "{ ... }"
	}
	v.within = append(v.within, t)
	defer func() { v.within = v.within[:len(v.within)-1] }()
	var items []string
	listed := 0
	add := func(key, value lua.LValue) bool {
		if v.itemsLeft--; v.itemsLeft < 0 {
			items = append(items, "...")
			return false
		}
		label := ""
		if name, isString := key.(lua.LString); isString && len(name) <= longestString && identifier.MatchString(string(name)) {
			label = string(name) + " = "
		} else if key == lua.LNumber(listed+1) {
			listed++
		} else {
			label = "[" + v.value(key) + "] = "
		}
		items = append(items, label+v.value(value))
		return true
	}
	if t == v.script.box.L.G.Global.RawGetString("params") { // it is kept empty, so that reads are seen
		for _, p := range v.script.params {
			add(lua.LString(p.Name), scalarToLua(p.Value))
		}
	}
	for key, value := range entries(t) {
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
