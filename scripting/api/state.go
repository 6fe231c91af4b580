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

// keeper carries state and the bodies' data from one script to another: across a reload, a rewind or a checkpoint.
type keeper struct {
	sandbox   *sandbox.State
	host      *host
	values    clone.Target
	modules   *modules
	plugins   *plugins
	params    *params
	listening *listening
	statsMeta *lua.LTable

	copier   *clone.Copier // set from Inherit to Start
	classes  clone.Classes // from Start on
	unpacked bool          // the script has no code, and stands for that of a checkpoint
}

// inherit copies state and the bodies' data from the script that this one is to replace.
func (k *keeper) inherit(old *keeper) {
	from, to := old.values.State, k.values.State
	known := map[lua.LValue]lua.LValue{old.statsMeta: k.statsMeta}
	if params, ok := from.G.Global.RawGetString("params").(*lua.LTable); ok && params.Metatable != lua.LNil {
		known[params] = to.GetGlobal("params")
	}
	k.copier = clone.New(k.values, known)
	k.copier.Exact = old.unpacked
	k.copier.KnowClasses(old.classes)
	k.values.Bodies.Inherit(old.values.Bodies, func(handle lua.LValue) lua.LValue { return k.copier.Copy(handle, "") })
	if state, ok := from.G.Global.RawGetString("state").(*lua.LTable); ok {
		to.SetGlobal("state", k.copier.Copy(state, "state"))
	}
	k.copier.CopyData(old.values.Bodies)
	k.listening.inherit(old.listening)
}

// finishInheriting must wait for the top level, which defines the classes.
func (k *keeper) finishInheriting() (warnings []string) {
	k.classes = k.findClasses()
	if k.copier != nil {
		warnings, k.copier = k.copier.Finish(k.classes, k.plugins.globalTable), nil
	}
	if more := len(warnings) - mostWarnings; more > 0 {
		return append(warnings[:mostWarnings], fmt.Sprintf("and %d more like these", more))
	}
	return warnings
}

// findClasses looks in the variables that the top level set, in what modules returned, and in the other globals.
func (k *keeper) findClasses() clone.Classes {
	globals := k.values.State.G.Global
	definitions := append(k.sandbox.TakeDefinitions(), k.modules.returned...)
	definitions = append(definitions, sandbox.Definition{Variable: "_G", Table: globals})
	return clone.FindClasses(definitions, globals.RawGetString("state"))
}

// Pack only reads the script.
func (k *keeper) Pack() Packed {
	packer, bodies := clone.NewPacker(k.values, k.classes, k.ownTables()), k.values.Bodies
	packed := Packed{
		state: packer.Pack(k.values.State.G.Global.RawGetString("state")),
		data:  clone.PackAll(packer, bodies.Data), spawned: clone.PackAll(packer, bodies.AllSpawned()),
		taken: k.listening.Taken, takenInHook: k.listening.takenInHook,
	}
	packed.values = packer.Packed
	return packed
}

// Unpack makes a new script one that is only there for the next to Inherit from. The simulation must have its bodies.
func (k *keeper) Unpack(p *Packed) {
	unpacked, bodies := p.values.Unpack(k.values, k.ownTables()), k.values.Bodies
	k.values.State.SetGlobal("state", unpacked.Value(p.state))
	for id, ref := range p.data {
		bodies.SetData(id, unpacked.Value(ref))
	}
	for id, ref := range p.spawned {
		if handle, isBody := unpacked.Body(ref).(*lua.LUserData); isBody {
			bodies.AllSpawned()[id] = handle
		}
	}
	k.classes, k.unpacked = unpacked.Classes, true
	k.listening.Taken, k.listening.takenInHook = p.taken, p.takenInHook
}

func (k *keeper) rewind(c call) {
	packer := clone.NewPacker(k.values, k.classes, k.ownTables())
	asked := &Rewind{Time: c.Arg(0).Number, Site: c.Site(), keep: packer.Pack(c.Arg(1).Lua)}
	asked.packed = packer.Packed
	asked.packed.Revive()
	k.host.run.Rewind(asked)
}

// Keep copies what a call of rewind wanted kept into state, as a reload would. It returns warnings of what it dropped.
func (k *keeper) Keep(asked *Rewind) (warnings []string) {
	own, known := k.ownTables(), map[lua.LValue]lua.LValue{}
	for _, table := range own {
		known[table] = table
	}
	unpacked, copier := asked.packed.Unpack(k.values, own), clone.New(k.values, known)
	copier.KnowClasses(unpacked.Classes)
	kept, isGiven := copier.Copy(unpacked.Value(asked.keep), "keep").(*lua.LTable)
	if !isGiven {
		return nil
	}
	state, isTable := k.values.State.G.Global.RawGetString("state").(*lua.LTable)
	if !isTable {
		return []string{"state is no table, so keep was dropped"}
	}
	for key, value := range sandbox.Pairs(kept) {
		sandbox.RawSet(state, key, value)
	}
	return copier.Finish(k.classes, k.plugins.globalTable)
}

// ownTables returns the tables that are never copied, as every script has its own. Checkpoints depend on their order.
func (k *keeper) ownTables() []*lua.LTable {
	return []*lua.LTable{k.statsMeta, k.params.tables[0].LTable}
}
