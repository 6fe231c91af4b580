package thread

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
)

// Under explore the world stays as it was, so what threads do to bodies is kept in shared tables.

// cleared is what explore keeps for a field that was set to nil. One that it has no value for is as in the world.
type cleared struct{}

func (cleared) String() string { return "nil" }

// exploreRead pushes what the program has written to a field, or else what the world had when the search first asked.
// So an order can be played again after the bodies have moved on.
func (s *state) exploreRead(c bind.Call, field bodyField, name lua.LValue) {
	found, isKnown := s.search.found[field]
	if !isKnown && bodyOf(c).handle != nil {
		found = s.fetch(c.L, name)
		found.shown = word(found.shown.String()) // a NaN would not equal itself
		s.search.found[field] = found
	}
	if written := s.touchBody(c.L, threading.Read, field, found.shown); written != nil {
		c.Return(s.Import(written))
	} else if bodyOf(c).handle == nil {
		c.Raise("%s", schema.UnknownName("a body", "field", name, schema.KeyNames(bodyEntry.Fields)))
	} else {
		s.push(c.L, found.value)
	}
}

// checkField returns what explore keeps for an assignment to a body's field.
func (s *state) checkField(c bind.Call) threading.Value {
	key, given := schema.FindKey(bodyEntry.Fields, c.FieldName()), c.L.Get(3)
	if key == nil && s.group.world.handles.AttributeIndex(c.FieldName()) >= 0 {
		key = &schema.Key{Name: c.FieldName(), Type: schema.Number, Default: schema.NumberValue(0)}
	}
	switch {
	case key == nil:
		c.Raise("%s", schema.UnknownName("a body", "field", c.L.Get(2), schema.KeyNames(bodyEntry.Fields)))
	case key.ReadOnly:
		c.Fail("%s can only be read", key.Name)
	case given == lua.LNil && !key.Default.IsSet(), given == lua.LFalse && !key.Default.IsSet() && key.Type != schema.Any:
		return cleared{}
	}
	value, err := c.Convert(key, given)
	if err != nil {
		c.Fail("%s %v", key.Name, err)
	}
	return s.kept(c.L, value)
}

func (s *state) kept(L *lua.LState, value schema.Value) threading.Value {
	switch value.Type {
	case 0:
		return cleared{}
	case schema.Vector:
		return vector(value.Vector)
	case schema.Color:
		return paint{value.Color}
	case schema.Any:
		return s.message(L, value.Lua)
	}
	return s.message(L, value.Scalar())
}

func (s *state) exploreMethod(c bind.Call, field bodyField) int {
	if c.Entry.Name == "remove" {
		s.touchBody(c.L, threading.Write, field, threading.Bool(false))
		return 0
	}
	impulse := c.MethodArg().Vector
	for _, name := range [...]lua.LString{"fixed", "mass"} {
		s.readBody(c, name)
	}
	if c.L.Get(-2) == lua.LTrue {
		return 0
	}
	change := impulse.Scale(1 / float64(c.L.Get(-1).(lua.LNumber)))
	s.readBody(c, lua.LString(field.name))
	vel, _ := schema.ToVector(c.L.Get(-1))
	s.touchBody(c.L, threading.Write, field, vector(vel.Add(change)))
	return 0
}

func (s *state) exploreSpawn(c bind.Call) {
	handles := s.group.world.handles
	args, attributes := handles.Arguments(c)
	count := s.do(c.L, threading.Op{Verb: threading.Add, Object: s.search.spawns, Value: threading.Number(1)})
	id := s.search.nextID - 1 + world.ID(count.(threading.Number))
	fields := &threading.Object{Kind: threading.Table}
	for _, key := range c.Entry.Args[0].Keys {
		fields.Cell.Store(bodyField{id, key.Name}, s.kept(c.L, args.Get(key.Name)))
	}
	for _, attribute := range handles.Attributes() {
		fields.Cell.Store(bodyField{id, attribute.Name}, threading.Number(attributes.Of(attribute)))
	}
	fields.Cell.Store(bodyField{id, "alive"}, threading.Bool(true))
	fields.Cell.Store(bodyField{id, "unwrapped"}, vector(args.Get("pos").Vector))
	fields, err := s.scheduler.Make(fields)
	s.must(c.L, err)
	c.Return(s.Import(bodyRef{id: id, fields: fields}))
}
