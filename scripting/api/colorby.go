package api

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
)

const colorBySetting = "look.color_by"

// colorBy checks the one setting whose words depend on the script: it also takes the name of an attribute.
type colorBy struct {
	binder   *bind.Binder
	params   *params
	bodies   *body.Handles
	declared Site // the line of the top level that set it last, as attributes may be declared further down
}

func (c *colorBy) words() []string {
	words := slices.Clone(colorByWords)
	for _, attribute := range c.bodies.Attributes() {
		if !slices.Contains(words, attribute.Name) {
			words = append(words, attribute.Name)
		}
	}
	return words
}

func (c *colorBy) check(value Value) error {
	key := Key{Type: String, Words: c.words()}
	if _, err := key.Check(lua.LString(value.Text)); err != nil && value.IsSet() {
		return fmt.Errorf("color_by %w", err)
	}
	return nil
}

// note takes in the changes that a call of the script makes.
func (c *colorBy) note(call call, changes Settings) {
	if value, isChanged := changes[Path{Name: colorBySetting}]; isChanged && call.TopLevel {
		c.declared = call.Site()
	} else if isChanged {
		call.Must(c.check(value))
	}
}

// CheckDeclared says what is wrong with the settings that the top level has declared, now that it has ended.
func (c *colorBy) CheckDeclared(declared Settings) error {
	if err := c.check(declared[Path{Name: colorBySetting}]); err != nil {
		return c.binder.ErrorAt(c.declared, "look: %v", err)
	}
	return nil
}

// ParseSetting is the package's ParseSetting, but also refuses a color_by that this script has no attribute for.
func (c *colorBy) ParseSetting(name, text string) (Value, error) {
	value, err := ParseSetting(name, text, c.binder.IsFlat())
	if err != nil || name != colorBySetting {
		return value, err
	}
	if err := c.check(value); err != nil {
		return value, fmt.Errorf("look.%w", err)
	}
	return value, nil
}

// Controls describes the params and the settings, as params.controls says.
func (c *colorBy) Controls(inForce, declared, overrides Settings) []frame.Control {
	controls := c.params.controls(inForce, declared, overrides)
	for i := range controls {
		if controls[i].Name == colorBySetting {
			controls[i].Choices = c.words()
		}
	}
	return controls
}
