package panels

import (
	"slices"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// flowed puts an empty line between paragraphs.
func flowed(text string) string { return strings.ReplaceAll(text, "\n", "\n\n") }

func isLesson(f *frame.Frame) bool { return f.Lesson.Title != "" }

// lessonPanel leads through a lesson: a page that asks for a prediction, the scene with this section of the sidebar, and
// on request a page that explains.
type lessonPanel struct {
	predicted, explaining bool
	guess                 int // counted from 1; 0 for none
	results               variantResults
}

func (p *lessonPanel) asks(f *frame.Frame) bool { return f.Lesson.Predict != "" && !p.predicted }

// note keeps the outcomes of the variant that is running.
func (p *lessonPanel) note(f *frame.Frame) {
	if isLesson(f) {
		p.results.note(f)
	}
}

func (p *lessonPanel) lay(u ui, room *canvas.Rect, f *frame.Frame) {
	lesson := &f.Lesson
	u.Paragraph(room, lesson.Title, widget.Heading, widget.Bright)
	room.CutTop(4)
	u.Paragraph(room, flowed(lesson.Question), widget.Plain, widget.Bright)
	if lesson.Predict != "" {
		text := "Predict: " + flowed(lesson.Predict)
		if p.guess > 0 && p.guess <= len(lesson.Guesses) {
			text = flowed(lesson.Predict) + "\nYou predicted: " + lesson.Guesses[p.guess-1] + "."
		}
		room.CutTop(6)
		layQuote(u, room, text, widget.Accent)
	}
	layVariants(u, room, f)
	if u.live() && lesson.Explanation != "" {
		room.CutTop(8)
		row := room.CutTop(widget.RowHeight)
		if u.RightButton(&row, widget.Button{Text: "Explain", Tip: "The answer, the code and the exercise"}) {
			p.explaining = true
			u.Rewind(lessonScroll)
		}
		u.Label(row, widget.Left, p.results.progress(f), widget.Plain, widget.Muted)
	}
	p.results.lay(u, room, f)
	layCaveats(u, room, f)
	if u.live() && len(f.Stepping.Subjects) > 0 {
		advice := "Press F11 to step the threads by hand."
		if last := f.Stepping.Subjects[len(f.Stepping.Subjects)-1]; last != frame.ScriptThreads && last != frame.EngineWorkers {
			advice = "Press F11 and pick “" + last + "” to step through its orders, line by line."
		}
		room.CutTop(6)
		u.Paragraph(room, advice, widget.Small, widget.Muted)
	}
}

func layQuote(u ui, room *canvas.Rect, text string, paint canvas.Color) {
	inside := *room
	inside.CutLeft(gap)
	u.Paragraph(&inside, text, widget.Plain, paint)
	bar := room.CutTop(inside.Y - room.Y)
	u.Fill(bar.CutLeft(2).Inset(0, 2), paint)
}

// layVariants offers the values of the param that the lesson varies.
func layVariants(u ui, room *canvas.Rect, f *frame.Frame) {
	lesson := &f.Lesson
	at := slices.IndexFunc(f.Controls, func(c frame.Control) bool { return c.Name == lesson.Param })
	if at < 0 || len(lesson.Variants) == 0 {
		return
	}
	room.CutTop(8)
	current := f.Controls[at].Value
	if !u.live() {
		u.Figure(room, lesson.Param, current, widget.Accent)
		return
	}
	row := room.CutTop(widget.RowHeight)
	row.CutLeft(u.Label(row, widget.Left, lesson.Param, widget.Plain, widget.Muted) + gap)
	place := room
	if width := u.ChipsWidth(lesson.Variants); width <= row.W {
		place = new(row.CutRight(width + 0.5))
	}
	if picked := u.Chips(place, lesson.Variants, current); picked >= 0 {
		u.send(frame.SetControl{Name: lesson.Param, Value: lesson.Variants[picked]})
	}
}

func layOutcomes(u ui, room *canvas.Rect, f *frame.Frame) {
	for _, outcome := range f.Outcomes {
		u.Figure(room, outcome.Label, shownOutcome(outcome), widget.Bright)
	}
	layCaveats(u, room, f)
}

func shownOutcome(outcome frame.Outcome) string {
	if outcome.IsText {
		return outcome.Shown()
	}
	return strings.TrimSpace(widget.Number(outcome.Number) + " " + outcome.Unit)
}

func layCaveats(u ui, room *canvas.Rect, f *frame.Frame) {
	for _, caveat := range f.Caveats {
		room.CutTop(6)
		layQuote(u, room, caveat, widget.Amber)
	}
}

// controlsBesideLesson leaves out the lesson's param if the buttons for its variants offer every choice.
func controlsBesideLesson(f *frame.Frame) []frame.Control {
	lesson := &f.Lesson
	return slices.DeleteFunc(slices.Clone(f.Controls), func(c frame.Control) bool {
		return c.Name == lesson.Param && c.Kind == frame.ChoiceControl && slices.Equal(c.Choices, lesson.Variants)
	})
}
