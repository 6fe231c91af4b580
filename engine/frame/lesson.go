package frame

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
)

// Lesson is what a scenario says that it teaches. One that is no lesson has no Title.
type Lesson struct {
	Title, Question, Predict, Explanation string
	Code                                  string   // where the Go code is
	Param                                 string   // the one to turn, if any
	Variants                              []string // its values, as --set takes them; never changed once made
	Minutes                               float64  // 0 if not given
	Concluded                             bool     // it has measured enough

	Guesses        []string // the predictions to choose from, if any
	Answer         int      // the right one of them, counted from 1; 0 if none is given
	Terms          []Term
	Broken, Mended string // a few lines of code each
	Exercise       string // as rubble grade takes it
}

// Term is a word that a lesson defines.
type Term struct {
	Word    string `json:"word"`
	Meaning string `json:"meaning"`
}

// Verdict says how a guess, counted from 1, has fared. A guess of 0 is none.
func (l *Lesson) Verdict(guess int) string {
	var sentences []string
	if guess > 0 && guess <= len(l.Guesses) {
		sentences = []string{"You predicted: " + l.Guesses[guess-1] + "."}
		if guess == l.Answer {
			return sentences[0] + " That is right."
		}
	}
	if l.Answer > 0 {
		sentences = append(sentences, "The answer: "+l.Guesses[l.Answer-1]+".")
	}
	return strings.Join(sentences, " ")
}

// AnswerFile is where a copy of a lesson keeps the student's answer to its exercise.
const AnswerFile = "answer.lua"

// Homework says how to do the exercise, in a sentence and some commands, or nothing if there is none.
// The lesson goes by a name if it is built in, and else has a path.
func (l *Lesson) Homework(name, path string) (advice, commands string) {
	if l.Exercise == "" {
		return "", ""
	}
	if path == "" {
		return "Make a copy of this lesson. Its " + AnswerFile + " states the task: edit that until it passes.",
			fmt.Sprintf("rubble new %s --from %[1]s\nrubble lesson %s\nrubble grade %s %s",
				name, filepath.Join(name, "main.lua"), l.Exercise, filepath.Join(name, AnswerFile))
	}
	answer := filepath.Join(filepath.Dir(path), AnswerFile)
	return "Edit " + answer + ", which states the task, until it passes.",
		fmt.Sprintf("rubble grade %s --starter %s   # only if it is not there yet\nrubble grade %[1]s %[2]s", l.Exercise, answer)
}

// Outcome is something that a scenario has measured: a number or a text.
type Outcome struct {
	Label, Unit string
	IsText      bool
	Text        string
	Number      float64
}

// Shown returns the value and its unit. A number keeps its whole part, and three digits at least.
func (o Outcome) Shown() string {
	value, size := o.Text, math.Abs(o.Number)
	switch {
	case o.IsText:
	case size >= 100 && size < 1e15:
		value = strconv.FormatFloat(o.Number, 'f', 0, 64)
	default:
		value = strconv.FormatFloat(o.Number+0, 'g', 3, 64) // adding zero makes -0 the same as 0
	}
	return strings.TrimSpace(value + " " + o.Unit)
}

// Listing is a scenario or a lesson that can be opened.
type Listing struct {
	Name     string // as Open takes it
	Summary  string
	IsLesson bool
}
