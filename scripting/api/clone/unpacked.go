package clone

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/body"
	"rubble/scripting/api/link"
	"rubble/scripting/sandbox"
)

// Unpacked is packed values in a Lua state again. They are only for a Copier to read, which drops the stand-ins for
// functions and the like, and tells of them.
type Unpacked struct {
	Classes Classes
	values  [isOwn + 1][]lua.LValue // by kind
}

// standIn is the Value of a userdata that stands for what could not be packed.
type standIn string

// Noun implements schema.Named.
func (s standIn) Noun() string { return string(s) }

// Revive marks the removed bodies as living, so that after a rewind each unpacks to its body if that exists again.
func (p *Packed) Revive() {
	for i := range p.bodies {
		p.bodies[i].Removed = false
	}
}

// Unpack makes the values in a state, which has the given tables of its own.
func (p *Packed) Unpack(to Target, own []*lua.LTable) *Unpacked {
	u := &Unpacked{Classes: Classes{names: map[*lua.LTable][]className{}}}
	u.values = [...][]lua.LValue{
		isTable:  made(p.tables, func(packedTable) *lua.LTable { return to.State.CreateTable(0, 0) }),
		isVector: made(p.vectors, to.Vectors.New),
		isHit:    made(p.hits, to.Hits.New),
		isBody:   made(p.bodies, func(b packedBody) *lua.LUserData { return to.Bodies.Unpack(b.Packed) }),
		isLink:   made(p.links, func(l packedLink) *lua.LUserData { return to.Links.Unpack(l.last) }),
		isWall:   made(p.walls, to.Walls.Unpack),
		isOwn:    made(own, func(t *lua.LTable) *lua.LTable { return t }),
	}
	for i := range p.tables {
		u.fillTable(u.values[isTable][i].(*lua.LTable), &p.tables[i])
	}
	for i, packed := range p.bodies {
		if b := body.Of(u.values[isBody][i]); b.Removed() {
			b.Data = u.Value(packed.data)
		}
	}
	for i, packed := range p.links {
		l := link.Of(u.values[isLink][i])
		l.A, l.B = u.Body(packed.ends[0]), u.Body(packed.ends[1])
	}
	return u
}

func made[T any, V lua.LValue](list []T, makeOne func(T) V) []lua.LValue {
	values := make([]lua.LValue, len(list))
	for i, item := range list {
		values[i] = makeOne(item)
	}
	return values
}

func (u *Unpacked) fillTable(table *lua.LTable, packed *packedTable) {
	for _, entry := range packed.entries {
		if key := u.Value(entry[0]); key != lua.LNil && !math.IsNaN(entry[0].number) {
			sandbox.RawSetOrList(table, key, u.Value(entry[1]))
		}
	}
	table.Metatable = u.Value(packed.meta)
	for _, name := range packed.names {
		if 0 <= name.index && name.index < name.of {
			u.Classes.names[table] = append(u.Classes.names[table], name)
		}
	}
}

// Value returns Lua's nil for a Ref that leads nowhere.
func (u *Unpacked) Value(ref Ref) lua.LValue {
	switch kind := ref.kind; {
	case kind == isBoolean:
		return lua.LBool(ref.number != 0)
	case kind == isNumber:
		return lua.LNumber(ref.number)
	case kind == isString:
		return lua.LString(ref.text)
	case kind == isFunction:
		return &lua.LFunction{IsG: true}
	case kind == isOther:
		return &lua.LUserData{Value: standIn(ref.text), Metatable: lua.LNil}
	case kind <= isOwn && ref.number >= 0 && ref.number < float64(len(u.values[kind])):
		return u.values[kind][int(ref.number)]
	}
	return lua.LNil
}

// Body is Value, but returns Lua's nil for all that is not a body.
func (u *Unpacked) Body(ref Ref) lua.LValue {
	if ref.kind != isBody {
		return lua.LNil
	}
	return u.Value(ref)
}
