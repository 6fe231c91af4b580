package api

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/clone"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

const historySetting = "world.history"

var historyKey = Key{
	Name: "history", Type: Number, Max: world.Largest, Usual: [2]float64{0, 60},
	Help: "How much world time rewind keeps. By default a window keeps what fits in 256 MB, and a headless run none.",
}

// History returns how much world time is to be kept.
func (s Settings) History(window bool) float64 {
	if value := s[Path{Name: historySetting}]; value.IsSet() || !window {
		return value.Number
	}
	return math.Inf(1)
}

var rewindEntries = []Entry{{
	Name: "rewind", Place: InHooks, Changes: true, Yields: true,
	Help: "When this frame ends, takes the world and the script back by some world time, or as far as the history reaches.",
	Args: []Key{
		{Name: "time", Type: Number, Max: math.Inf(1), Required: true},
		{Name: "keep", Type: Table, Help: "Its entries are then copied into state."},
	},
}}

// Rewind is a call of rewind.
type Rewind struct {
	Time float64
	Site Site

	packed clone.Packed
	keep   clone.Ref
}

func (s *Script) rewind(c call) {
	packer := clone.NewPacker(s.values, s.classes, s.ownTables())
	asked := &Rewind{Time: c.Arg(0).Number, Site: c.Site(), keep: packer.Pack(c.Arg(1).Lua)}
	asked.packed = packer.Packed
	asked.packed.Revive()
	s.host.run.Rewind(asked)
}

// Keep copies what a call of rewind wanted kept into state, as a reload would. It returns warnings of what it dropped.
func (s *Script) Keep(asked *Rewind) (warnings []string) {
	own, known := s.ownTables(), map[lua.LValue]lua.LValue{}
	for _, table := range own {
		known[table] = table
	}
	unpacked, copier := asked.packed.Unpack(s.values, own), clone.New(s.values, known)
	copier.KnowClasses(unpacked.Classes)
	kept, isGiven := copier.Copy(unpacked.Value(asked.keep), "keep").(*lua.LTable)
	if !isGiven {
		return nil
	}
	state, isTable := s.values.State.G.Global.RawGetString("state").(*lua.LTable)
	if !isTable {
		return []string{"state is no table, so keep was dropped"}
	}
	for key, value := range schema.Pairs(kept) {
		sandbox.RawSet(state, key, value)
	}
	return copier.Finish(s.classes, s.plugins.globalTable)
}

// ownTables returns those that a copy into another script replaces with that script's. Their order is stored.
func (s *Script) ownTables() []*lua.LTable {
	return []*lua.LTable{s.stats.meta, s.params.tables[0].LTable}
}
