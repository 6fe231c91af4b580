package api

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/clone"
)

// Packed is what a reload takes over from a script, as plain data that can be stored.
type Packed struct {
	values        clone.Packed
	state         clone.Ref
	data, spawned map[world.ID]clone.Ref
	taken         []string
	takenInHook   bool
}

// Pack only reads the script.
func (s *Script) Pack() Packed {
	packer, bodies := clone.NewPacker(s.values, s.classes, s.ownTables()), s.values.Bodies
	p := Packed{
		state: packer.Pack(s.values.State.G.Global.RawGetString("state")),
		data:  clone.PackAll(packer, bodies.Data), spawned: clone.PackAll(packer, bodies.AllSpawned()),
		taken: s.listening.Taken, takenInHook: s.listening.takenInHook,
	}
	p.values = packer.Packed
	return p
}

// Unpack makes a new script one that is only there for the next to Inherit from. The simulation must have its bodies.
func (s *Script) Unpack(p *Packed) {
	unpacked, bodies := p.values.Unpack(s.values, s.ownTables()), s.values.Bodies
	s.values.State.SetGlobal("state", unpacked.Value(p.state))
	for id, ref := range p.data {
		bodies.SetData(id, unpacked.Value(ref))
	}
	for id, ref := range p.spawned {
		if handle, isBody := unpacked.Body(ref).(*lua.LUserData); isBody {
			bodies.AllSpawned()[id] = handle
		}
	}
	s.classes, s.unpacked = unpacked.Classes, true
	s.listening.Taken, s.listening.takenInHook = p.taken, p.takenInHook
}

// WithoutFunctions returns a copy of the settings that belongs to no Lua state.
func (s Settings) WithoutFunctions() Settings {
	plain := maps.Clone(s)
	maps.DeleteFunc(plain, func(_ Path, value Value) bool { return value.Type == Function })
	return plain
}

// Check says what is wrong with settings that were read from a file.
func (s Settings) Check() error {
	for path, value := range s {
		if !slices.Contains(settingNames(), path.Name) {
			return fmt.Errorf("there is no setting %.40q", path.Name)
		}
		if value.Type != Number && value.Type != String {
			continue
		}
		if err := CheckSetting(path.Name, value); err != nil {
			return fmt.Errorf("%s %w", path.Name, err)
		}
	}
	return nil
}
