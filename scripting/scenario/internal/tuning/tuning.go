// Package tuning holds the values that replace a script's own: from flags, a params file and the window's controls.
package tuning

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"rubble/scripting/api"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/machine"
)

// UsageError is a fault of the command line, not of the script.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// IsUsage reports whether an error is a *UsageError.
func IsUsage(err error) bool {
	_, is := errors.AsType[*UsageError](err)
	return is
}

// Tuning is how one scenario has been tuned. It outlasts reloads and restarts.
type Tuning struct {
	Set       map[string]string // params of --set, as typed
	File      File
	Overrides api.Settings         // settings from outside the script, until a save changes what they replaced
	Params    map[string]api.Param // also those of earlier loads, so that a slip in the editor loses no value

	flags     api.Settings
	untouched map[string]string // for each control that the user has changed since the last save, how it stood before
}

// New returns the tuning at the start. The flags win over the file.
func New(file File, set map[string]string, flags api.Settings) *Tuning {
	t := &Tuning{Set: set, File: file, Overrides: api.Settings{}, Params: map[string]api.Param{}}
	t.flags, t.untouched = flags, map[string]string{}
	maps.Copy(t.Overrides, file.settings)
	maps.Copy(t.Overrides, flags)
	return t
}

// ValueOf returns the value for a param that a top level declares. Its error is that of a wrong --set.
func (t *Tuning) ValueOf(p api.Param) (api.Value, error) {
	if earlier, ok := t.Params[p.Name]; ok {
		return p.Carry(earlier), nil
	}
	if text, isSet := t.Set[p.Name]; isSet {
		return p.Parse(text)
	}
	return t.File.valueOf(p), nil
}

// Check refuses a --set or a --params that a scenario's first load cannot take. Its error is a *UsageError.
func (t *Tuning) Check(script *api.Script) error {
	for _, name := range slices.Sorted(maps.Keys(t.Set)) {
		if _, err := script.Param(name); err != nil {
			return &UsageError{"--set: " + err.Error()}
		}
	}
	if err := t.File.parseSettings(script.IsFlat()); err != nil {
		return err
	}
	if reasons := t.Rejected(script); t.File.Strict && len(reasons) > 0 {
		return &UsageError{reasons[0]}
	}
	return nil
}

// Rejected says, for each value of the file that the script cannot take, why.
func (t *Tuning) Rejected(script *api.Script) (reasons []string) {
	for _, tuned := range t.File.Values {
		if _, isSet := t.Set[tuned.Name]; isSet {
			continue
		}
		p, err := script.Param(tuned.Name)
		if api.IsTunableSetting(tuned.Name) {
			_, err = script.ParseSetting(tuned.Name, tuned.Value)
		} else if err == nil {
			_, err = p.Parse(tuned.Value)
		} else if near := sandbox.Suggest(tuned.Name, api.TunableSettings()); near != "" {
			err = fmt.Errorf("there is no param or setting %q; did you mean %q?", tuned.Name, near)
		}
		if err != nil {
			reasons = append(reasons, fmt.Sprintf("%s:%d: %v", t.File.Path, tuned.Line, err))
		}
	}
	return reasons
}

// Save writes the tuned values to the params file, and returns their number.
// It reads the file again first, to keep what a person has written there since the start.
func (t *Tuning) Save(script *api.Script, declared api.Settings, write func(path, text string) error) (int, error) {
	old, err := t.File.parse(machine.Live{}) // it does not affect the run, so it is not recorded
	if err != nil {
		return 0, err
	}
	values := t.values(script, declared)
	err = write(t.File.Path, old.Rewrite(values, func(name string) bool {
		_, err := script.Param(name)
		return err == nil || api.IsTunableSetting(name)
	}))
	if err == nil {
		clear(t.untouched)
	}
	return len(values), err
}
