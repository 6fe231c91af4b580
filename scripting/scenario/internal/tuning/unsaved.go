package tuning

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rubble/scripting/api"
	"rubble/scripting/files"
)

// rescueSuffix stands between the name of the params file and a number.
const rescueSuffix = ".unsaved-"

// values returns what a save would write.
func (t *Tuning) values(script *api.Script, declared api.Settings) (values []files.Tuned) {
	for _, p := range script.Params() {
		if p.Value != p.Default && !api.IsTunableSetting(p.Name) {
			values = append(values, files.Tuned{Name: p.Name, Value: p.Value.Exact()})
		}
	}
	for _, name := range api.TunableSettings() {
		if declared.IsTunedBy(t.Overrides, name) {
			text := api.TypeSetting(name, t.Overrides[api.Path{Name: name}])
			values = append(values, files.Tuned{Name: name, Value: text})
		}
	}
	return values
}

// lineOf says what a save would write for a name.
func lineOf(values []files.Tuned, name string) string {
	if at := slices.IndexFunc(values, func(tuned files.Tuned) bool { return tuned.Name == name }); at >= 0 {
		return name + " = " + values[at].Value
	}
	return name + " as in the script"
}

// Touch must be called before the user changes a control. An empty name stands for all that are tuned.
func (t *Tuning) Touch(name string, script *api.Script, declared api.Settings) {
	values := t.values(script, declared)
	if name == "" {
		for _, tuned := range values {
			t.Touch(tuned.Name, script, declared)
		}
	} else if _, touched := t.untouched[name]; !touched {
		t.untouched[name] = lineOf(values, name)
	}
}

// Unsaved describes each control that the user has changed since the start or the last save, and not changed back.
// A lesson's variant is left out, as choosing one is how a lesson is taken.
func (t *Tuning) Unsaved(script *api.Script, declared api.Settings) (lines []string) {
	if len(t.untouched) == 0 {
		return nil
	}
	values := t.values(script, declared)
	for _, name := range slices.Sorted(maps.Keys(t.untouched)) {
		if line := lineOf(values, name); line != t.untouched[name] && name != script.Lesson().Param {
			lines = append(lines, line)
		}
	}
	return lines
}

// Rescue writes the tuned values to a new file beside the params file, and returns its path.
func (t *Tuning) Rescue(script *api.Script, declared api.Settings, write func(path, text string) error) (string, error) {
	for number := 1; ; number++ {
		path := fmt.Sprint(t.File.Path, rescueSuffix, number)
		if _, err := os.Lstat(path); err != nil {
			return path, write(path, files.Params{}.Rewrite(t.values(script, declared), nil))
		}
	}
}

// Rescued returns the latest of the files that Rescue has left beside the params file, and how many there are.
func (t *Tuning) Rescued() (latest string, count int) {
	entries, _ := os.ReadDir(filepath.Dir(t.File.Path)) // a folder that cannot be listed shows none
	var written time.Time
	for _, entry := range entries {
		number, isBeside := strings.CutPrefix(entry.Name(), filepath.Base(t.File.Path)+rescueSuffix)
		if !isBeside || number == "" || strings.Trim(number, "0123456789") != "" {
			continue
		}
		count++
		if info, err := entry.Info(); err == nil && !info.ModTime().Before(written) {
			latest, written = t.File.Path+rescueSuffix+number, info.ModTime()
		}
	}
	return latest, count
}
