package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/reference"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
)

const mainFile = "main.lua"

// New fills a folder that is new or empty with a scenario, a test for it and what an editor needs. With no original it writes the starter.
func New(ctx context.Context, terminal Terminal, folder, from string) error {
	p := starter()
	if from != "" {
		source, err := findOriginal(from)
		if err != nil {
			return err
		}
		if p, err = copyOf(ctx, source); err != nil {
			return err
		}
	}
	for name, text := range reference.EditorFiles() {
		p.add(name, text)
	}
	if err := makeEmptyFolder(folder); err != nil {
		return Usagef("%v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := createFile(path, p.files[name]); err != nil {
			return err
		}
		fmt.Fprintln(terminal.Out, "Wrote", path)
	}
	verb := "run"
	if p.isLesson {
		verb = "lesson"
	}
	_, err := fmt.Fprintf(terminal.Out, "\nStart it with: rubble %s %s\nTest it with:  rubble test %s\n", verb, filepath.Join(folder, p.main), folder)
	if answer := filepath.Join(folder, frame.AnswerFile); err == nil && p.exercise != "" {
		_, err = fmt.Fprintf(terminal.Out, "\nThe exercise is in %s. Check it with: rubble grade %s %[1]s\n", answer, p.exercise)
	}
	return err
}

func findOriginal(name string) (catalog.Source, error) {
	if source, err := catalog.FindAny(name); err == nil {
		return source, nil
	}
	var names []string
	for _, listing := range catalog.BuiltIn() {
		names = append(names, listing.Name)
	}
	for _, lesson := range catalog.Lessons() {
		names = append(names, lesson.ShortName())
	}
	advice := `see "rubble list" and "rubble lesson"`
	if near := sandbox.Suggest(name, names); near != "" {
		advice = fmt.Sprintf("did you mean %q?", near)
	}
	return catalog.Source{}, Usagef("--from: there is no scenario, lesson or file %q; %s", name, advice)
}

func makeEmptyFolder(folder string) error {
	switch info, err := os.Stat(folder); {
	case errors.Is(err, fs.ErrNotExist):
		return os.MkdirAll(folder, 0o777)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is a file; name a new folder", folder)
	}
	entries, err := os.ReadDir(folder)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty, and nothing is ever overwritten; name a new folder", folder)
	}
	return err
}

func createFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Close())
}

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
