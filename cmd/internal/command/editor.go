package command

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rubble/scripting/reference"
)

// SetUpEditor writes what an editor needs into any folder. It replaces only what it wrote itself, and never the settings.
func SetUpEditor(terminal Terminal, folder string) error {
	files := reference.EditorFiles()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, filepath.FromSlash(name))
		old, err := os.ReadFile(path)
		switch {
		case err != nil:
			err = createFile(path, files[name])
		case strings.Contains(string(old), reference.Stamp):
			err = os.WriteFile(path, []byte(files[name]), 0o666)
		default:
			fmt.Fprintf(terminal.Out, "Kept %s; to get a new one, move it away\n", path)
			continue
		}
		if err != nil {
			return Usagef("%v", err)
		}
		fmt.Fprintln(terminal.Out, "Wrote", path)
	}
	return nil
}
