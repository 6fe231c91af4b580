package api

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/bind"
	"rubble/scripting/sandbox"
)

func (ps *plugins) rememberBuiltIns() {
	for name, value := range sandbox.Pairs(ps.binder.Sandbox.L.G.Global) {
		switch entry := declared(name.String()); {
		case value.Type() != lua.LTFunction:
		case entry != nil && entry.Yields:
			ps.yielding = append(ps.yielding, named{name.String(), value})
		default:
			ps.builtIns = append(ps.builtIns, named{name.String(), value})
		}
	}
}

// scopedCalls returns the functions that depend on whether the scenario or a plugin calls them.
func (ps *plugins) scopedCalls(prefix string, folder Folder, globals *lua.LTable) map[string]bind.Func {
	return map[string]bind.Func{
		"param":   func(c call) { ps.params.declare(c, prefix) },
		"require": func(c call) { c.Return(ps.modules.require(c, folder, globals)) },
		"use":     func(c call) { ps.use(c, folder) },
	}
}

// newGlobals gives a plugin the built-in functions, even those that the scenario has replaced.
func (ps *plugins) newGlobals(p *plugin) *lua.LTable {
	state, prefix := ps.binder.Sandbox, p.label+"."
	functions := ps.builtIns
	if p.builtIn { // a user's plugin may be older than a name that yields, and mean the scenario's global
		functions = slices.Concat(functions, ps.yielding)
	}
	globals := record(state, functions...)
	for name, run := range ps.scopedCalls(prefix, cmp.Or(p.Folder, ps.modules.folder), globals) {
		globals.RawSetString(name, ps.binder.Function(declared(name), run))
	}
	globals.RawSetString("params", ps.params.addTable(prefix))
	globals.Metatable = record(state, named{"__index", state.L.G.Global})
	return globals
}

// globalTable returns the scenario's global table of that name, or else the first plugin's, or nil.
func (ps *plugins) globalTable(name string) *lua.LTable {
	table, _ := ps.binder.Sandbox.L.G.Global.RawGetString(name).(*lua.LTable)
	for _, p := range ps.used {
		if table == nil {
			table, _ = p.globals.RawGetString(name).(*lua.LTable)
		}
	}
	return table
}
