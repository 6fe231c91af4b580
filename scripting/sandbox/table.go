package sandbox

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

// A script's table may have sparse keys, which LTable's own methods neither see nor make.
// Go code uses these functions for any key that could be a number beyond the table's list.

// RawGet is rawget(t, key).
func RawGet(t *lua.LTable, key lua.LValue) lua.LValue { return vm.Get(t, key) }

// RawSet is rawset(t, key, value), for a key that is neither nil nor NaN.
func RawSet(t *lua.LTable, key, value lua.LValue) { vm.Set(t, key, value) }

// Pairs yields a table's keys and values in the order of pairs. It only reads the table.
func Pairs(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] { return vm.Pairs(t) }

// PairsAndDeleted is Pairs, but also yields each deleted key that would get its old place back, with nil.
func PairsAndDeleted(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] { return vm.PairsAndDeleted(t) }

// RawSetOrList is RawSet, but given nil it keeps a place for the key, as if that had been deleted.
func RawSetOrList(t *lua.LTable, key, value lua.LValue) {
	if value == lua.LNil {
		vm.Set(t, key, lua.LTrue)
	}
	vm.Set(t, key, value)
}
