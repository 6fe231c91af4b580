package command

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
	"rubble/scripts"
)

const expectFile = "testing/expect.lua"

// project is the files of a new folder, by their names within it.
type project struct {
	files    map[string]string
	main     string
	isLesson bool
	exercise string // the one whose starter is among the files, if any
}

func starter() project {
	return project{main: mainFile, files: map[string]string{
		mainFile: builtInText("starter/main.lua"), "main" + testSuffix: builtInText("starter/main" + testSuffix),
	}}
}

// copyOf takes a scenario with the files that its top level reads, and gives it a test: its own, if it is built in and has one.
func copyOf(ctx context.Context, source catalog.Source) (project, error) {
	outline, err := readOutline(ctx, scenario.Options{Source: source})
	if err != nil {
		return project{}, err
	}
	p := project{files: outline.Files, main: mainFile, isLesson: outline.Lesson.Title != ""}
	text := p.files[outline.Main]
	delete(p.files, outline.Main)
	for n := 2; p.has(p.main); n++ {
		p.main = fmt.Sprintf("main%d.lua", n)
	}
	p.files[p.main] = text

	// A lesson of the user's own may name a file that is not here. The copy is still of use.
	if exercise, err := openExercise(outline.Lesson.Exercise); err == nil {
		p.exercise = outline.Lesson.Exercise
		p.add(frame.AnswerFile, exercise.Starter)
	}

	test, tested := builtInText("starter/smoke.lua"), "main"
	if own := builtInText("scenarios/" + source.Name + testSuffix); source.Path == "" && own != "" {
		test, tested = own, source.Name
		p.add(expectFile, builtInText("scenarios/"+expectFile))
	}
	module := strings.TrimSuffix(p.main, ".lua")
	p.add(module+testSuffix, strings.ReplaceAll(test, `require("`+tested+`")`, `require("`+module+`")`))
	return p, nil
}

func (p project) has(name string) bool {
	_, taken := p.files[name]
	return taken
}

// add leaves a file of the scenario's own in place.
func (p project) add(name, text string) {
	if !p.has(name) {
		p.files[name] = text
	}
}

// builtInText returns a built-in file, or nothing if there is none.
func builtInText(name string) string {
	text, _ := fs.ReadFile(scripts.Files, name)
	return string(text)
}
