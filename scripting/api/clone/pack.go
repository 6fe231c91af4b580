package clone

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/body"
	"rubble/scripting/api/link"
	"rubble/scripting/api/wall"
	"rubble/scripting/sandbox"
)

// Packed is Lua values as plain data, which can be stored. It holds all that a Copier reads of them, so copying the
// unpacked values gives the same result as copying the originals.
type Packed struct {
	tables  []packedTable
	vectors []world.Vec3
	hits    []world.Hit
	bodies  []packedBody
	links   []packedLink
	walls   []sim.Wall
}

// Ref is one of the packed values. The zero Ref is nil.
type Ref struct {
	kind   refKind
	number float64 // also a boolean, and the place of a table or a userdata in its list
	text   string
}

// refKind is stored, so new kinds go at the end.
type refKind uint8

const (
	isBoolean refKind = iota + 1
	isNumber
	isString
	isTable
	isVector
	isHit
	isBody
	isLink
	isWall
	isOwn // one of the tables that each script has of its own
	isFunction
	isOther // a coroutine or a shared object; the text says which
)

type packedTable struct {
	entries [][2]Ref
	meta    Ref
	names   []className
}

type packedBody struct {
	body.Packed
	data Ref
}

type packedLink struct {
	last world.Link
	ends [2]Ref
}

// Packer packs the values of one Lua state. A value that is packed twice gets one Ref.
type Packer struct {
	Packed
	from    Target
	classes Classes
	refs    map[lua.LValue]Ref
	pending []lua.LValue
}

// NewPacker is given the state's classes, and the tables that the state which unpacks will have of its own.
func NewPacker(from Target, classes Classes, own []*lua.LTable) *Packer {
	p := &Packer{from: from, classes: classes, refs: map[lua.LValue]Ref{}}
	for i, table := range own {
		p.refs[table] = Ref{kind: isOwn, number: float64(i)}
	}
	return p
}

// Pack packs a value and all that it leads to.
func (p *Packer) Pack(value lua.LValue) Ref {
	ref := p.ref(value)
	for ; len(p.pending) > 0; p.pending = p.pending[1:] {
		p.fill(p.pending[0])
	}
	return ref
}

// PackAll packs the values of a map by body.
func PackAll[V lua.LValue](p *Packer, values map[world.ID]V) map[world.ID]Ref {
	refs := make(map[world.ID]Ref, len(values))
	for _, id := range slices.Sorted(maps.Keys(values)) {
		refs[id] = p.Pack(values[id])
	}
	return refs
}

func (p *Packer) ref(value lua.LValue) Ref {
	switch value := value.(type) {
	case *lua.LNilType, nil:
		return Ref{}
	case lua.LBool:
		if value {
			return Ref{kind: isBoolean, number: 1}
		}
		return Ref{kind: isBoolean}
	case lua.LNumber:
		return Ref{kind: isNumber, number: float64(value)}
	case lua.LString:
		return Ref{kind: isString, text: string(value)}
	case *lua.LFunction:
		return Ref{kind: isFunction}
	}
	ref, known := p.refs[value]
	if !known {
		ref = p.add(value)
		p.refs[value], p.pending = ref, append(p.pending, value)
	}
	return ref
}

func appended[T any](kind refKind, list *[]T, item T) Ref {
	*list = append(*list, item)
	return Ref{kind: kind, number: float64(len(*list) - 1)}
}

func (p *Packer) add(value lua.LValue) Ref {
	switch value := value.(type) {
	case *lua.LTable:
		return appended(isTable, &p.tables, packedTable{names: p.classes.names[value]})
	case *lua.LUserData:
		switch inner := value.Value.(type) {
		case *world.Vec3:
			return appended(isVector, &p.vectors, *inner)
		case *world.Hit:
			return appended(isHit, &p.hits, *inner)
		case *body.Handle:
			return appended(isBody, &p.bodies, packedBody{Packed: p.from.Bodies.Pack(inner)})
		case *wall.Handle:
			return appended(isWall, &p.walls, p.from.Walls.Pack(inner))
		case *link.Handle:
			return appended(isLink, &p.links, packedLink{last: inner.Last})
		}
	}
	return Ref{kind: isOther, text: nounOf(value)}
}

// fill packs what a value holds. That may move the lists, so it stores only afterwards.
func (p *Packer) fill(value lua.LValue) {
	ref := p.refs[value]
	switch at := int(ref.number); ref.kind {
	case isTable:
		table := value.(*lua.LTable)
		var entries [][2]Ref
		for key, item := range sandbox.PairsAndDeleted(table) {
			if item != lua.LNil || p.from.mayReturn(key) {
				entries = append(entries, [2]Ref{p.ref(key), p.ref(item)})
			}
		}
		meta := p.ref(table.Metatable)
		p.tables[at].entries, p.tables[at].meta = entries, meta
	case isBody:
		data := p.ref(p.from.Bodies.DataOf(value))
		p.bodies[at].data = data
	case isLink:
		p.links[at].ends = [2]Ref{p.ref(link.Of(value).A), p.ref(link.Of(value).B)}
	default:
	}
}

// mayReturn reports whether a deleted key is worth keeping, so that it has its old place in pairs if it is set again.
func (t Target) mayReturn(key lua.LValue) bool {
	_, isLiving := t.Bodies.LivingID(key)
	return isLiving || isScalar(key)
}
