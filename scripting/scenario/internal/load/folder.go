package load

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rubble/engine/physics/shape/meshfile"
	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripts"
)

// Folder is the scenario's folder as one load sees it: a file is read once and then remembered,
// so that a restart or a param's reload can use the last good sources.
type Folder struct {
	source  catalog.Source
	largest int               // bytes in a file
	texts   map[string]string // by name
	reading func(path string)
	machine machine.Machine
	plugins []*Folder // one for each --use
}

// Read implements api.Folder.
func (f *Folder) Read(name string) (shown, text string, err error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/")) // on every platform, so that a script means the same on each
	shown = f.pathOf(name)
	if text, ok := f.texts[name]; ok {
		return shown, text, nil
	}
	if !fs.ValidPath(name) {
		return shown, "", fmt.Errorf("%q lies outside the scenario's folder", name)
	}
	topic, place := recording.BuiltIn, path.Join(f.source.BuiltInFolder(), name)
	if f.source.Path != "" {
		topic, place = recording.File, path.Join(path.Dir(filepath.ToSlash(f.source.Path)), name)
		f.reading(shown)
	}
	if text, err = machine.Read(f.machine, topic, place, func() (string, error) { return f.load(name) }); err != nil {
		return shown, "", files.ErrorIn(shown, err)
	}
	f.texts[name] = text
	return shown, text, nil
}

func (f *Folder) pathOf(name string) string {
	if f.source.Path != "" && name == f.source.File() {
		return f.source.Path
	}
	return filepath.Join(filepath.Dir(f.source.Path), filepath.FromSlash(name))
}

// within calls use with the folder, which no link or ".." leads out of.
func (f *Folder) within(use func(fs.FS) error) error {
	if f.source.Path == "" {
		builtIn, err := fs.Sub(scripts.Files, f.source.BuiltInFolder())
		if err != nil {
			return err
		}
		return use(builtIn)
	}
	root, err := os.OpenRoot(filepath.Dir(f.source.Path))
	if err != nil {
		return err
	}
	return errors.Join(use(root.FS()), root.Close())
}

func (f *Folder) load(name string) (text string, err error) {
	if f.source.Path != "" && name == f.source.File() {
		// The user named this file, so it may be a link to anywhere.
		return files.ReadText(f.source.Path, f.largest)
	}
	err = f.within(func(dir fs.FS) error {
		data, err := files.Read(dir, name, f.largest)
		var isBinary bool
		text, isBinary = meshfile.BinaryAsText(name, data)
		if err == nil && !isBinary {
			text, err = files.Decode(data)
		}
		return err
	})
	return text, err
}

// Names implements api.Folder. They serve only to word an error, so they are not recorded and a replay has none.
func (f *Folder) Names(name string) (names []string) {
	if f.machine.IsReplay() {
		return nil
	}
	_ = f.within(func(dir fs.FS) error { // a folder that cannot be listed has nothing to suggest
		entries, err := fs.ReadDir(dir, path.Dir(name))
		for _, entry := range entries {
			names = append(names, path.Join(path.Dir(name), entry.Name()))
		}
		return err
	})
	return names
}

// IsScenario implements api.Folder.
func (f *Folder) IsScenario(name string) bool { return f.source.Path == "" || name == f.source.File() }

// BuiltInPlugin implements api.Folder.
func (f *Folder) BuiltInPlugin(name string) (api.PluginFile, bool) {
	file, exists := api.BuiltInPlugin(name)
	text, err := machine.Read(f.machine, recording.BuiltIn, "plugins/"+name+".lua", func() (string, error) {
		if !exists {
			return "", fs.ErrNotExist
		}
		return file.Text, nil
	})
	file.Text = text
	return file, err == nil
}

// recall takes over the texts of an earlier load.
func (f *Folder) recall(earlier *Folder) {
	maps.Copy(f.texts, earlier.texts)
	for i, plugin := range f.plugins {
		plugin.recall(earlier.plugins[i])
	}
}

// emptied returns the path of a file that is empty and was not so in the earlier folder, or "".
func (f *Folder) emptied(earlier *Folder) string {
	for _, name := range slices.Sorted(maps.Keys(f.texts)) {
		if before, known := earlier.texts[name]; files.IsBlank(f.texts[name]) && (!known || !files.IsBlank(before)) {
			return f.pathOf(name)
		}
	}
	for i, plugin := range f.plugins {
		if path := plugin.emptied(earlier.plugins[i]); path != "" {
			return path
		}
	}
	return ""
}

// Paths returns the set of files that were read.
func (f *Folder) Paths() map[string]bool {
	paths := map[string]bool{}
	for _, folder := range append([]*Folder{f}, f.plugins...) {
		for name := range folder.texts {
			paths[folder.pathOf(name)] = true
		}
	}
	return paths
}

// MainPath returns the path of the main file, as messages show it.
func (f *Folder) MainPath() string { return f.pathOf(f.source.File()) }

// plugin returns the main file as a plugin.
func (f *Folder) plugin() (api.PluginFile, error) {
	if f.source.Path == "" {
		file, _ := f.BuiltInPlugin(f.source.Name) // it was found at the start
		return file, nil
	}
	path, text, err := f.Read(f.source.File())
	return api.PluginFile{Name: f.source.Name, Path: path, Text: text, Folder: f}, err
}
