package thread

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/engine/threading"
	"rubble/engine/threading/live"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/clone"
	"rubble/scripting/api/schema"
)

var bodyEntry = &body.Entries[0]

// bodyField is a key of the runtime's Bodies.
type bodyField struct {
	id   world.ID
	name string
}

func (f bodyField) String() string { return fmt.Sprintf("(body %d).%s", f.id, f.name) }

// changedBy names the field that each method of a body writes.
var changedBy = map[string]string{"push": "vel", "remove": "alive"}

// touchBody takes the step of reading or writing a field of the body that is the running function's first argument.
// Only explore keeps the value; that of a read is what the world has, and is only shown.
func (s *state) touchBody(L *lua.LState, verb threading.Verb, field bodyField, value threading.Value) threading.Value {
	fields := s.group.Bodies
	if s.search != nil {
		fields = cmp.Or(L.Get(1).(*lua.LUserData).Value.(bodyRef).fields, s.search.bodyFields)
	}
	return s.do(L, threading.Op{Verb: verb, Object: fields, Key: field, Value: value})
}

// watchBodies makes the script's own uses of bodies steps, until it has seen every thread end.
func (g *Group) watchBodies() {
	w := &g.world
	w.watching = true
	if w.observed {
		return
	}
	w.observed = true
	w.handles.Observe(func(L *lua.LState, id world.ID, name string, writes bool) bool {
		if w.delegated || g.main.binder.ReadOnly != "" || name == "id" || name == "near" {
			return false
		}
		verb := threading.Read
		written, isMethod := changedBy[name]
		if isMethod {
			verb, name = threading.Write, written
		} else if writes {
			verb = threading.Write
		}
		w.watching = w.watching && !g.OwnerIsAlone()
		if w.watching {
			g.main.touchBody(L, verb, bodyField{id, name}, nil)
		}
		if verb == threading.Write {
			g.main.noteWrite(id)
		}
		return w.watching && !isMethod
	}, func(value lua.LValue) { g.main.tell(g.main.shown(value)) })
}

// word is a value that is only shown.
type word string

func (w word) String() string { return string(w) }

// shown returns what a log shows for the value of a body's field.
func (s *state) shown(v lua.LValue) threading.Value {
	value, isPlain := s.plain(v)
	if list, isList := v.(*lua.LTable); isList && list.Metatable == lua.LNil {
		x, isX := list.RawGetInt(1).(lua.LNumber)
		y, isY := list.RawGetInt(2).(lua.LNumber)
		if z, isZ := list.RawGetInt(3).(lua.LNumber); isX && isY && (isZ || s.flat) {
			return frame.BriefVector{X: float64(x), Y: float64(y), Z: float64(z)}
		}
	}
	if vec, isVector := value.(vector); isVector {
		return frame.BriefVector(vec)
	} else if !isPlain || value == nil {
		return word(schema.Describe(v))
	}
	return value
}

// tell gives a live thread's last step, on a body's field, its value in the log.
func (s *state) tell(value threading.Value) { s.scheduler.(*live.Thread).Tell(value) }

func (s *state) openBodies() {
	methods := map[string]lua.LValue{}
	for i := range bodyEntry.Methods {
		method := &bodyEntry.Methods[i]
		methods[method.Name] = s.builtIns.add(builtIn("body:"+method.Name), s.binder.Sandbox.L.NewFunction(func(L *lua.LState) int {
			return s.callBody(bind.Call{Binder: s.binder, L: L, Entry: method})
		}))
	}
	s.bodies = map[bodyRef]*lua.LUserData{}
	s.bodyMeta = s.binder.Metatable(bodyEntry, map[string]bind.Func{
		"__index": func(c bind.Call) {
			if method, ok := methods[c.FieldName()]; ok {
				c.Return(method)
			} else {
				s.readBody(c, c.L.Get(2))
			}
		},
		"__newindex": s.writeBody,
		"__tostring": func(c bind.Call) { c.Return(lua.LString(bodyOf(c).String())) },
	})
}

func bodyOf(c bind.Call) bodyRef { return bind.Self[bodyRef](c, "b") }

// readBody pushes a field.
func (s *state) readBody(c bind.Call, name lua.LValue) {
	field := bodyField{bodyOf(c).id, name.String()}
	switch {
	case field.name == "id":
		c.Return(lua.LNumber(field.id))
	case s.search != nil:
		s.exploreRead(c, field, name)
	default:
		s.touchBody(c.L, threading.Read, field, nil)
		found := s.fetch(c.L, name)
		s.tell(found.shown)
		s.push(c.L, found.value)
	}
}

// fetched is a copy of a body's field.
type fetched struct {
	value *clone.Parcel
	shown threading.Value
}

func (s *state) fetch(L *lua.LState, name lua.LValue) (found fetched) {
	found.value = s.fromWorld(L, "a body's "+name.String(), []lua.LValue{L.Get(1), name}, func(M *lua.LState) {
		M.Replace(1, M.GetTable(M.Get(1), M.Get(2)))
		M.SetTop(1)
		found.shown = s.group.main.shown(M.Get(1))
	})
	return found
}

func (s *state) writeBody(c bind.Call) {
	field := bodyField{bodyOf(c).id, c.FieldName()}
	if s.search != nil {
		s.touchBody(c.L, threading.Write, field, s.checkField(c))
		return
	}
	s.touchBody(c.L, threading.Write, field, nil)
	s.tell(s.shown(c.L.Get(3)))
	s.inWorld(c.L, "", arguments(c.L, 1), func(M *lua.LState) {
		M.SetTable(M.Get(1), M.Get(2), M.Get(3))
		s.noteWrite(field.id)
		M.SetTop(0)
	})
}

func (s *state) callBody(c bind.Call) int {
	field := bodyField{bodyOf(c).id, changedBy[c.Entry.Name]}
	if c.Entry.Name == "near" {
		return s.neighbors(c)
	}
	if s.search != nil {
		return s.inSteps(func() int { return s.exploreMethod(c, field) })
	}
	s.touchBody(c.L, threading.Write, field, nil)
	return s.inWorld(c.L, "", arguments(c.L, 1), func(M *lua.LState) {
		handle := M.Get(1)
		M.Insert(M.GetField(handle, c.Entry.Name), 1)
		M.Call(M.GetTop()-1, lua.MultRet)
		s.noteWrite(field.id)
		s.tell(s.group.main.shown(M.GetField(handle, field.name)))
	})
}

// neighbors implements the method near. Like bodies_near, it is one step that sees the world as it is.
func (s *state) neighbors(c bind.Call) int {
	if bodyOf(c).handle == nil {
		c.Fail("%s was spawned under explore, so it is not in the world", bodyOf(c))
	}
	args := arguments(c.L, 1)
	s.do(c.L, threading.Op{Verb: threading.Call, Value: builtIn("near")})
	c.L.Push(s.lists.nextTwoListed)
	return 1 + s.inWorld(c.L, "", args, func(M *lua.LState) {
		M.Insert(M.GetField(M.Get(1), "near"), 1)
		M.Call(len(args), 1)
		listAll(M, 2)
	})
}
