// Package api gives a Lua state the names that scenarios use, one file per noun. Each name is declared once, in
// Reference, and Script connects it to the part that implements it. No part refers back to the Script.
// Nothing here is safe for concurrent use unless its comment says so.
package api

import (
	"slices"

	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/link"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/thread"
	"rubble/scripting/api/vec3"
	"rubble/scripting/api/wall"
)

// Reference declares every name that a scenario can use or define. It must not be changed.
var Reference = slices.Concat(settingEntries, viewEntries, body.SpawnEntries, fieldEntries, body.Entries,
	vec3.Entries, forceEntries, hookEntries, body.HitEntries, paramEntries, stateEntries, statsEntries, runEntries,
	requireEntries, pluginEntries, workerEntries, lessonEntries, histogramEntries, yielding(thread.Entries),
	yielding(exerciseEntries), yielding(drawEntries), yielding(inputEntries), yielding(helpEntries), yielding(link.Entries),
	yielding(wall.Entries),
	potentialEntries, eachEntries, rewindEntries)

// yielding marks the names that came after the first release. A script that assigns to one keeps it: see Entry.Yields.
func yielding(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Yields = true
	}
	return entries
}

// declared returns the first entry of that name, or nil.
func declared(name string) *Entry {
	if i := slices.IndexFunc(Reference, func(entry Entry) bool { return entry.Name == name }); i >= 0 {
		return &Reference[i]
	}
	return nil
}

// Short names for the declarations here, and for the users of this package.
type (
	Entry      = schema.Entry
	Key        = schema.Key
	Type       = schema.Type
	Value      = schema.Value
	Site       = schema.Site
	LimitError = bind.LimitError
	SpawnCall  = body.SpawnCall
	call       = bind.Call
)

const (
	Number, Integer, Boolean, String = schema.Number, schema.Integer, schema.Boolean, schema.String
	Vector, Span, Color, Body        = schema.Vector, schema.Span, schema.Color, schema.Body
	Function, Pair, Table, Any       = schema.Function, schema.Pair, schema.Table, schema.Any

	Call, Setting, Hook, Class, Variable = schema.Call, schema.Setting, schema.Hook, schema.Class, schema.Variable
	TopLevel, InHooks                    = schema.TopLevel, schema.InHooks
)

var NumberValue, StringValue, VectorValue, BodyValue = schema.NumberValue, schema.StringValue, schema.VectorValue, schema.BodyValue
