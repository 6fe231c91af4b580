package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/peek"
)

// NewRecord returns a table with room for that many string keys. CreateTable alone leaves the order of the keys to grow step by step.
func (s *State) NewRecord(fields int) *lua.LTable {
	t := s.L.CreateTable(0, fields)
	*peek.Keys(t), *peek.KeyIndex(t) = make([]lua.LValue, 0, fields), make(map[lua.LValue]int, fields)
	return t
}
