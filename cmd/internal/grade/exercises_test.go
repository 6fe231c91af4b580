package grade

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"rubble/scripting/scenario/catalog"
)

// handIn is a sample, and a part of the message that it must get, empty if it is right, and of the note.
type handIn struct{ path, fault, note string }

var directive = regexp.MustCompile(`(?m)^-- (fails|note|from|edit): (.*)$`)

// samples writes out the hand-ins in testdata/NAME.txtar, whose form lock.txtar describes.
func samples(t testing.TB, name string) (all []handIn) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	folder, texts := t.TempDir(), map[string]string{}
	for _, file := range archive.Files {
		sample, text := handIn{path: filepath.Join(folder, file.Name)}, string(file.Data)
		for _, line := range directive.FindAllStringSubmatch(text, -1) {
			switch old, edited, _ := strings.Cut(line[2], " => "); {
			case line[1] == "fails":
				sample.fault = line[2]
			case line[1] == "note":
				sample.note = line[2]
			case line[1] == "from":
				text = texts[line[2]]
			case !strings.Contains(text, old):
				t.Fatalf("%s has no %q to edit", file.Name, old)
			default:
				text = strings.ReplaceAll(text, old, edited)
			}
		}
		write(t, sample.path, text)
		all, texts[file.Name] = append(all, sample), text
	}
	return all
}

func write(t testing.TB, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, name string) *Exercise {
	source, err := catalog.FindExercise(name)
	if err != nil {
		t.Fatal(err)
	}
	exercise, err := Open(source)
	if err != nil {
		t.Fatal(err)
	}
	return exercise
}

// longSearches are the exercises that spend seconds in explore, which runs on one goroutine.
var longSearches = []string{"lock", "bounded-buffer"}

func TestExercisesPassRightAnswersAndFailWrongOnes(t *testing.T) { gradeSamples(t, false) }

func TestExercisesWithLongSearches_NoRace(t *testing.T) { gradeSamples(t, true) }

// A right answer reaches every check, so the race detector sees those that start real threads.
func TestARightAnswerPassesTheLongSearches(t *testing.T) {
	for _, name := range longSearches {
		all := samples(t, name)
		right := all[slices.IndexFunc(all, func(sample handIn) bool { return sample.fault == "" })]
		if got := firstFault(t, open(t, name), right.path); got.Message != "" {
			t.Errorf("%s: %s", name, got.Message)
		}
	}
}

func gradeSamples(t *testing.T, long bool) {
	for _, listing := range catalog.Exercises() {
		if slices.Contains(longSearches, listing.Name) != long {
			continue
		}
		exercise, starter := open(t, listing.Name), filepath.Join(t.TempDir(), "starter.lua")
		write(t, starter, exercise.Starter)
		right, wrong := 0, 0
		for _, sample := range samples(t, listing.Name) {
			t.Run(listing.Name+"/"+filepath.Base(sample.path), func(t *testing.T) {
				if got := firstFault(t, exercise, sample.path); !says(got.Message, sample.fault) || !says(got.Note, sample.note) {
					t.Errorf("want %q, got %q\n%s", sample.fault+sample.note, got.Message+got.Note, got.Output)
				}
			})
			if sample.fault == "" {
				right++
			} else {
				wrong++
			}
		}
		t.Run(listing.Name+"/starter", func(t *testing.T) {
			if fault := firstFault(t, exercise, starter); fault.Message == "" || right < 1 || wrong < 3 {
				t.Errorf("the starter gets %q, and there are %d right and %d wrong samples", fault.Message, right, wrong)
			}
		})
	}
}

// says reports whether a text holds the part, or is empty as that is.
func says(text, part string) bool {
	return (text == "") == (part == "") && strings.Contains(text, part)
}

// firstFault runs the checks until one fails. If none does, it returns the first note.
func firstFault(t *testing.T, exercise *Exercise, path string) (noted Verdict) {
	for verdict := range exercise.verdicts(t.Context(), path, time.Hour) {
		if verdict.Message != "" {
			return verdict
		}
		noted.Note = cmp.Or(noted.Note, verdict.Note)
	}
	return noted
}
