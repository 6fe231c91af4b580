package tuning

import (
	"maps"
	"slices"

	"rubble/scripting/api"
)

// Values is how a scenario was tuned at one moment.
type Values struct {
	Overrides api.Settings
	Params    map[string]api.Param
}

// Values returns a copy of those in force.
func (t *Tuning) Values() Values { return Values{maps.Clone(t.Overrides), maps.Clone(t.Params)} }

// ChangedSince returns the params and settings that have been given other values, and a line for each, both sorted.
func (t *Tuning) ChangedSince(v Values) (names, lines []string) {
	add := func(name, value string) { names, lines = append(names, name), append(lines, name+value) }
	for name, p := range t.Params {
		if earlier, known := v.Params[name]; known && earlier.Value != p.Value {
			add(name, " = "+p.Value.String())
		}
	}
	for path, value := range t.Overrides {
		if earlier, known := v.Overrides[path]; !known || earlier != value {
			add(path.Name, " = "+api.TypeSetting(path.Name, value))
		}
	}
	for path := range v.Overrides {
		if _, holds := t.Overrides[path]; !holds {
			add(path.Name, " as in the script")
		}
	}
	slices.Sort(names)
	slices.Sort(lines)
	return names, lines
}

// With returns a copy for a run that is yet to load, in which a param has a value as if by --set. Given the script that
// has this tuning, it leaves out what --set gave to params that have gone since.
func (t *Tuning) With(name, text string, script *api.Script) *Tuning {
	other := New(t.File, map[string]string{}, t.flags)
	other.Restore(t.Values())
	maps.Copy(other.Set, t.Set)
	if script != nil {
		maps.DeleteFunc(other.Set, func(given, _ string) bool {
			_, err := script.Param(given)
			return err != nil
		})
	}
	other.Set[name] = text
	delete(other.Params, name)
	return other
}

// Restore goes back to earlier values.
func (t *Tuning) Restore(v Values) {
	t.Overrides, t.Params = maps.Clone(v.Overrides), maps.Clone(v.Params)
}

// Resume takes up the values of a checkpoint. At the start, those that the user has named on the command line win over
// them, and it returns the settings among those.
func (t *Tuning) Resume(v Values, atStart bool) (named api.Settings) {
	t.Restore(v)
	named = api.Settings{}
	if !atStart {
		return named
	}
	if t.File.Named {
		maps.Copy(named, t.File.settings)
		for _, tuned := range t.File.Values {
			delete(t.Params, tuned.Name)
		}
	}
	maps.Copy(named, t.flags)
	for name := range t.Set {
		delete(t.Params, name)
	}
	maps.Copy(t.Overrides, named)
	return named
}
