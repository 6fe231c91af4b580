package api

import (
	"fmt"
	"maps"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api/schema"
)

// Path names one setting.
type Path struct {
	Name    string             // such as "world.size" or "threads.collisions.skip"
	Between world.MaterialPair // for a response between two materials
	Paired  bool               // whether Between is set
}

// Settings holds the settings that are not at their default. As a change, a zero Value clears one.
type Settings map[Path]Value

// Get returns the named setting or its default.
func (s Settings) Get(name string) Value { return s.of(Path{Name: name}) }

func (s Settings) Put(name string, value Value) { s[Path{Name: name}] = value }

// With returns a copy of the settings after the changes.
func (s Settings) With(changes Settings) Settings {
	changed := make(Settings, len(s)+len(changes))
	maps.Copy(changed, s)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_ Path, value Value) bool { return !value.IsSet() })
	return changed
}

func (s Settings) Seed() int64 { return int64(s.Get("world.seed").Number) }

// of returns a setting or its default. One for a pair of materials falls back on the one for all.
func (s Settings) of(path Path) Value {
	if value, ok := s[path]; ok {
		return value
	}
	if path.Paired {
		return s.Get(path.Name)
	}
	return settingKey(path.Name).Default
}

// effective is like of, but works out the values that depend on other settings or on the machine.
func (s Settings) effective(path Path) Value {
	switch value := s.of(path); {
	case path.Name == "threads.workers":
		return NumberValue(float64(s.threads().TeamSize()))
	case path.Name == "world.pace":
		return NumberValue(s.pace())
	case path.Name == "look.box" && !value.IsSet():
		return schema.BooleanValue(s.Get("world.boundary").Text != string(world.Open))
	case path.Name == "camera.orthographic" && !value.IsSet():
		return schema.BooleanValue(s.IsFlat())
	case (path.Name == "look.sky" || path.Name == "look.flashes" || path.Name == "look.panels") && !value.IsSet():
		return schema.BooleanValue(true)
	case path.Name == "look.trails" && value.Bool:
		return NumberValue(frame.DefaultTrails)
	default:
		return value
	}
}

// CheckSetting says whether the named setting can take a number or a string.
func CheckSetting(name string, value Value) error {
	_, err := settingKey(name).Check(value.Scalar())
	return err
}

// ParseSetting reads the value of a tunable setting as a person types it. The zero Value clears the setting.
func ParseSetting(name, text string, flat bool) (Value, error) {
	value, err := settingKey(name).Parse(text, flat)
	if err != nil {
		err = fmt.Errorf("%s %w", name, err)
	}
	return value, err
}

// TypeSetting writes a value of a tunable setting so that ParseSetting returns the same bits.
func TypeSetting(name string, value Value) string { return settingKey(name).Exact(value) }

// settingKey returns the declaration of a setting, or of a table of settings. The name must be a declared one.
func settingKey(name string) (key *Key) {
	for part := range strings.SplitSeq(name, ".") {
		if key == nil {
			key = &declared(part).Args[0]
		} else {
			key = schema.FindKey(key.Keys, part)
		}
	}
	return key
}

// settingsIn returns the names of all settings within the named tables. A setting's name stands for itself.
func settingsIn(tables ...string) (names []string) {
	for _, name := range tables {
		key := settingKey(name)
		if key.Keys == nil && key.Type != Pair {
			names = append(names, name)
		}
		for _, inner := range key.Keys {
			names = append(names, settingsIn(name+"."+inner.Name)...)
		}
	}
	return names
}

func setting(name, help string, keys ...Key) Entry {
	return Entry{
		Name: name, Kind: Setting, Help: help,
		Args:    []Key{{Name: "settings", Type: Table, Keys: keys, Help: "The keys to change; false clears one."}},
		Results: []Key{{Name: "settings", Type: Table, Keys: keys, Help: "With no argument, the settings in force."}},
	}
}

func (p Path) child(key *Key) Path {
	p.Name += "." + key.Name
	return p
}
