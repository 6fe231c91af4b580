package body

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/schema"
)

// ParseEdit reads the value of a body's field as a person types it, and returns what sets it.
func ParseEdit(field, text string, flat bool) (func(*world.Body), error) {
	key := schema.FindKey(spawnKeys, field)
	if key == nil || field == "data" {
		return nil, fmt.Errorf("a body's %.40q cannot be edited", field)
	}
	value, err := key.Parse(text, flat)
	if key.Type == schema.String {
		value, err = key.Check(lua.LString(strings.TrimSpace(text)))
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", field, err)
	}
	return func(b *world.Body) { setField(b, field, &value) }, nil
}
