package api

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api/schema"
)

// tunables names the settings that have controls, in the order shown. The camera has none, as the mouse moves it.
var tunables = settingsIn("threads", "collisions", "response", "world", "look")

// TunableSettings returns the names of the settings that have controls, in the order shown.
func TunableSettings() []string { return slices.Clone(tunables) }

// IsTunableSetting reports whether a control's name is that of a setting, and not that of a param.
func IsTunableSetting(name string) bool { return slices.Contains(tunables, name) }

// controls describes the params, and then the settings: those in force, those that the top level declared,
// and those that were changed from outside.
func (ps *params) controls(inForce, declared, overrides Settings) []frame.Control {
	controls := make([]frame.Control, 0, len(ps.list)+len(tunables))
	for i := range ps.list {
		if !IsTunableSetting(ps.list[i].Name) {
			controls = append(controls, ps.list[i].control())
		}
	}
	rank := func(c frame.Control) int { // the scenario's params come first, and then those of each plugin
		return slices.IndexFunc(ps.tables[1:], func(t paramTable) bool { return strings.HasPrefix(c.Name, t.prefix) })
	}
	slices.SortStableFunc(controls, func(a, b frame.Control) int { return rank(a) - rank(b) })
	for _, name := range tunables {
		control := settingControl(name, inForce.effective(Path{Name: name}), declared.effective(Path{Name: name}))
		control.Tuned = declared.IsTunedBy(overrides, name)
		controls = append(controls, control)
	}
	return controls
}

// IsTunedBy reports whether the overrides give the named setting another value than these declarations do.
func (s Settings) IsTunedBy(overrides Settings, name string) bool {
	value, overridden := overrides[Path{Name: name}]
	return overridden && cmp.Or(value, settingKey(name).Default) != s.Get(name)
}

func (p *Param) control() frame.Control {
	c := frame.Control{
		Name: p.Name, Group: frame.ParamsGroup, Label: p.Name, Help: oneLine(p.Help), Kind: frame.TextControl,
		Value: p.Value.String(), Default: p.Default.String(), Number: p.Value.Number, Tuned: p.Value != p.Default, Step: p.Step,
	}
	if dot := strings.LastIndexByte(p.Name, '.'); dot >= 0 {
		c.Group, c.Label = p.Name[:dot], p.Name[dot+1:]
	}
	isWhole := func(n float64) bool { return n == math.Trunc(n) }
	switch {
	case p.Choices != nil:
		c.Kind = frame.ChoiceControl
		for _, choice := range p.Choices {
			c.Choices = append(c.Choices, choice.String())
		}
	case p.Default.Type == Boolean:
		c.Kind = frame.BooleanControl
	case p.Default.Type == Number:
		c.Kind = frame.NumberControl
		if p.Step > 0 && isWhole(p.Step) && isWhole(p.Default.Number) && isWhole(p.Min) {
			c.Kind = frame.IntegerControl
		}
		c.Min, c.Max, c.Bounded = sliderSpan(p.Min, p.Max, p.Default.Number, p.Step)
	}
	return c
}

func settingControl(name string, value, declared Value) frame.Control {
	key := settingKey(name)
	if lo, _ := key.Range(); lo == 0 && key.Type&Number != 0 && name != historySetting { // a slider shows no value as 0, which means the same
		value, declared = cmp.Or(value, NumberValue(0)), cmp.Or(declared, NumberValue(0))
	}
	c := frame.Control{Name: name, Help: key.Help, Value: key.Format(value), Default: key.Format(declared), Number: math.NaN()}
	c.Group, c.Label, _ = strings.Cut(c.Name, ".")
	if value.Type == Number {
		c.Number = value.Number
	}
	switch {
	case key.Words != nil:
		c.Kind, c.Choices = frame.ChoiceControl, key.Words
		if !key.Default.IsSet() {
			c.Choices = append([]string{schema.NoWord}, key.Words...)
		}
	case key.Type == Boolean:
		c.Kind = frame.BooleanControl
	case key.Type&(Vector|Color) != 0:
		c.Kind = frame.TextControl
	default:
		if key.Type&Integer != 0 {
			c.Kind, c.Step = frame.IntegerControl, 1
		}
		lo, hi := key.Range()
		c.Min, c.Max, c.Bounded = sliderSpan(lo, hi, declared.Number, c.Step)
		if key.Usual != [2]float64{} {
			c.Min, c.Max, c.Bounded = key.Usual[0], key.Usual[1], false
			if declared.Type == Number {
				c.Min, c.Max = min(c.Min, declared.Number), max(c.Max, declared.Number)
			}
		}
	}
	return c
}

// sliderSpan returns a slider's range. A missing bound is replaced with one on the scale of the default.
// The present value plays no part, because the range must not change during a drag.
func sliderSpan(least, most, byDefault, step float64) (lo, hi float64, bounded bool) {
	reach := max(3*math.Abs(byDefault), 10*step)
	if reach == 0 {
		reach = 1
	}
	lo, hi, bounded = least, most, least > -world.Largest && most < world.Largest
	switch {
	case least == world.Smallest: // the value must be above zero
		lo, bounded = max(byDefault/10, least), false
	case least > -world.Largest:
	case byDefault > 0:
		lo = 0
	default:
		lo = max(byDefault-reach, -world.Largest)
	}
	if most >= world.Largest {
		hi = min(byDefault+reach, world.Largest)
	}
	return lo, hi, bounded
}
