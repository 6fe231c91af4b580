package clone

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// Border carries the values that are not copied in and out of one Lua state.
type Border interface {
	// Export returns a comparable stand-in for a userdata, a Go function or a coroutine.
	Export(lua.LValue) fmt.Stringer
	Import(fmt.Stringer) lua.LValue
	// Substitute returns what to pack in a value's place, which is mostly that value.
	Substitute(lua.LValue) lua.LValue
}

// Parcel is a copy of some values that belongs to no Lua state. It has their functions too, with the upvalues and
// globals that those use. It never changes, so any number of threads may unpack it at once.
type Parcel struct {
	roots []item
	nodes []node
	bytes int64
}

// item is a value: a scalar, a stand-in, or one of the nodes.
type item struct {
	scalar  lua.LValue
	standIn fmt.Stringer
	node    int
}

// node is a table, a function or an upvalue.
type node struct {
	proto     *lua.FunctionProto // of a function
	isUpvalue bool
	items     []item // a table's keys and values in turn, a function's upvalues, or an upvalue's value
	meta      item   // a table's metatable, or a function's globals
	readOnly  *path  // nil for the receiver's own
}

// Pack copies values. Their tables are the receiver's own, unless they are given a name. Metatables and all that
// functions use are read-only copies in any case. Poll is called as the work goes on.
func Pack(border Border, poll func(), name string, values ...lua.LValue) *Parcel {
	p := packer{Parcel: &Parcel{roots: make([]item, len(values))}, border: border}
	var root *path
	if name != "" {
		root = &path{root: name}
	}
	for i, value := range values {
		p.roots[i] = p.item(value, root)
	}
	for i := 0; i < len(p.unfilled); i++ { // a queue in place of recursion, as in Copier
		poll()
		p.fill(p.unfilled[i])
	}
	return p.Parcel
}

type packer struct {
	*Parcel
	border   Border
	packed   map[source]int
	unfilled []source
	scanned  map[scan]bool
}

// source is what a node copies. One table may be packed as the receiver's own and as a read-only copy.
type source struct {
	value    any
	readOnly bool
}

// globals stands for the part of an environment that the packed functions use.
type globals struct{ env *lua.LTable }

// scan is a function's code or a global's name that has been packed for one environment.
type scan struct {
	env  *lua.LTable
	what any
}

const itemBytes, nodeBytes = 40, 100

func (p *packer) item(value lua.LValue, at *path) item {
	p.bytes += itemBytes
	if text, isText := value.(lua.LString); isText {
		p.bytes += int64(len(text))
	}
	if isScalar(value) || value == lua.LNil {
		return item{scalar: value}
	}
	switch value := p.border.Substitute(value).(type) {
	case *lua.LTable:
		return p.node(value, at)
	case *lua.LFunction:
		if !value.IsG {
			return p.node(value, nil)
		}
	}
	return item{standIn: p.border.Export(value)}
}

func (p *packer) node(value any, at *path) item {
	from := source{value, at != nil}
	index, known := p.packed[from]
	if !known {
		if p.packed == nil {
			p.packed, p.scanned = map[source]int{}, map[scan]bool{}
		}
		index = len(p.nodes)
		p.packed[from], p.unfilled, p.nodes = index, append(p.unfilled, from), append(p.nodes, node{readOnly: at})
		p.bytes += nodeBytes
	}
	return item{node: index}
}

func (p *packer) fill(from source) {
	index := p.packed[from]
	n := p.nodes[index]
	switch value := from.value.(type) {
	case *lua.LTable:
		for key, field := range sandbox.Pairs(value) {
			at := n.readOnly
			if at != nil && !isScalar(field) {
				at = &path{parent: at, key: plainKey(key)}
			}
			n.items = append(n.items, p.item(key, at), p.item(field, at))
		}
		n.meta = p.item(value.Metatable, &path{root: "a metatable"})
	case *lua.LFunction:
		n.proto, n.meta = value.Proto, p.node(globals{value.Env}, &path{root: "_G"})
		for i, upvalue := range value.Upvalues {
			n.items = append(n.items, p.node(upvalue, &path{root: value.Proto.DbgUpvalues[i]}))
		}
		p.addGlobals(value.Env, value.Proto, n.meta.node)
	case *lua.Upvalue:
		n.isUpvalue, n.items = true, []item{p.item(value.Value(), n.readOnly)}
	case globals:
		p.nodes[index].meta.scalar = lua.LNil
		return
	}
	p.nodes[index] = n
}

// plainKey keeps a path from holding on to a value of the state that is packed.
func plainKey(key lua.LValue) lua.LValue {
	if isScalar(key) {
		return key
	}
	return lua.LString("?")
}

func (p *packer) isNew(env *lua.LTable, what any) bool {
	known := p.scanned[scan{env, what}]
	p.scanned[scan{env, what}] = true
	return !known
}

// addGlobals packs the globals that a function's code reads, or that of the functions within it.
func (p *packer) addGlobals(env *lua.LTable, proto *lua.FunctionProto, into int) {
	if !p.isNew(env, proto) {
		return
	}
	for i := 0; i < len(proto.Code); i++ {
		switch in := sandbox.Decode(proto.Code[i]); {
		case in.Op == lua.OP_SETLIST && in.C == 0:
			i++ // a number follows
		case in.Op == lua.OP_GETGLOBAL && p.isNew(env, proto.Constants[in.Wide()]):
			name := proto.Constants[in.Wide()]
			value := p.item(global(env, name.String()), &path{root: name.String()})
			p.nodes[into].items = append(p.nodes[into].items, item{scalar: name}, value)
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		p.addGlobals(env, inner, into)
	}
}

// global looks in env and then, as a plugin's code does, in the scenario's globals.
func global(env *lua.LTable, name string) lua.LValue {
	value := env.RawGetString(name)
	if meta, ok := env.Metatable.(*lua.LTable); ok && value == lua.LNil {
		if outer, ok := meta.RawGetString("__index").(*lua.LTable); ok {
			return outer.RawGetString(name)
		}
	}
	return value
}
