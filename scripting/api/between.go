package api

import (
	"slices"
	"sync"

	"rubble/engine/world"
)

// This file reads and changes settings in a time that does not grow with the number of pairs of materials.

var settingNames = sync.OnceValue(func() (names []string) {
	for _, entry := range Reference {
		if entry.Kind == Setting {
			names = append(names, settingsIn(entry.Name)...)
		}
	}
	return names
})

// Unpaired returns a copy of the settings that hold for all materials.
func (s Settings) Unpaired() Settings {
	unpaired := Settings{}
	for _, name := range settingNames() {
		if value, ok := s[Path{Name: name}]; ok {
			unpaired.Put(name, value)
		}
	}
	return unpaired
}

// Apply makes changes in place.
func (s Settings) Apply(changes Settings) {
	for path, value := range changes {
		if value.IsSet() {
			s[path] = value
		} else {
			delete(s, path)
		}
	}
}

// OnePair returns the pair of materials that all of the changes are for, if there is one.
func (s Settings) OnePair() (pair world.MaterialPair, ok bool) {
	for path := range s {
		if !path.Paired || ok && path.Between != pair {
			return pair, false
		}
		pair, ok = path.Between, true
	}
	return pair, ok
}

func (f *functions) setResponse(pair world.MaterialPair, inForce, changes Settings) error {
	own := inForce.Unpaired()
	for _, name := range settingsIn("response") {
		path := Path{Name: name, Between: pair, Paired: true}
		if value, ok := inForce[path]; ok {
			own[path] = value
		}
	}
	engine, err := f.engineAfter(own, changes)
	if err != nil {
		return err
	}
	if response, ok := engine.Responses.Between[pair]; ok {
		return f.sim.Internals().SetResponse(pair, &response)
	}
	return f.sim.Internals().SetResponse(pair, nil)
}

// engineAfter is engine for a change to a part of the settings. It reuses the installed curves unless a function comes
// or goes, so that the next step need not configure the simulation again.
func (f *functions) engineAfter(part, changes Settings) (world.Settings, error) {
	changed := part.With(changes)
	isNew := func(fn Value) bool { return f.given[fn] == nil }
	goes := func(fn Value) bool { return !slices.Contains(changed.functions(), fn) }
	if !f.reconfigured && !slices.ContainsFunc(changed.functions(), isNew) && !slices.ContainsFunc(part.functions(), goes) {
		return changed.engine(func(fn Value) *world.Curve { return f.given[fn] })
	}
	others := f.curves
	engine, err := f.engine(changed)
	f.curves = append(others, f.curves...) // the next step lists them anew
	return engine, err
}
