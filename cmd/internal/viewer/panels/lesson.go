package panels

import (
	"slices"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// flowed joins the lines of each paragraph, which a script broke to suit its own width.
func flowed(text string) string {
	paragraphs := strings.Split(strings.TrimSpace(text), "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = strings.Join(strings.Fields(paragraph), " ")
	}
	return strings.Join(paragraphs, "\n\n")
}

func isLesson(f *frame.Frame) bool { return f.Lesson.Title != "" }

// lessonPage keeps the explanation back until it is asked for, so that a class can predict first.
type lessonPage struct{ explained bool }

func (p *lessonPage) lay(u ui, room *canvas.Rect, f *frame.Frame) {
	lesson := &f.Lesson
	u.Paragraph(room, lesson.Title, widget.Heading, widget.Bright)
	room.CutTop(4)
	u.Paragraph(room, flowed(lesson.Question), widget.Plain, widget.Bright)
	if lesson.Predict != "" {
		room.CutTop(6)
		layQuote(u, room, "Predict: "+flowed(lesson.Predict), widget.Accent)
	}
	layVariants(u, room, f)
	if len(f.Outcomes)+len(f.Caveats) > 0 {
		room.CutTop(8)
		layOutcomes(u, room, f)
	}
	if !u.live() || lesson.Explanation == "" {
		return
	}
	room.CutTop(8)
	row, text := room.CutTop(widget.RowHeight), "Explain"
	if p.explained {
		text = "Hide the explanation"
	}
	if u.LeftButton(&row, widget.Button{Text: text, On: p.explained}) {
		p.explained = !p.explained
	}
	if !lesson.Concluded && len(f.Outcomes) > 0 {
		u.Label(row, widget.Right, "measuring…", widget.Plain, widget.Muted)
	}
	if p.explained {
		room.CutTop(8)
		u.Paragraph(room, flowed(lesson.Explanation), widget.Plain, widget.Bright)
		if lesson.Code != "" {
			room.CutTop(4)
			u.Paragraph(room, "The code: "+lesson.Code, widget.Plain, widget.Muted)
		}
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
		shown := outcome.Shown()
		if !outcome.IsText {
			shown = strings.TrimSpace(widget.Number(outcome.Number) + " " + outcome.Unit)
		}
		u.Figure(room, outcome.Label, shown, widget.Bright)
	}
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
