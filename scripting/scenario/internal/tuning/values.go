package tuning

import (
	"maps"

	"rubble/scripting/api"
)

// Values is how a scenario was tuned at one moment.
type Values struct {
	Overrides api.Settings
	Params    map[string]api.Param
}

// Values returns a copy of those in force.
func (t *Tuning) Values() Values { return Values{maps.Clone(t.Overrides), maps.Clone(t.Params)} }

// Restore goes back to earlier values.
func (t *Tuning) Restore(v Values) {
	t.Overrides, t.Params = maps.Clone(v.Overrides), maps.Clone(v.Params)
}

// Resume takes up the values of a checkpoint. At the start, those that the user has named on the command line win over
// them, and it returns the settings among those.
func (t *Tuning) Resume(v Values, atStart bool) (named api.Settings) {
	t.Restore(v)
	if named = (api.Settings{}); !atStart {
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
