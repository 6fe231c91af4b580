package files

import (
	"encoding/binary"
	"os"
	"regexp"
	"strings"
	"testing"

	"rubble/engine/world"
	"rubble/scripting/internal/fuzzseed"
)

const tuned = `AsteroidCollisionsThreadInvPrecision(>=0): 3
AsteroidCollisionsThreadPriority(>=-2): -1
AsteroidCollisionsThreadProcessorID(<0:StandardSettings): 1
AsteroidMovementThreadInvPrecision(>=0): 2
AsteroidMovementThreadPriority(>=-2): 1
AsteroidMovementThreadProcessorID(<0:StandardSettings): 0
`

func TestThreadSettingsAsPeopleWriteThem(t *testing.T) {
	for name, text := range map[string]string{
		"plain":        tuned,
		"one line":     strings.ReplaceAll(tuned, "\n", " "),
		"upper case":   strings.ToUpper(tuned),
		"Notepad":      string(asUTF16(byteOrderMark+strings.ReplaceAll(tuned, "\n", "\r\n"), binary.LittleEndian)),
		"no hints":     regexp.MustCompile(`\(.*\)`).ReplaceAllString(tuned, ""),
		"nested hints": strings.ReplaceAll(tuned, "(>=0)", " (0 (every frame): or more) "),
		"no spaces":    strings.ReplaceAll(tuned, ": ", ":"),
		"pasted":       strings.ReplaceAll(strings.ReplaceAll(tuned, ": -", ": \u2212"), " ", "\u00a0"),
		"comments":     "# mine\n// Priority: 9\n" + strings.ReplaceAll(tuned, "\n", " # why\n"),
		"said twice":   tuned + tuned,
	} {
		collisions, movement, err := ParseThreadSettings("t.txt", []byte(text))
		if err != nil || collisions != (world.Worker{Skip: 3, Priority: -1, CPU: 1}) || movement != (world.Worker{Skip: 2, Priority: 1}) {
			t.Errorf("%s: got %+v, %+v, %v", name, collisions, movement, err)
		}
	}
}

func TestShippedFileAndMissingKeysGiveTheClassicValues(t *testing.T) {
	shipped, err := os.ReadFile("../../bin/ThreadSettings.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{shipped, nil, []byte("AsteroidMovementThreadPriority: 0")} {
		collisions, movement, err := ParseThreadSettings("t.txt", data)
		if err != nil || collisions != (world.Worker{Skip: 5, Priority: -2, CPU: -1}) || movement != (world.Worker{CPU: -1}) {
			t.Errorf("%q: got %+v, %+v, %v", data, collisions, movement, err)
		}
	}
}

func TestThreadSettingsErrorsNameLineAndCause(t *testing.T) {
	const priority = "AsteroidMovementThreadPriority"
	for text, want := range map[string]string{
		"\n\nasteroidcolisionsthreadpriority: 1":  `t.txt:3: unknown key "asteroidcolisionsthreadpriority"; did you mean AsteroidCollisionsThreadPriority?`,
		"speed: 1":                                `t.txt:1: unknown key "speed"; the keys are `,
		": 1":                                     `t.txt:1: unknown key ":"`,
		"\r\n" + priority + "(>=-2): 3":           `t.txt:2: ` + priority + ` is "3"; it must be a whole number, from -2 to 2`,
		priority + ": 1.5":                        `t.txt:1: ` + priority + ` is "1.5"; it must be a whole number`,
		"AsteroidMovementThreadInvPrecision: -1":  `t.txt:1: AsteroidMovementThreadInvPrecision is "-1"; it must be a whole number, 0 or more`,
		priority + ":\n" + priority + ": 1":       `t.txt:1: ` + priority + ` has no value`,
		priority + "(>=-2: 1\n" + priority + "()": `t.txt:1: ` + priority + ` has a hint whose "(" is never closed`,
		priority + " 1":                           `t.txt:1: ` + priority + ` needs a ":"`,
		priority + ": 1\n" + priority + ": 2":     `t.txt:2: ` + priority + ` is 2 here but 1 on line 1`,
	} {
		if _, _, err := ParseThreadSettings("t.txt", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzParseThreadSettings(f *testing.F) {
	fuzzseed.Add(f, 200, []byte(tuned), []byte("AsteroidMovementThreadPriority((:)): #"))
	located := regexp.MustCompile(`^t\.txt:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, data []byte) {
		settings := world.DefaultSettings()
		var err error
		settings.Threads.Collisions, settings.Threads.Movement, err = ParseThreadSettings("t.txt", data)
		if err != nil && !located.MatchString(err.Error()) {
			t.Errorf("an error without a place: %v", err)
		}
		if err := settings.Validate(); err != nil {
			t.Errorf("accepted, but %v", err)
		}
	})
}
