package tuning

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/internal/machine"
)

// File is the file of tuned values, as it was at the start.
type File struct {
	Path    string
	Largest int  // bytes
	Named   bool // by --params
	Strict  bool // a value that the scenario cannot take is an error, not a warning

	Values   []files.Tuned // set by Read
	settings api.Settings
}

func (f *File) parse(m machine.Machine) (files.Params, error) {
	text, err := machine.Read(m, recording.File, filepath.ToSlash(f.Path), func() (string, error) {
		return files.ReadText(f.Path, f.Largest)
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return files.Params{}, files.ErrorIn(f.Path, err)
	}
	return files.ParseParams(f.Path, []byte(text))
}

// Read reads the file, and checks all that does not depend on the script. Its error is a *UsageError.
func (f *File) Read(m machine.Machine) error {
	read, err := f.parse(m)
	if err != nil {
		return &UsageError{err.Error()}
	}
	f.Values = read.Values
	return f.parseSettings(true) // only the script can tell that its world is not flat
}

func (f *File) parseSettings(flat bool) error {
	f.settings = api.Settings{}
	for _, tuned := range f.Values {
		if api.IsTunableSetting(tuned.Name) {
			value, err := api.ParseSetting(tuned.Name, tuned.Value, flat)
			if err != nil {
				return &UsageError{fmt.Sprintf("%s:%d: %v", f.Path, tuned.Line, err)}
			}
			f.settings.Put(tuned.Name, value)
		}
	}
	return nil
}

// valueOf returns the file's value for a param if it has a good one, and else the default.
func (f *File) valueOf(p api.Param) api.Value {
	if at := slices.IndexFunc(f.Values, func(tuned files.Tuned) bool { return tuned.Name == p.Name }); at >= 0 {
		if value, err := p.Parse(f.Values[at].Value); err == nil {
			return value
		}
	}
	return p.Default
}
