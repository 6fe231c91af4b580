package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/clone"
	"rubble/scripting/sandbox"
)

var stateEntries = []Entry{{
	Name: "state", Kind: Variable,
	Help: "The one table that outlives a reload. Objects in it get the new script's classes; functions and coroutines are dropped.",
}}

const mostWarnings = 5

// Inherit copies state and the bodies' data from the script that this one is to replace. It only reads that script,
// which runs on if the reload fails.
func (s *Script) Inherit(old *Script) {
	s.threads.Inherit(old.threads.Findings())
	from, to := old.values.State, s.values.State
	known := map[lua.LValue]lua.LValue{old.stats.meta: s.stats.meta}
	if params, ok := from.G.Global.RawGetString("params").(*lua.LTable); ok && params.Metatable != lua.LNil {
		known[params] = to.GetGlobal("params")
	}
	s.copier = clone.New(s.values, known)
	s.copier.Exact = old.unpacked
	s.copier.KnowClasses(old.classes)
	s.values.Bodies.Inherit(old.values.Bodies, func(handle lua.LValue) lua.LValue { return s.copier.Copy(handle, "") })
	if state, ok := from.G.Global.RawGetString("state").(*lua.LTable); ok {
		to.SetGlobal("state", s.copier.Copy(state, "state"))
	}
	s.copier.CopyData(old.values.Bodies)
	s.listening.inherit(old.listening)
}

// finishInheriting must wait for the top level, which defines the classes.
func (s *Script) finishInheriting() (warnings []string) {
	s.classes = s.findClasses()
	if s.copier != nil {
		warnings, s.copier = s.copier.Finish(s.classes, s.plugins.globalTable), nil
	}
	if more := len(warnings) - mostWarnings; more > 0 {
		return append(warnings[:mostWarnings], fmt.Sprintf("and %d more like these", more))
	}
	return warnings
}

// findClasses looks in the variables that the top level set, in what modules returned, and in the other globals.
func (s *Script) findClasses() clone.Classes {
	globals := s.values.State.G.Global
	definitions := append(s.binder.Sandbox.TakeDefinitions(), s.modules.returned...)
	definitions = append(definitions, sandbox.Definition{Variable: "_G", Table: globals})
	return clone.FindClasses(definitions, globals.RawGetString("state"))
}
