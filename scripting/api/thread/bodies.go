package thread

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
)

var bodyEntry = &body.Entries[0]

// bodyField is a key of sharedWorld.fields.
type bodyField struct {
	id   world.ID
	name string
}

func (f bodyField) String() string { return fmt.Sprintf("(body %d).%s", f.id, f.name) }

// changedBy names the field that each method of a body writes.
var changedBy = map[string]string{"push": "vel", "remove": "alive"}

// touchBody takes the step of reading or writing a field of the body that is the running function's first argument.
// Only explore keeps the value.
func (s *state) touchBody(L *lua.LState, verb threading.Verb, field bodyField, value threading.Value) threading.Value {
	fields := s.group.world.fields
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
	w.handles.Observe(func(L *lua.LState, id world.ID, name string, writes bool) {
		if !w.watching || w.delegated || g.main.binder.ReadOnly != "" || name == "id" {
			return
		}
		verb := threading.Read
		if written, isMethod := changedBy[name]; isMethod {
			verb, name = threading.Write, written
		} else if writes {
			verb = threading.Write
		}
		if w.watching = !g.OwnerIsAlone(); w.watching {
			g.main.touchBody(L, verb, bodyField{id, name}, nil)
		}
	})
}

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

func bodyOf(c bind.Call) bodyRef {
	if userdata, ok := c.L.Get(1).(*lua.LUserData); ok {
		if b, ok := userdata.Value.(bodyRef); ok {
			return b
		}
	}
	c.Fail("call it with a colon, as in b:%s()", c.Entry.Name)
	return bodyRef{}
}

// readBody pushes a field.
func (s *state) readBody(c bind.Call, name lua.LValue) {
	field := bodyField{bodyOf(c).id, name.String()}
	if field.name == "id" {
		c.Return(lua.LNumber(field.id))
	} else if written := s.touchBody(c.L, threading.Read, field, nil); written != nil {
		c.Return(s.Import(written))
	} else if bodyOf(c).handle == nil {
		c.Raise("%s", schema.UnknownName("a body", "field", name, schema.KeyNames(bodyEntry.Fields)))
	} else {
		s.inWorld(c.L, "a body's "+field.name, []lua.LValue{c.L.Get(1), name}, func(M *lua.LState) {
			M.Replace(1, M.GetTable(M.Get(1), M.Get(2)))
			M.SetTop(1)
		})
	}
}

func (s *state) writeBody(c bind.Call) {
	field := bodyField{bodyOf(c).id, c.FieldName()}
	if s.search != nil {
		s.touchBody(c.L, threading.Write, field, s.checkField(c))
		return
	}
	s.touchBody(c.L, threading.Write, field, nil)
	s.inWorld(c.L, "", arguments(c.L, 1), func(M *lua.LState) {
		M.SetTable(M.Get(1), M.Get(2), M.Get(3))
		M.SetTop(0)
	})
}

func (s *state) callBody(c bind.Call) int {
	field := bodyField{bodyOf(c).id, changedBy[c.Entry.Name]}
	if s.search != nil {
		return s.inSteps(func() int { return s.exploreMethod(c, field) })
	}
	s.touchBody(c.L, threading.Write, field, nil)
	return s.inWorld(c.L, "", arguments(c.L, 1), func(M *lua.LState) {
		M.Insert(M.GetField(M.Get(1), c.Entry.Name), 1)
		M.Call(M.GetTop()-1, lua.MultRet)
	})
}
