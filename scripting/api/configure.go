package api

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
	"rubble/scripting/sandbox"
)

// settingCalls implements every entry of the kind Setting.
type settingCalls struct {
	stage   Stage
	vectors *vec3.Class
	bodies  *body.Handles
	colorBy *colorBy
}

func (s settingCalls) configure(c call) {
	keys, root := c.Entry.Args[0].Keys, Path{Name: c.Entry.Name}
	if c.L.GetTop() == 0 {
		c.Return(s.readBack(c.L, s.stage.Settings(), root, keys))
		return
	}
	c.MayChange()
	t, isTable := c.L.Get(1).(*lua.LTable)
	if !isTable {
		c.Fail("its argument is %s; it must be a table, as in %s { %s = ... }", schema.Describe(c.L.Get(1)), c.Entry.Name, keys[0].Name)
	}
	if key := schema.FindKey(keys, "between"); key != nil && lua.LVAsBool(t.RawGetString(key.Name)) {
		pair := c.Check(key, t.RawGetString(key.Name))
		c.Must(s.stage.NameMaterial(pair.Text))
		c.Must(s.stage.NameMaterial(pair.Second))
		root.Between, root.Paired = world.MaterialPair{pair.Text, pair.Second}, true
	}
	changes := Settings{}
	collect(c, changes, root, keys, t)
	s.colorBy.note(c, changes)
	c.InEngine(func() error { return s.stage.Configure(changes) })
}

// collect checks a table of settings, and adds them to changes.
func collect(c call, changes Settings, parent Path, keys []Key, t *lua.LTable) {
	for name, given := range sandbox.Pairs(t) {
		key := c.KeyOf(keys, parent.Name, name)
		path := parent.child(key)
		switch {
		case key.Type == Pair:
			continue
		case path.Paired && key.Name == "wall_restitution":
			c.Fail("wall_restitution holds for all materials, so it cannot stand beside between")
		case given == lua.LFalse && !key.TakesFalse():
			for _, path.Name = range settingsIn(path.Name) {
				changes[path] = Value{}
			}
			continue
		}
		value, err := key.CheckFlat(given, func() bool { return t.RawGetString("flat") == lua.LTrue || c.IsFlat() })
		if err != nil {
			c.Fail("%s %v", strings.TrimPrefix(path.Name, c.Entry.Name+"."), err)
		}
		switch value.Type {
		case Table:
			collect(c, changes, path, key.Keys, value.Lua.(*lua.LTable))
		case Body:
			changes[path] = BodyValue(value.Body) // without the handle, so that it compares equal after a reload
		case Function:
			value.Site = c.Site()
			changes[path] = value
		default:
			changes[path] = value
		}
	}
}

func (s settingCalls) readBack(L *lua.LState, settings Settings, parent Path, keys []Key) *lua.LTable {
	t := L.CreateTable(0, len(keys))
	for i := range keys {
		key := &keys[i]
		switch path := parent.child(key); {
		case key.Type == Pair:
		case key.Keys != nil:
			t.RawSetString(key.Name, s.readBack(L, settings, path, key.Keys))
		default:
			t.RawSetString(key.Name, s.toLua(L, settings.effective(path)))
		}
	}
	return t
}

// toLua returns a setting's value in this script's state. False stands for no value.
func (s settingCalls) toLua(L *lua.LState, v Value) lua.LValue {
	switch v.Type {
	case Vector:
		return s.vectors.New(v.Vector)
	case Color:
		return body.ColorToLua(L, v.Color)
	case Body:
		if handle := cmp.Or(s.bodies.Living(v.Body), s.bodies.Spawned(v.Body)); handle != nil {
			return handle
		}
	case Function:
		return v.Lua
	}
	return v.Scalar()
}
