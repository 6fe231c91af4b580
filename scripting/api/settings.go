package api

import (
	"maps"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// Path names one setting.
type Path struct {
	Name    string             // such as "world.size" or "threads.collisions.skip"
	Between world.MaterialPair // for a response between two materials
	Paired  bool               // Between counts
}

// Settings holds the settings that are not at their default. As a change, a zero Value clears one.
type Settings map[Path]Value

// Get returns the named setting or its default.
func (s Settings) Get(name string) Value {
	if value, ok := s[Path{Name: name}]; ok {
		return value
	}
	return settingKey(name).Default
}

// Put sets the named setting.
func (s Settings) Put(name string, value Value) { s[Path{Name: name}] = value }

// With returns a copy of the settings after the changes.
func (s Settings) With(changes Settings) Settings {
	changed := make(Settings, len(s)+len(changes))
	maps.Copy(changed, s)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_ Path, value Value) bool { return !value.IsSet() })
	return changed
}

// Seed returns the world's seed.
func (s Settings) Seed() int64 { return int64(s.Get("world.seed").Number) }

// of returns a setting, which for a pair of materials falls back on the one for all.
func (s Settings) of(path Path) Value {
	if value, ok := s[path]; ok {
		return value
	}
	return s.Get(path.Name)
}

// effective is of, with the values that depend on something else worked out.
func (s Settings) effective(path Path) Value {
	switch value := s.of(path); {
	case path.Name == "threads.workers":
		return NumberValue(float64(s.threads().TeamSize()))
	case path.Name == "look.box" && !value.IsSet():
		return booleanValue(s.Get("world.boundary").Text != string(world.Open))
	case path.Name == "look.trails" && value.Bool:
		return NumberValue(frame.DefaultTrails)
	default:
		return value
	}
}

// CheckSetting says whether the named setting can take a number or a string.
func CheckSetting(name string, value Value) error {
	_, err := settingKey(name).check(scalarToLua(value))
	return err
}

func settingKey(name string) *Key {
	first, rest, _ := strings.Cut(name, ".")
	for i := range Reference {
		if entry := &Reference[i]; entry.Kind == Setting && entry.Name == first {
			key := &entry.Args[0]
			for part := range strings.SplitSeq(rest, ".") {
				key = findKey(key.Keys, part)
			}
			return key
		}
	}
	panic("api: no setting " + name)
}

func setting(name, help string, keys ...Key) Entry {
	return Entry{
		Name: name, Kind: Setting, Help: help, run: configure,
		Args:    []Key{{Name: "settings", Type: Table, Keys: keys, Help: "The keys to change; false clears one."}},
		Results: []Key{{Name: "settings", Type: Table, Keys: keys, Help: "With no argument, the settings in force."}},
	}
}

func configure(c call) int {
	keys, root := c.entry.Args[0].Keys, Path{Name: c.entry.Name}
	if c.L.GetTop() == 0 {
		return c.result(c.readBack(c.stage.Settings(), root, keys))
	}
	c.mayChange()
	t, isTable := c.L.Get(1).(*lua.LTable)
	if !isTable {
		c.fail("its argument is %s; it must be a table, as in %s { %s = ... }", describe(c.L.Get(1)), c.entry.Name, keys[0].Name)
	}
	if key := findKey(keys, "between"); key != nil && lua.LVAsBool(t.RawGetString(key.Name)) {
		pair := c.value(key, t.RawGetString(key.Name))
		c.must(c.stage.NameMaterial(pair.Text))
		c.must(c.stage.NameMaterial(pair.Second))
		root.Between, root.Paired = world.MaterialPair{pair.Text, pair.Second}, true
	}
	changes := Settings{}
	c.collect(changes, root, keys, t)
	var err error
	c.box.Engine(func() { err = c.stage.Configure(changes) })
	c.must(err)
	return 0
}

func (p Path) child(key *Key) Path {
	p.Name += "." + key.Name
	return p
}

func (c call) collect(changes Settings, parent Path, keys []Key, t *lua.LTable) {
	for name, given := range entries(t) {
		key := c.keyOf(keys, parent.Name, name)
		path := parent.child(key)
		switch {
		case key.Type == Pair:
			continue
		case path.Paired && key.Name == "wall_restitution":
			c.fail("wall_restitution holds for all materials, so it cannot stand beside between")
		case given == lua.LFalse && !key.takesFalse():
			clearSetting(changes, path, key)
			continue
		}
		value, err := key.check(given)
		if err != nil {
			c.fail("%s %v", strings.TrimPrefix(path.Name, c.entry.Name+"."), err)
		}
		switch value.Type {
		case Table:
			c.collect(changes, path, key.Keys, value.lua.(*lua.LTable))
		case Body:
			changes[path] = BodyValue(value.Body) // without the handle, so that it compares equal after a reload
		case Function:
			value.site = c.site()
			changes[path] = value
		default:
			changes[path] = value
		}
	}
}

func clearSetting(changes Settings, path Path, key *Key) {
	if key.Keys == nil {
		changes[path] = Value{}
	}
	for i := range key.Keys {
		clearSetting(changes, path.child(&key.Keys[i]), &key.Keys[i])
	}
}

func (s *Script) readBack(settings Settings, parent Path, keys []Key) *lua.LTable {
	t := s.box.L.CreateTable(0, len(keys))
	for i := range keys {
		key := &keys[i]
		switch path := parent.child(key); {
		case key.Type == Pair:
		case key.Keys != nil:
			t.RawSetString(key.Name, s.readBack(settings, path, key.Keys))
		default:
			t.RawSetString(key.Name, s.toLua(settings.effective(path)))
		}
	}
	return t
}
