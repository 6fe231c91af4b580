package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/recording"
	"rubble/scripts"
)

// folder is the scenario's folder as one load sees it: a file is read once and then remembered,
// so that a restart or a param's reload can use the last good sources.
type folder struct {
	source  Source
	largest int               // bytes in a file
	texts   map[string]string // by name
	watch   func(path string) // told of a file on disk before it is read
	tape    *tape
	plugins []*folder // one for each --use
}

// Read implements api.Folder.
func (f *folder) Read(name string) (shown, text string, err error) {
	name = path.Clean(filepath.ToSlash(name))
	shown = f.pathOf(name)
	if text, ok := f.texts[name]; ok {
		return shown, text, nil
	}
	if !fs.ValidPath(name) {
		return shown, "", fmt.Errorf("%q lies outside the scenario's folder", name)
	}
	topic, place := recording.BuiltIn, path.Join(f.source.builtInFolder(), name)
	if f.source.Path != "" {
		topic, place = recording.File, path.Join(path.Dir(filepath.ToSlash(f.source.Path)), name)
		f.watch(shown)
	}
	if text, err = f.tape.read(topic, place, func() (string, error) { return f.load(name) }); err != nil {
		return shown, "", fileError(shown, err)
	}
	f.texts[name] = text
	return shown, text, nil
}

func (f *folder) pathOf(name string) string {
	if f.source.Path != "" && name == f.source.file() {
		return f.source.Path
	}
	return filepath.Join(filepath.Dir(f.source.Path), filepath.FromSlash(name))
}

// within calls use with the folder, which no link or ".." leads out of.
func (f *folder) within(use func(fs.FS) error) error {
	if f.source.Path == "" {
		builtIn, err := fs.Sub(scripts.Files, f.source.builtInFolder())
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

func (f *folder) load(name string) (text string, err error) {
	if f.source.Path != "" && name == f.source.file() {
		// The user named this file, so it may be a link to anywhere.
		return readText(os.DirFS(filepath.Dir(f.source.Path)), name, f.largest)
	}
	err = f.within(func(dir fs.FS) (err error) {
		text, err = readText(dir, name, f.largest)
		return err
	})
	return text, err
}

func readText(dir fs.FS, name string, largest int) (string, error) {
	data, err := readBytes(dir, name, largest)
	if err != nil {
		return "", err
	}
	return files.Decode(data)
}

func readBytes(dir fs.FS, name string, largest int) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would hang
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(largest)+1))
	if len(data) > largest {
		err = fmt.Errorf("the file is larger than the limit of %d bytes", largest)
	}
	return data, errors.Join(err, file.Close())
}

// Names implements api.Folder.
func (f *folder) Names(name string) []string {
	if f.tape.isReplay() {
		return nil
	}
	var names []string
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
func (f *folder) IsScenario(name string) bool { return f.source.Path == "" || name == f.source.file() }

// BuiltInPlugin implements api.Folder.
func (f *folder) BuiltInPlugin(name string) (api.PluginFile, bool) {
	file, exists := api.BuiltInPlugin(name)
	text, err := f.tape.read(recording.BuiltIn, "plugins/"+name+".lua", func() (string, error) {
		if !exists {
			return "", fs.ErrNotExist
		}
		return file.Text, nil
	})
	file.Text = text
	return file, err == nil
}

// recall takes over the texts of an earlier load.
func (f *folder) recall(earlier *folder) {
	maps.Copy(f.texts, earlier.texts)
	for i, plugin := range f.plugins {
		plugin.recall(earlier.plugins[i])
	}
}

// emptied returns the path of a file that is empty and was not so in the earlier folder, or "".
func (f *folder) emptied(earlier *folder) string {
	for _, name := range slices.Sorted(maps.Keys(f.texts)) {
		if before, known := earlier.texts[name]; isBlank(f.texts[name]) && (!known || !isBlank(before)) {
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

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// fileError names the file once, in front.
func fileError(path string, err error) error { return fmt.Errorf("%s: %w", path, withoutPath(err)) }

func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
