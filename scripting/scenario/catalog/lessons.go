package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"rubble/scripting/sandbox"
)

const lessonFolder = "lessons"

// Part is a part of the course, for about one class.
type Part struct {
	Title   string
	Lessons []Source
}

// Course returns the built-in lessons in the order to take them. A lesson keeps its number wherever it stands.
func Course() []Part {
	all := Lessons()
	part := func(title string, numbers ...int) Part {
		p := Part{Title: title}
		for _, number := range numbers {
			p.Lessons = append(p.Lessons, all[number-1])
		}
		return p
	}
	return []Part{
		part("Threads and races", 1, 15, 16, 8, 7),
		part("Locks", 17, 6, 9, 10, 18),
		part("Waiting for each other", 19, 20, 21, 22),
		part("Speed", 2, 23, 3, 4),
		part("The machine", 12, 13, 24, 14),
		part("The classic worker", 5, 11, 25),
	}
}

// Lessons returns the built-in lessons by number. Each is named NN-name; the folder's other files are their modules.
func Lessons() []Source {
	var lessons []Source
	for _, name := range namesIn(lessonFolder) {
		if lesson := (Source{Name: name, Lesson: true}); lesson.Number() > 0 {
			lessons = append(lessons, lesson)
		}
	}
	return lessons
}

// Number returns the NN of a source named NN-name, or 0.
func (s Source) Number() int {
	digits, _, _ := strings.Cut(s.Name, "-")
	number, _ := strconv.Atoi(digits) // what is no number gives 0
	return number
}

// ShortName returns the name without its number.
func (s Source) ShortName() string {
	if _, name, found := strings.Cut(s.Name, "-"); found && s.Number() > 0 {
		return name
	}
	return s.Name
}

// FindLesson returns the built-in lesson of that number or name or, failing that, the .lua file at that path.
func FindLesson(wanted string) (Source, error) {
	number, notNumber := strconv.Atoi(wanted)
	var names []string
	for _, lesson := range Lessons() {
		if wanted == lesson.Name || wanted == lesson.ShortName() || number == lesson.Number() {
			return lesson, nil
		}
		names = append(names, lesson.ShortName())
	}
	if info, err := os.Stat(wanted); err == nil && info.Mode().IsRegular() || filepath.Ext(wanted) == ".lua" {
		return Find(wanted)
	}
	if notNumber == nil {
		return Source{}, fmt.Errorf("there is no lesson %d; they go from 1 to %d", number, len(names))
	}
	message := fmt.Sprintf("there is no lesson %q (there are %s)", wanted, strings.Join(names, ", "))
	short := Source{Name: wanted}.ShortName()
	near := sandbox.Suggest(short, names)
	for _, name := range names {
		if near == "" && len(short) > 2 && strings.Contains(name, short) { // the names are long, so a part will do
			near = name
		}
	}
	return notFound(message, near)
}
