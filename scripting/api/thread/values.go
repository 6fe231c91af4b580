package thread

import (
	"fmt"
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/clone"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
	"rubble/scripting/sandbox"
)

// The kinds of threading.Value that Lua adds.
type (
	vector world.Vec3
	hit    world.Hit
	// bodyRef is a body, by its handle in the script's own state. Only a thread that has the world may look into that.
	bodyRef struct {
		handle *lua.LUserData
		id     world.ID
		fields *threading.Object // in place of a handle, for one that was spawned under explore
	}
	// parcel is a copy of a table or a function, or of a thread's results.
	parcel struct {
		*clone.Parcel
		text string
	}
)

func (v vector) String() string    { return schema.FormatVector(world.Vec3(v)) }
func (h hit) String() string       { return body.FormatHit((*world.Hit)(&h)) }
func (b bodyRef) String() string   { return fmt.Sprintf("body %d", b.id) }
func (b bodyRef) BodyID() world.ID { return b.id }
func (p parcel) String() string    { return p.text }

// ref is the Value of a shared object's userdata, by pointer.
type ref struct{ *threading.Object }

// Noun implements schema.Named.
func (r *ref) Noun() string {
	switch r.Kind {
	case threading.Table:
		return "a shared table"
	case threading.Atomic, threading.Event:
		return "an " + string(r.Kind)
	}
	return "a " + string(r.Kind)
}

// objectOf returns the shared object that a Lua value is, if it is of that kind, or else nil.
func objectOf(v lua.LValue, kind threading.Kind) *threading.Object {
	if userdata, ok := v.(*lua.LUserData); ok {
		if r, ok := userdata.Value.(*ref); ok && r.Kind == kind {
			return r.Object
		}
	}
	return nil
}

// border turns one state's values into those that threads share, and back. It implements clone.Border.
type border struct {
	owner    *state
	vectors  *vec3.Class
	hits     bind.Class[world.Hit]
	classes  map[threading.Kind]func(ref) *lua.LUserData
	bodyMeta *lua.LTable // nil in the script's own state
	builtIns builtIns

	proxies map[any]weak.Pointer[lua.LUserData] // so that one object or body is always the same Lua value
	pruneAt int
	bodies  map[bodyRef]*lua.LUserData
}

// plain returns a value that a shared field can hold.
func (b *border) plain(v lua.LValue) (value threading.Value, ok bool) {
	switch v := v.(type) {
	case *lua.LNilType:
		return nil, true
	case lua.LNumber:
		return threading.Number(v), true
	case lua.LBool:
		return threading.Bool(v), true
	case lua.LString:
		return threading.Text(v), true
	case *lua.LUserData:
		switch inner := v.Value.(type) {
		case *ref:
			return inner.Object, true
		case *world.Vec3:
			return vector(*inner), true
		case *world.Hit:
			return hit(*inner), true
		case *body.Handle:
			return bodyRef{handle: v, id: inner.ID}, true
		case bodyRef:
			return inner, true
		}
	}
	return nil, false
}

// field is plain, and raises an error for any other value.
func (b *border) field(L *lua.LState, v lua.LValue) threading.Value {
	value, ok := b.plain(v)
	if !ok {
		what := schema.Describe(v)
		if v.Type() == lua.LTTable {
			what = "a table; make it with shared { ... }"
		}
		sandbox.Raise(L, fmt.Errorf("threads can share numbers, booleans, strings, vectors, bodies and shared objects, "+
			"but not %s", what))
	}
	return value
}

// message returns any value as one that threads can pass.
func (b *border) message(L *lua.LState, v lua.LValue) threading.Value {
	if value, ok := b.plain(v); ok {
		return value
	}
	return parcel{b.pack(L, v), schema.Describe(v)}
}

func (b *border) pack(L *lua.LState, values ...lua.LValue) *clone.Parcel {
	return clone.Pack(b, func() { sandbox.Poll(L) }, "", values...)
}

func (b *border) unpack(p *clone.Parcel) []lua.LValue {
	return p.Unpack(b.owner.binder.Sandbox.L, b, nil)
}

func (b *border) Export(v lua.LValue) fmt.Stringer {
	if value, ok := b.plain(v); ok {
		return value
	}
	return b.builtIns.nameOf(v)
}

func (b *border) Import(standIn fmt.Stringer) lua.LValue {
	switch v := standIn.(type) {
	case threading.Number:
		return lua.LNumber(v)
	case threading.Bool:
		return lua.LBool(v)
	case threading.Text:
		return lua.LString(v)
	case vector:
		return b.vectors.New(world.Vec3(v))
	case hit:
		return b.hits.New(world.Hit(v))
	case paint:
		return body.ColorToLua(b.owner.binder.Sandbox.L, v.color)
	case parcel:
		return b.unpack(v.Parcel)[0]
	case builtIn:
		return b.builtIns.function(b.owner.binder.Sandbox.L, v)
	case *threading.Object:
		return b.proxy(weak.Make(v), func() *lua.LUserData { return b.classes[v.Kind](ref{v}) })
	case bodyRef:
		switch {
		case b.bodyMeta != nil:
			return b.body(v)
		case v.handle == nil: // it was never in the world
			return lua.LString(v.String())
		}
		return v.handle
	}
	return lua.LNil
}

func (b *border) Substitute(v lua.LValue) lua.LValue {
	if !b.owner.isMain() {
		return v
	}
	host := &b.owner.group.host
	if table, ok := v.(*lua.LTable); ok && table.Metatable != lua.LNil {
		if params := host.Params(table); params != nil {
			return params
		}
	} else if v == b.builtIns.byName["require"] {
		modules, meta := host.Modules(), b.owner.binder.Sandbox.NewRecord(1)
		meta.RawSetString("__call", b.builtIns.byName[loadedModule])
		modules.Metatable = meta
		return modules
	}
	return v
}

// body keeps the first bodies that a thread meets for good, as a weak pointer costs more than all else in an access.
func (b *border) body(v bodyRef) *lua.LUserData {
	const mostKept = 1 << 17
	if known := b.bodies[v]; known != nil {
		return known
	}
	create := func() *lua.LUserData { return &lua.LUserData{Value: v, Metatable: b.bodyMeta} }
	if len(b.bodies) == mostKept {
		return b.proxy(v, create)
	}
	b.bodies[v] = create()
	return b.bodies[v]
}

func (b *border) proxy(identity any, create func() *lua.LUserData) *lua.LUserData {
	if known := b.proxies[identity].Value(); known != nil {
		return known
	}
	if b.proxies == nil {
		b.proxies = map[any]weak.Pointer[lua.LUserData]{}
	}
	if len(b.proxies) >= b.pruneAt {
		maps.DeleteFunc(b.proxies, func(_ any, p weak.Pointer[lua.LUserData]) bool { return p.Value() == nil })
		b.pruneAt = 2*len(b.proxies) + 1024
	}
	made := create()
	b.proxies[identity] = weak.Make(made)
	return made
}
