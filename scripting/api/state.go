package api

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

var stateEntries = []Entry{{
	Name: "state", Kind: Variable,
	Help: "The one table that outlives a reload. A metatable with a __name is replaced by the new script's global of that name; functions and coroutines are dropped.",
}}

const mostWarnings = 5

// heritage copies values from an old script into its successor, keeping aliases and cycles.
// It only reads the old one, which must be able to run on if the reload fails.
type heritage struct {
	old, next *Script
	copies    map[lua.LValue]lua.LValue
	unfilled  []unfilled // a list, not recursion, as a chain of tables can be of any length
	classes   []*class
	warnings  []string
}

// unfilled is a table or a removed body whose copy has no contents yet.
type unfilled struct {
	from, to lua.LValue
	trail    *trail
}

// class stands in for a metatable with a __name until the new script has defined its own.
type class struct {
	name      string
	standIn   *lua.LTable
	instances []*lua.LTable
	trail     *trail // of the first
}

// Inherit copies state and the bodies' data from the script that this one is to replace.
func (s *Script) Inherit(old *Script) {
	h := &heritage{old: old, next: s, copies: map[lua.LValue]lua.LValue{old.statsMeta: s.statsMeta}}
	s.heritage = h
	s.bodies.expect(len(old.bodies.spawned))
	if params, ok := old.box.L.GetGlobal("params").(*lua.LTable); ok && params.Metatable != lua.LNil {
		h.copies[params] = s.box.L.GetGlobal("params")
	}
	if state, ok := old.box.L.G.Global.RawGetString("state").(*lua.LTable); ok {
		s.box.L.SetGlobal("state", h.copy(state, &trail{root: "state"}))
		h.fill()
	}
	for _, id := range slices.Sorted(maps.Keys(old.bodies.data)) {
		s.setData(id, h.copy(old.bodies.data[id], &trail{body: id}))
	}
	h.fill()
}

// spawned returns the new script's value for a body that the old top level spawned.
func (h *heritage) spawned(id world.ID) *lua.LUserData {
	earlier := h.old.bodies.spawned[id]
	if earlier.Value.(*body).last == nil {
		return h.next.handle(id)
	}
	handle := h.copy(earlier, nil).(*lua.LUserData)
	h.fill()
	return handle
}

// copy returns the value's counterpart, which fill completes, or nil if it cannot have one.
func (h *heritage) copy(value lua.LValue, at *trail) lua.LValue {
	switch value.(type) {
	case lua.LNumber, lua.LString, lua.LBool, *lua.LNilType:
		return value
	}
	if known, ok := h.copies[value]; ok {
		return known
	}
	var copied lua.LValue
	switch value := value.(type) {
	case *lua.LTable:
		copied = h.newTableFor(value)
		h.unfilled = append(h.unfilled, unfilled{value, copied, at})
	case *lua.LUserData:
		copied = h.copyUserData(value)
	}
	if copied == nil {
		kind := "a function"
		if value.Type() == lua.LTThread {
			kind = "a coroutine"
		}
		h.warnings = append(h.warnings, fmt.Sprintf("%s is %s, which cannot outlive a reload; it was dropped", at, kind))
		return lua.LNil
	}
	h.copies[value] = copied
	return copied
}

func (h *heritage) newTableFor(t *lua.LTable) *lua.LTable {
	items, names := 0, 0
	t.ForEach(func(key, _ lua.LValue) {
		if key.Type() == lua.LTString {
			names++
		} else if key.Type() == lua.LTNumber {
			items++
		}
	})
	return h.next.box.L.CreateTable(items, names)
}

func (h *heritage) copyUserData(value *lua.LUserData) lua.LValue {
	switch inner := value.Value.(type) {
	case *world.Vec3:
		return h.next.newVec3(*inner)
	case *world.Hit:
		return h.next.newHit(inner)
	case *body:
		if inner.last == nil {
			return h.next.handle(inner.id)
		}
		handle := h.next.newHandle(inner.id)
		*handle.Value.(*body) = body{id: inner.id, last: inner.last, unwrapped: inner.unwrapped}
		h.unfilled = append(h.unfilled, unfilled{value, handle, &trail{body: inner.id}})
		return handle
	}
	return nil
}

func (h *heritage) fill() {
	for len(h.unfilled) > 0 {
		job := h.unfilled[0]
		h.unfilled = h.unfilled[1:]
		switch from := job.from.(type) {
		case *lua.LTable:
			h.fillTable(from, job.to.(*lua.LTable), job.trail)
		case *lua.LUserData:
			if data := from.Value.(*body).data; data != nil {
				job.to.(*lua.LUserData).Value.(*body).data = h.copy(data, job.trail)
			}
		}
	}
}

func (h *heritage) fillTable(from, to *lua.LTable, at *trail) {
	for key, value := range entries(from) {
		if !isScalar(key) || !isScalar(value) {
			here := &trail{parent: at, key: key}
			key, value = h.copy(key, here), h.copy(value, here)
		}
		if key != lua.LNil && value != lua.LNil {
			to.RawSet(key, value)
		}
	}
	meta, ok := from.Metatable.(*lua.LTable)
	if !ok {
		return
	}
	if name, isNamed := meta.RawGetString("__name").(lua.LString); isNamed {
		class := h.class(string(name), at)
		class.instances = append(class.instances, to)
		to.Metatable = class.standIn
	} else {
		to.Metatable = h.copy(meta, &trail{parent: at})
	}
}

func isScalar(value lua.LValue) bool {
	kind := value.Type()
	return kind == lua.LTNumber || kind == lua.LTString || kind == lua.LTBool
}

func (h *heritage) class(name string, at *trail) *class {
	for _, known := range h.classes {
		if known.name == name {
			return known
		}
	}
	added := &class{name: name, standIn: h.next.record(named{"__name", lua.LString(name)}), trail: at}
	h.classes = append(h.classes, added)
	return added
}

// finish rebinds the named metatables, now that the top level has run, and returns the warnings.
func (h *heritage) finish() []string {
	for _, class := range h.classes {
		meta, ok := h.next.box.L.G.Global.RawGetString(class.name).(*lua.LTable)
		for _, p := range h.next.plugins {
			if !ok {
				meta, ok = p.globals.RawGetString(class.name).(*lua.LTable)
			}
		}
		if !ok {
			// The stand-in keeps the name, so a later save can still supply the methods.
			h.warnings = append(h.warnings, fmt.Sprintf("%s has a metatable named %q, and there is no global table of that name; it has no methods for now", class.trail, class.name))
			continue
		}
		for _, instance := range class.instances {
			if instance.Metatable == class.standIn {
				instance.Metatable = meta
			}
		}
	}
	if more := len(h.warnings) - mostWarnings; more > 0 {
		return append(h.warnings[:mostWarnings], fmt.Sprintf("and %d more like these", more))
	}
	return h.warnings
}
