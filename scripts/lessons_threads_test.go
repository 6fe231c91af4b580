package scripts_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

const proof = "a small case, under every order"

// shown is outcomes as a student reads them, by label. ">3" stands for a count that depends on the order drawn.
type shown map[string]string

// The seeded schedule makes these the same on any machine. "yours" is the first right sample of the lesson's exercise.
var scriptedLessons = map[string]map[string]shown{
	"15-start-and-join": {
		"no_join":      {"results that it had, of 3": "0"},
		"join_at_once": {"the caller went on after": "4.5 s", "most jobs under way at once": "1"},
		"join_later":   {"the caller went on after": "2 s", "results that it had, of 3": "3"},
		"yours":        {"the caller went on after": "2 s", "results that it had, of 3": "3"},
	},
	"16-race-condition": {
		"no_lock":   {proof: "can go wrong", "guests without a seat of their own": ">0", "data races found": ">0"},
		"lock_each": {proof: "can go wrong", "guests without a seat of their own": ">0", "data races found": "0"},
		"lock_both": {proof: "right", "guests without a seat of their own": "0"},
		"yours":     {proof: "right", "guests without a seat of their own": "0"},
	},
	"17-spin-lock": {
		"look_then_take": {proof: "can go wrong", "crashes in 8 rounds": ">0"},
		"peterson":       {proof: "right", "crashes in 8 rounds": "0"},
		"yours":          {proof: "right", "crashes in 8 rounds": "0"},
	},
	"18-philosophers": {
		"left_first":    {proof: "deadlock", "meals in 6 seconds": "0", "deadlocks": "1"},
		"one_at_a_time": {proof: "right", "most that ate at once": "1"},
		"yours":         {proof: "right", "most that ate at once": "2"},
	},
	"19-conveyor": {
		"with_if":    {proof: "can go wrong", "takes that got nothing": ">0"},
		"with_while": {proof: "right", "parcels delivered, of 12": "12"},
		"channel":    {proof: "right", "parcels delivered, of 12": "12"},
		"yours":      {proof: "right", "parcels delivered, of 12": "12"},
	},
	"20-semaphores": {
		"counter":    {proof: "can go wrong", "most cars inside": ">3"},
		"one_permit": {proof: "right", "most cars inside": "1"},
		"semaphore":  {proof: "right", "most cars inside": "3"},
		"yours":      {proof: "right", "most cars inside": "3"},
	},
	"21-readers-writers": {
		"writers_only": {proof: "can go wrong", "of those, crooked": ">0"},
		"one_mutex":    {proof: "right", "of those, crooked": "0", "most readers at once": "1"},
		"permits":      {proof: "right", "of those, crooked": "0", "most readers at once": "4"},
		"yours":        {proof: "right", "of those, crooked": "0", "most readers at once": "4"},
	},
	"22-barrier": {
		"count_once": {proof: "can go wrong", "gates passed too early": "6"},
		"none":       {proof: "can go wrong", "gates passed too early": "9"},
		"built_in":   {proof: "right", "gates passed too early": "0", "all were home after": "5.2 s"},
		"yours":      {proof: "right", "gates passed too early": "0", "all were home after": "5.2 s"},
	},
	"23-parallel-sum": {
		"locked_total": {proof: "right", "the sum, which should be 145": "145", "it took": "4.8 s"},
		"shared_total": {proof: "can go wrong", "it took": "1.2 s"},
		"two_halves":   {proof: "right", "the sum, which should be 145": "145", "it took": "2.4 s"},
		"yours":        {proof: "right", "the sum, which should be 145": "145", "it took": "1.2 s"},
	},
	"24-store-buffers": {
		"no_fence":   {"both at once": "can happen"},
		"no_buffers": {"both at once": "never", "neither goes in": "can happen"},
		"fence":      {"both at once": "never", "neither goes in": "can happen"},
		"yours":      {"both at once": "never", "neither goes in": "never", "one after the other": "can happen"},
	},
	"25-collision-worker": {
		"queue":  {"passes": "120", "the stop took": "240 frames"},
		"inline": {"120 frames lasted as long as": "360 frames"},
		"event":  {"120 frames lasted as long as": "120 frames", "the stop took": "3 frames"},
		"yours":  {proof: "right", "passes": "20"},
	},
}

// withAnswer returns the path of a copy of a lesson, beside which the student has saved an answer.
func withAnswer(t *testing.T, name, answer string) string {
	path := write(t, "main.lua", read(t, "lessons/"+name+".lua"))
	for file, text := range map[string]string{"stage.lua": read(t, "lessons/stage.lua"), "answer.lua": answer} {
		if err := os.WriteFile(filepath.Join(filepath.Dir(path), file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func outlineOf(t *testing.T, source catalog.Source) scenario.Outline {
	outline, err := scenario.ReadOutline(scenario.Options{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return outline
}

func TestTheSceneShowsWhatEachCodeDoes(t *testing.T) {
	for name, variants := range scriptedLessons {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lesson := outlineOf(t, catalog.Source{Name: name, Lesson: true}).Lesson
			samples, err := txtar.ParseFile("../cmd/internal/grade/testdata/" + lesson.Exercise + ".txtar")
			if err != nil || strings.Contains(string(samples.Files[0].Data), "-- fails") || len(variants) != len(lesson.Variants)+1 {
				t.Fatalf("there must be a right sample first (%v), and outcomes for each of %v", err, lesson.Variants)
			}
			path := withAnswer(t, name, string(samples.Files[0].Data))
			for variant, outcomes := range variants {
				r := play(t, path, "code="+variant)
				for label, value := range outcomes {
					if bound, isBound := strings.CutPrefix(value, ">"); isBound {
						least, _ := strconv.Atoi(bound)
						r.wantAtLeast(label, float64(least+1))
					} else {
						r.wantShown(label, value)
					}
				}
			}

			// The starter is wrong, yet the scene must run it to the end.
			exercise, _ := catalog.FindExercise(lesson.Exercise)
			if r := play(t, withAnswer(t, name, outlineOf(t, exercise).Exercise.Starter)); r.Variant().Text != "yours" {
				t.Errorf("the copy opens on %s", r.Variant())
			}
		})
	}
}
