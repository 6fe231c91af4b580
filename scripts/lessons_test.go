package scripts_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

func TestLessonsAreWholeAndPointToRealCode(t *testing.T) {
	var course []catalog.Source
	for _, part := range catalog.Course() {
		course = append(course, part.Lessons...)
	}
	byNumber := slices.SortedFunc(slices.Values(course), func(a, b catalog.Source) int { return a.Number() - b.Number() })
	if !slices.Equal(byNumber, catalog.Lessons()) {
		t.Fatalf("the course must have each lesson once, and has %v", course)
	}
	page := read(t, "../docs/teach/course.md")
	for _, entry := range course {
		path := entry.Name
		outline, err := scenario.ReadOutline(scenario.Options{Source: entry})
		if err != nil {
			t.Fatal(err)
		}
		lesson := outline.Lesson
		if slices.Contains([]string{lesson.Predict, lesson.Explanation, lesson.Broken, lesson.Mended}, "") ||
			len(lesson.Variants) < 2 || len(lesson.Terms) == 0 || lesson.Answer == 0 {
			t.Errorf("%s lacks a part: %+v", path, lesson)
		}
		row := fmt.Sprintf("| %d | `%s` | %v |", entry.Number(), entry.ShortName(), lesson.Minutes)
		_, rest, listed := strings.Cut(page, row)
		if !listed {
			t.Fatalf("the teacher's page has no row %q in its place", row)
		}
		page = rest
		if lesson.Exercise != "" {
			if _, err := catalog.FindExercise(lesson.Exercise); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		if lesson.Code == "" { // its threads are in its own file
			continue
		}
		file, function, _ := strings.Cut(lesson.Code, ": ")
		source, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", file), nil, 0)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if !slices.ContainsFunc(source.Decls, func(decl ast.Decl) bool {
			found, ok := decl.(*ast.FuncDecl)
			return ok && found.Name.Name == function
		}) {
			t.Errorf("%s points to %q, which is not there", path, lesson.Code)
		}
	}
}

func TestGradersFailTheLessonAndPassTheAnswer(t *testing.T) {
	for _, exercise := range []struct {
		lesson, grader    string
		line, edit, fault string // no fault: the edit is an answer
		params            []string
	}{
		{"02-algorithm", "few-pair-tests", `"search", "all_pairs"`, `"search", "grid"`, "", nil},
		{"02-algorithm", "few-pair-tests", "FRAMES = 30", "FRAMES = 2", "pair tests; fewer than", nil},
		{"02-algorithm", "few-pair-tests", `"count", 4000`, `"count", 100`, "keep at least", nil},
		{"05-throttling", "no-lost-signal", "", "", "signals were lost", []string{"slow=9"}},
		{"05-throttling", "no-lost-signal", `"skip", 5`, `"skip", 9`, "there is time for more", []string{"slow=9"}},
		{"05-throttling", "no-lost-signal", `"skip", 5`, `"skip", 8`, "", []string{"slow=9"}},
		{"07-torn-reads", "no-torn-read", "", "", "reads were torn", nil},
		{"07-torn-reads", "no-torn-read", `, fault = "torn_write"`, "", "keep async mode and the torn_write fault", nil},
		{"07-torn-reads", "no-torn-read", "sync = params.sync", `sync = "mutex"`, "", nil},
		{"08-lost-updates", "every-kick", "", "", "updates were lost", nil},
		{"08-lost-updates", "every-kick", "sync = params.sync", `sync = "per_body"`, "waited for a lock", nil},
		{"08-lost-updates", "every-kick", "sync = params.sync", `sync = "snapshot"`, "", nil},
		{"08-lost-updates", "every-kick", "pcall(ball.push, ball, KICK)", "false", "", nil},
		{"10-deadlock", "no-deadlock", "", "", "deadlocks; in the last", nil},
		{"10-deadlock", "no-deadlock", `sync = "per_body"`, `sync = "none"`, "a lock per body", nil},
		{"10-deadlock", "no-deadlock", `"order", "opposite"`, `"order", "same"`, "", nil},
		{"14-determinism", "same-twice", "mode = params.mode", `mode = "inline"`, "two threads", []string{"count=100"}},
		{"14-determinism", "same-twice", "spawn(start)", "spawn { pos = start.pos }", "ended elsewhere", []string{"count=100", "mode=lockstep"}},
		{"14-determinism", "same-twice", "mode = params.mode", `mode = "lockstep"`, "", []string{"count=100"}},
	} {
		text := read(t, "lessons/"+exercise.lesson+".lua")
		if !strings.Contains(text, exercise.line) {
			t.Fatalf("%s has no %q", exercise.lesson, exercise.line)
		}
		handIn := write(t, "main.lua", strings.Replace(text, exercise.line, exercise.edit, 1))
		r := open(t, handIn, scenario.Options{FPS: hurried, Use: []string{exercise.grader}}, exercise.params...)
		err := r.Run(t.Context())
		r.Close()
		if (err == nil) != (exercise.fault == "") || err != nil && !strings.Contains(err.Error(), exercise.fault) {
			t.Errorf("%s with %q: the verdict is %v; want %q", exercise.lesson, exercise.edit, err, exercise.fault)
		}
	}
}

// In a window a lesson runs on after its conclusion.
func TestASecondRoundMeasuresTheSame(t *testing.T) {
	for name, frames := range map[string]int{"05-throttling": 250, "07-torn-reads": 210, "08-lost-updates": 310, "10-deadlock": 190} {
		endless := write(t, "main.lua", strings.ReplaceAll(read(t, "lessons/"+name+".lua"), "conclude()", ""))
		once, again := play(t, name), open(t, endless, scenario.Options{FPS: hurried, Frames: frames}).toTheEnd()
		for _, outcome := range once.Outcomes() {
			again.want(outcome.Label, outcome.Number)
		}
	}
}
