package api

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// tunableCalls are the settings that have controls, in the order shown. The camera is moved by hand instead.
var tunableCalls = []string{"threads", "collisions", "response", "world", "look"}

// tunable is a setting that has a control.
type tunable struct {
	path Path
	key  *Key
}

// tunables lists the settings that can be tuned from outside a script.
var tunables []tunable

func listTunables() (all []tunable) {
	var walk func(parent Path, keys []Key)
	walk = func(parent Path, keys []Key) {
		for i := range keys {
			if key := &keys[i]; key.Keys != nil {
				walk(parent.child(key), key.Keys)
			} else if key.Type != Pair {
				all = append(all, tunable{parent.child(key), key})
			}
		}
	}
	for _, name := range tunableCalls {
		at := slices.IndexFunc(Reference, func(entry Entry) bool { return entry.Kind == Setting && entry.Name == name })
		walk(Path{Name: name}, Reference[at].Args[0].Keys)
	}
	return all
}

// TunableSettings returns the names of the settings that have controls, in the order shown.
func TunableSettings() []string {
	names := make([]string, len(tunables))
	for i, setting := range tunables {
		names[i] = setting.path.Name
	}
	return names
}

// IsTunableSetting reports whether a control's name is that of a setting, and so of no param.
func IsTunableSetting(name string) bool {
	return slices.ContainsFunc(tunables, func(setting tunable) bool { return setting.path.Name == name })
}

// Controls describes the params, and then the settings: those in force, those that the top level declared,
// and those that were changed from outside.
func (s *Script) Controls(inForce, declared, overrides Settings) []frame.Control {
	controls := make([]frame.Control, 0, len(s.params)+len(tunables))
	for i := range s.params {
		if !IsTunableSetting(s.params[i].Name) {
			controls = append(controls, s.params[i].control())
		}
	}
	rank := func(c frame.Control) int {
		return slices.IndexFunc(s.plugins, func(p *plugin) bool { return strings.HasPrefix(c.Name, p.label+".") })
	}
	slices.SortStableFunc(controls, func(a, b frame.Control) int { return rank(a) - rank(b) })
	for _, setting := range tunables {
		control := setting.control(inForce.effective(setting.path), declared.effective(setting.path))
		control.Tuned = declared.IsTunedBy(overrides, setting.path.Name)
		controls = append(controls, control)
	}
	return controls
}

// IsTunedBy reports whether the overrides give the named setting another value than these declarations do.
func (s Settings) IsTunedBy(overrides Settings, name string) bool {
	path := Path{Name: name}
	value, overridden := overrides[path]
	if key := settingKey(name); overridden {
		return cmp.Or(value, key.Default) != s.of(path)
	}
	return false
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
		if c.Kind = frame.NumberControl; p.Step > 0 && isWhole(p.Step) && isWhole(p.Default.Number) && isWhole(p.Min) {
			c.Kind = frame.IntegerControl
		}
		c.Min, c.Max, c.Bounded = sliderSpan(p.Min, p.Max, p.Default.Number, p.Step)
	}
	return c
}

func (t tunable) control(value, declared Value) frame.Control {
	key := t.key
	if lo, _ := key.Range(); lo == 0 && key.Type&Number != 0 { // none is the same as 0, which a slider can show
		value, declared = cmp.Or(value, NumberValue(0)), cmp.Or(declared, NumberValue(0))
	}
	c := frame.Control{Name: t.path.Name, Help: key.Help, Value: key.shown(value), Default: key.shown(declared), Number: math.NaN()}
	c.Group, c.Label, _ = strings.Cut(c.Name, ".")
	if value.Type == Number {
		c.Number = value.Number
	}
	switch {
	case key.Words != nil:
		if c.Kind, c.Choices = frame.ChoiceControl, key.Words; !key.Default.IsSet() {
			c.Choices = append([]string{noWord}, key.Words...)
		}
	case key.Type == Boolean:
		c.Kind = frame.BooleanControl
	case key.Type&Vector != 0:
		c.Kind = frame.TextControl
	default:
		if key.Type&Integer != 0 {
			c.Kind, c.Step = frame.IntegerControl, 1
		}
		lo, hi := key.Range()
		if c.Min, c.Max, c.Bounded = sliderSpan(lo, hi, declared.Number, c.Step); key.Usual != [2]float64{} {
			c.Min, c.Max, c.Bounded = key.Usual[0], key.Usual[1], false
			if declared.Type == Number {
				c.Min, c.Max = min(c.Min, declared.Number), max(c.Max, declared.Number)
			}
		}
	}
	return c
}

// sliderSpan stands in for the bounds that are missing with some on the scale of the default.
// It ignores the value, or a slider would move under the pointer.
func sliderSpan(least, most, byDefault, step float64) (lo, hi float64, bounded bool) {
	reach := max(3*math.Abs(byDefault), 10*step)
	if reach == 0 {
		reach = 1
	}
	lo, hi, bounded = least, most, least > -world.Largest && most < world.Largest
	switch {
	case least == world.Smallest: // it is positive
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
