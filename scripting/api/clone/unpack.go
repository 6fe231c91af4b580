package clone

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// Unpack makes the values in a Lua state. Freeze, which may be nil, is given each read-only table and upvalue.
func (p *Parcel) Unpack(L *lua.LState, border Border, freeze func(copied any, name fmt.Stringer)) []lua.LValue {
	made := make([]any, len(p.nodes))
	for i, n := range p.nodes {
		switch {
		case n.proto != nil:
			made[i] = L.NewFunctionFromProto(n.proto)
		case n.isUpvalue:
			made[i] = &lua.Upvalue{}
		default:
			made[i] = n.newTable(L)
		}
		if freeze != nil && n.readOnly != nil {
			freeze(made[i], n.readOnly)
		}
	}
	valueOf := func(it item) lua.LValue {
		switch {
		case it.scalar != nil:
			return it.scalar
		case it.standIn != nil:
			return border.Import(it.standIn)
		}
		return made[it.node].(lua.LValue)
	}
	for i, n := range p.nodes {
		switch copied := made[i].(type) {
		case *lua.LTable:
			for k := 0; k < len(n.items); k += 2 {
				sandbox.RawSet(copied, valueOf(n.items[k]), valueOf(n.items[k+1]))
			}
			copied.Metatable = valueOf(n.meta)
		case *lua.LFunction:
			copied.Env = made[n.meta.node].(*lua.LTable)
			for k, upvalue := range n.items {
				copied.Upvalues[k] = made[upvalue.node].(*lua.Upvalue)
			}
		case *lua.Upvalue:
			copied.SetValue(valueOf(n.items[0]))
		}
	}
	values := make([]lua.LValue, len(p.roots))
	for i, root := range p.roots {
		values[i] = valueOf(root)
	}
	return values
}

func (n *node) newTable(L *lua.LState) *lua.LTable {
	listed := 0
	for 2*listed < len(n.items) && n.items[2*listed].scalar == lua.LNumber(listed+1) {
		listed++
	}
	return L.CreateTable(listed, len(n.items)/2-listed)
}

// Bytes returns about how much memory the parcel holds.
func (p *Parcel) Bytes() int64 { return p.bytes }

// Describe emits comparable values, which are equal for two parcels only if their contents are.
func (p *Parcel) Describe(emit func(any)) {
	items := func(list ...item) {
		emit(len(list))
		for _, it := range list {
			switch scalar := it.scalar.(type) {
			case lua.LNumber:
				emit(float64(scalar))
			case lua.LString:
				emit(string(scalar))
			case nil:
				emit(it.standIn)
				emit(it.node)
			default:
				emit(scalar)
			}
		}
	}
	items(p.roots...)
	for _, n := range p.nodes {
		emit(n.proto)
		emit(n.isUpvalue)
		emit(n.readOnly != nil)
		items(n.meta)
		items(n.items...)
	}
}
