package api

import (
	"fmt"
	"maps"
	"slices"

	"rubble/engine/world"
	"rubble/scripting/api/clone"
)

// Packed is what a reload takes over from a script, as plain data that can be stored.
type Packed struct {
	values        clone.Packed
	state         clone.Ref
	data, spawned map[world.ID]clone.Ref
	taken         []string
	takenInHook   bool
}

// WithoutFunctions returns a copy of the settings that belongs to no Lua state.
func (s Settings) WithoutFunctions() Settings {
	plain := maps.Clone(s)
	maps.DeleteFunc(plain, func(_ Path, value Value) bool { return value.Type == Function })
	return plain
}

// Check says what is wrong with settings that were read from a file.
func (s Settings) Check() error {
	for path, value := range s {
		if !slices.Contains(settingNames(), path.Name) {
			return fmt.Errorf("there is no setting %.40q", path.Name)
		}
		if value.Type != Number && value.Type != String {
			continue
		}
		if err := CheckSetting(path.Name, value); err != nil {
			return fmt.Errorf("%s %w", path.Name, err)
		}
	}
	return nil
}
