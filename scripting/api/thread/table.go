package thread

import (
	"errors"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

var tableEntry = entry{Name: "shared"}

func (s *state) fillTable(c bind.Call, o *threading.Object) {
	if fields, isGiven := c.Arg(0).Lua.(*lua.LTable); isGiven {
		for key, value := range sandbox.Pairs(fields) {
			o.Cell.Store(s.key(c.L, key), s.field(c.L, value))
		}
	}
}

func (s *state) key(L *lua.LState, v lua.LValue) threading.Value {
	key := s.field(L, v)
	switch key := key.(type) {
	case threading.Number:
		if !math.IsNaN(float64(key)) {
			return key + 0 // makes -0 the same as 0
		}
	case nil, vector, hit:
	default:
		return key
	}
	sandbox.Raise(L, errors.New(schema.Describe(v)+" cannot be a key of a shared table"))
	return nil
}

func (s *state) openTable(members map[string]bind.Func) func(ref) *lua.LUserData {
	members["__index"] = func(c bind.Call) {
		if c.L.Get(2) == lua.LNil {
			c.Return(lua.LNil)
			return
		}
		c.Return(s.Import(s.tableAt(c.L).read(s.key(c.L, c.L.Get(2)))))
	}
	members["__newindex"] = func(c bind.Call) { s.tableAt(c.L).write(s.key(c.L, c.L.Get(2)), s.field(c.L, c.L.Get(3))) }
	members["__len"] = func(c bind.Call) { c.Return(lua.LNumber(s.tableAt(c.L).length())) }
	meta := s.binder.Metatable(&tableEntry, members)
	return func(r ref) *lua.LUserData { return &lua.LUserData{Value: &r, Metatable: meta} }
}

// table is a shared table, as the running Go function uses it.
type table struct {
	*state
	L      *lua.LState
	object *threading.Object // nil if the function was given none
}

// tableAt returns the function's first argument.
func (s *state) tableAt(L *lua.LState) table { return table{s, L, objectOf(L.Get(1), threading.Table)} }

func (t table) read(key threading.Value) threading.Value {
	return t.do(t.L, threading.Op{Verb: threading.Read, Object: t.object, Key: key})
}

func (t table) write(key, value threading.Value) {
	t.do(t.L, threading.Op{Verb: threading.Write, Object: t.object, Key: key, Value: value})
}

func (t table) length() threading.Number {
	return t.do(t.L, threading.Op{Verb: threading.Length, Object: t.object}).(threading.Number)
}

func (t table) keys() []threading.Value {
	return t.do(t.L, threading.Op{Verb: threading.Keys, Object: t.object}).(*threading.List).Items
}

func (t table) push(values ...lua.LValue) int {
	for _, v := range values {
		t.L.Push(v)
	}
	return len(values)
}

// lists teaches Lua's functions about shared tables. They are made of reads and writes, and race as those do.
// Its iterators keep their place in Lua values, where explore can see it.
type lists struct{ nextPair, nextItem, nextListed, nextTwoListed lua.LValue }

func openLists(s *state) *lists {
	L := s.binder.Sandbox.L
	l := &lists{
		nextPair:      s.builtIns.add("the iterator of shared pairs", L.NewFunction(s.nextPair)),
		nextItem:      s.builtIns.add("the iterator of shared items", L.NewFunction(s.nextItem)),
		nextListed:    s.builtIns.add("the iterator of a list", L.NewFunction(nextListed)),
		nextTwoListed: s.builtIns.add("the iterator of a list of pairs", L.NewFunction(func(L *lua.LState) int { return nextListed(L) + nextListed(L) })),
	}
	extend := func(library *lua.LTable, name string, onShared func(t table, usual lua.LGFunction) int) {
		fn := library.RawGetString(name).(*lua.LFunction)
		usual := fn.GFunction
		fn.GFunction = func(L *lua.LState) int {
			if t := s.tableAt(L); t.object != nil {
				return s.inSteps(func() int { return onShared(t, usual) })
			}
			return usual(L)
		}
	}
	globals, library := L.G.Global, L.GetGlobal("table").(*lua.LTable)
	extend(globals, "ipairs", func(t table, _ lua.LGFunction) int { return t.push(l.nextItem, t.L.Get(1), lua.LNumber(0)) })
	extend(globals, "pairs", table.pairs)
	extend(globals, "next", table.next)
	extend(globals, "unpack", table.onCopy)
	extend(library, "concat", table.onCopy)
	extend(library, "insert", table.insert)
	extend(library, "remove", table.remove)
	return l
}

// cursor returns a list for nextListed to go through. Its field "at" is how far that has come.
func cursor(L *lua.LState, items []lua.LValue) *lua.LTable {
	list := L.CreateTable(len(items), 2)
	for _, item := range items {
		list.Append(item)
	}
	list.RawSetString("at", lua.LNumber(0))
	return list
}

func advance(list *lua.LTable) lua.LValue {
	at, _ := list.RawGetString("at").(lua.LNumber)
	list.RawSetString("at", at+1)
	return sandbox.RawGet(list, at+1)
}

func nextListed(L *lua.LState) int {
	L.Push(advance(L.CheckTable(1)))
	return 1
}

func (t table) pairs(lua.LGFunction) int {
	var keys []lua.LValue
	for _, key := range t.keys() {
		keys = append(keys, t.Import(key))
	}
	list := cursor(t.L, keys)
	list.RawSetString("of", t.L.Get(1))
	return t.push(t.lists.nextPair, list, lua.LNil)
}

func (s *state) nextPair(L *lua.LState) int {
	list := L.CheckTable(1)
	t := table{s, L, objectOf(list.RawGetString("of"), threading.Table)}
	for key := advance(list); key != lua.LNil && t.object != nil; key = advance(list) {
		if value := t.read(s.key(L, key)); value != nil {
			return t.push(key, s.Import(value))
		}
	}
	return t.push(lua.LNil)
}

func (s *state) nextItem(L *lua.LState) int {
	t, i := s.tableAt(L), L.CheckNumber(2)+1
	if t.object == nil {
		L.ArgError(1, "shared table expected")
	}
	if value := t.read(threading.Number(i)); value != nil {
		return t.push(i, s.Import(value))
	}
	return 0
}

func (t table) next(lua.LGFunction) int {
	keys := t.keys()
	if t.L.Get(2) != lua.LNil {
		at, found := slices.BinarySearchFunc(keys, t.key(t.L, t.L.Get(2)), threading.CompareKeys)
		if found {
			at++
		}
		keys = keys[at:]
	}
	for _, key := range keys {
		if value := t.read(key); value != nil {
			return t.push(t.Import(key), t.Import(value))
		}
	}
	return t.push(lua.LNil)
}

// onCopy reads the items, and gives them to a function that only reads a list.
func (t table) onCopy(usual lua.LGFunction) int {
	list := t.L.NewTable()
	for i, last := threading.Number(1), t.length(); i <= last; i++ {
		sandbox.RawSet(list, lua.LNumber(i), t.Import(t.read(i)))
	}
	t.L.Replace(1, list)
	return usual(t.L)
}

func (t table) position() threading.Number { return threading.Number(t.L.CheckInt(2)) }

func (t table) insert(lua.LGFunction) int {
	if args := t.L.GetTop(); args != 2 && args != 3 {
		sandbox.Raise(t.L, errors.New("wrong number of arguments to 'insert'"))
	}
	value, end := t.field(t.L, t.L.Get(-1)), t.length()+1
	at := end
	if t.L.GetTop() == 3 {
		at = t.position()
	}
	for i := end; i > at; i-- {
		sandbox.Poll(t.L)
		t.write(i, t.read(i-1))
	}
	t.write(at, value)
	return 0
}

func (t table) remove(lua.LGFunction) int {
	last := t.length()
	at := last
	if t.L.Get(2) != lua.LNil {
		at = t.position()
	}
	if at < 1 || at > last {
		return 0
	}
	removed := t.read(at)
	for i := at; i < last; i++ {
		sandbox.Poll(t.L)
		t.write(i, t.read(i+1))
	}
	t.write(last, nil)
	return t.push(t.Import(removed))
}
