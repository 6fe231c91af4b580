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

// layLesson keeps the explanation back until it is asked for, so that a class can predict first.
func (b *Board) layLesson(room *canvas.Rect) {
	lesson := &b.Frame.Lesson
	b.Paragraph(room, lesson.Title, widget.Heading, widget.Bright)
	room.CutTop(4)
	b.Paragraph(room, flowed(lesson.Question), widget.Plain, widget.Bright)
	if lesson.Predict != "" {
		room.CutTop(6)
		b.layQuote(room, "Predict: "+flowed(lesson.Predict), widget.Accent)
	}
	b.layVariants(room)
	if len(b.Frame.Outcomes)+len(b.Frame.Caveats) > 0 {
		room.CutTop(8)
		b.layOutcomes(room)
	}
	if !b.live() || lesson.Explanation == "" {
		return
	}
	room.CutTop(8)
	row, text := room.CutTop(widget.RowHeight), "Explain"
	if b.explained {
		text = "Hide the explanation"
	}
	if b.LeftButton(&row, widget.Button{Text: text, On: b.explained}) {
		b.explained = !b.explained
	}
	if !lesson.Concluded && len(b.Frame.Outcomes) > 0 {
		b.Label(row, widget.Right, "measuring…", widget.Plain, widget.Muted)
	}
	if b.explained {
		room.CutTop(8)
		b.Paragraph(room, flowed(lesson.Explanation), widget.Plain, widget.Bright)
		if lesson.Code != "" {
			room.CutTop(4)
			b.Paragraph(room, "The code: "+lesson.Code, widget.Plain, widget.Muted)
		}
	}
}

func (b *Board) layQuote(room *canvas.Rect, text string, paint canvas.Color) {
	inside := *room
	inside.CutLeft(gap)
	b.Paragraph(&inside, text, widget.Plain, paint)
	bar := room.CutTop(inside.Y - room.Y)
	b.Fill(bar.CutLeft(2).Inset(0, 2), paint)
}

// layVariants offers the values of the param that the lesson turns.
func (b *Board) layVariants(room *canvas.Rect) {
	lesson := &b.Frame.Lesson
	at := slices.IndexFunc(b.Frame.Controls, func(c frame.Control) bool { return c.Name == lesson.Param })
	if at < 0 || len(lesson.Variants) == 0 {
		return
	}
	room.CutTop(8)
	current := b.Frame.Controls[at].Value
	if !b.live() {
		b.Figure(room, lesson.Param, current, widget.Accent)
		return
	}
	row := room.CutTop(widget.RowHeight)
	row.CutLeft(b.Label(row, widget.Left, lesson.Param, widget.Plain, widget.Muted) + gap)
	width := -4.0
	for _, variant := range lesson.Variants {
		width += b.Room(widget.Button{Text: variant}) + 4
	}
	place := room
	if width <= row.W {
		place = new(row.CutRight(width + 0.5))
	}
	if picked := b.Chips(place, lesson.Variants, current); picked >= 0 {
		b.host.Send(frame.SetControl{Name: lesson.Param, Value: lesson.Variants[picked]})
	}
}

func (b *Board) layOutcomes(room *canvas.Rect) {
	for _, outcome := range b.Frame.Outcomes {
		shown := outcome.Shown()
		if !outcome.IsText {
			shown = strings.TrimSpace(widget.Number(outcome.Number) + " " + outcome.Unit)
		}
		b.Figure(room, outcome.Label, shown, widget.Bright)
	}
	for _, caveat := range b.Frame.Caveats {
		room.CutTop(6)
		b.layQuote(room, caveat, widget.Amber)
	}
}

// controlsBesideLesson leaves out the lesson's param where its variants are all that it can be.
func (b *Board) controlsBesideLesson() []frame.Control {
	lesson := &b.Frame.Lesson
	return slices.DeleteFunc(slices.Clone(b.Frame.Controls), func(c frame.Control) bool {
		return c.Name == lesson.Param && c.Kind == frame.ChoiceControl && slices.Equal(c.Choices, lesson.Variants)
	})
}
