package frame

import (
	"math"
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
