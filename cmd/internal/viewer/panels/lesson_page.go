package panels

import (
	"slices"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const lessonScroll = "lesson"

// fillsWindow reports whether a page hides the scene. None hides an error.
func (p *lessonPanel) fillsWindow(f *frame.Frame) bool {
	return isLesson(f) && f.Error == "" && (p.asks(f) || p.explaining)
}

func (p *lessonPanel) layPage(u ui, r canvas.Rect, f *frame.Frame) {
	u.Panel(r, 0, widget.Docked)
	lay, width := p.layExplanation, 900.0
	if p.asks(f) {
		lay, width = p.layQuestion, 680
	}
	u.Scroll(lessonScroll, r, func(room *canvas.Rect) {
		*room = room.Inset(max((room.W-width)/2, 2*gap), 0)
		room.CutTop(2 * gap)
		lay(u, room, f)
		room.CutTop(2 * gap)
	})
}

// layQuestion asks for the prediction. The run waits paused, unless it has a limit of frames, and then starts afresh.
func (p *lessonPanel) layQuestion(u ui, room *canvas.Rect, f *frame.Frame) {
	lesson := &f.Lesson
	u.Paragraph(room, lesson.Title, widget.Heading, widget.Bright)
	room.CutTop(gap)
	u.Paragraph(room, flowed(lesson.Question), widget.Large, widget.Bright)
	layListing(u, room, "", lesson.Broken, nil, widget.Bright)
	room.CutTop(2 * gap)
	u.Paragraph(room, "Predict: "+flowed(lesson.Predict), widget.Large, widget.Accent)
	offer := func(text string, guess int) {
		room.CutTop(6)
		if u.Button(room.CutTop(widget.RowHeight+8), widget.Button{Text: text}) {
			p.predicted, p.guess = true, guess
			u.send(frame.Restart{})
			if f.Paused {
				u.send(frame.TogglePause{})
			}
		}
	}
	for i, guess := range lesson.Guesses {
		offer(guess, i+1)
	}
	room.CutTop(gap)
	if len(lesson.Guesses) == 0 {
		offer("I have made my prediction", 0)
	} else {
		offer("Go on without a prediction", 0)
	}
}

func (p *lessonPanel) layExplanation(u ui, room *canvas.Rect, f *frame.Frame) {
	lesson, heading := &f.Lesson, room.CutTop(widget.RowHeight)
	if u.RightButton(&heading, widget.Button{Text: "Back to the scene", Tip: "Esc"}) {
		p.explaining = false
	}
	u.Label(heading, widget.Left, lesson.Title, widget.Heading, widget.Bright)
	paragraph := func(text string, style canvas.Style, paint canvas.Color) {
		if text != "" {
			room.CutTop(gap)
			u.Paragraph(room, text, style, paint)
		}
	}
	paragraph(flowed(lesson.Predict), widget.Large, widget.Muted)
	paragraph(lesson.Verdict(p.guess), widget.Large, widget.Accent)
	paragraph(flowed(lesson.Explanation), widget.Large, widget.Bright)
	layBrokenAndMended(u, room, lesson)
	if lesson.Code != "" {
		paragraph("The code: "+lesson.Code, widget.Plain, widget.Muted)
	}
	room.CutTop(gap)
	for _, term := range lesson.Terms {
		room.CutTop(6)
		meaning := *room
		word := meaning.CutLeft(min(150, room.W/3))
		u.Paragraph(&word, term.Word, widget.Strong, widget.Accent)
		u.Paragraph(&meaning, term.Meaning, widget.Plain, widget.Bright)
		room.CutTop(max(word.Y, meaning.Y) - room.Y)
	}
	room.CutTop(gap)
	p.results.lay(u, room, f)
	if advice, commands := lesson.Homework(strings.TrimLeft(f.Title, "0123456789-"), f.Path); advice != "" {
		paragraph("Exercise: "+advice, widget.Plain, widget.Bright)
		layListing(u, room, "", commands, nil, widget.Bright)
	}
}

// layBrokenAndMended sets the two side by side if there is room.
func layBrokenAndMended(u ui, room *canvas.Rect, lesson *frame.Lesson) {
	broken, mended := strings.Split(lesson.Broken, "\n"), strings.Split(lesson.Mended, "\n")
	left, right := room, room
	if half := (room.W - gap) / 2; max(u.Widest(broken, widget.Code), u.Widest(mended, widget.Code))+2*gap <= half {
		right = new(*room)
		left = new(right.CutLeft(half))
		right.CutLeft(gap)
	}
	inBroken, inMended := commonLines(broken, mended)
	layListing(u, left, "Broken", lesson.Broken, inBroken, widget.Rose)
	layListing(u, right, "Mended", lesson.Mended, inMended, widget.Teal)
	room.CutTop(max(left.Y, right.Y) - room.Y)
}

// commonLines returns the numbers, in each of two texts, of the most lines that both have in the same order.
func commonLines(a, b []string) (inA, inB []int) {
	const most = 100 // more are not compared
	a, b = a[:min(len(a), most)], b[:min(len(b), most)]
	same := func(i, j int) bool { return strings.TrimSpace(a[i]) == strings.TrimSpace(b[j]) }
	var common [most + 1][most + 1]uint8 // how many there are from those two lines on
	for i := range slices.Backward(a) {
		for j := range slices.Backward(b) {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if same(i, j) {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case same(i, j):
			inA, inB, i, j = append(inA, i), append(inB, j), i+1, j+1
		case common[i+1][j] >= common[i][j+1]:
			i++
		default:
			j++
		}
	}
	return inA, inB
}

// layListing shows code, and paints all but the plain lines.
func layListing(u ui, room *canvas.Rect, title, code string, plain []int, paint canvas.Color) {
	if code == "" {
		return
	}
	room.CutTop(gap)
	if title != "" {
		u.Paragraph(room, title, widget.Strong, paint)
	}
	lines := strings.Split(code, "\n")
	box := room.CutTop(float64(len(lines))*widget.Code.LineHeight() + 2*gap)
	u.FillRounded(box, widget.Rounding, widget.Sunken)
	box = box.Inset(gap, gap)
	for i, line := range lines {
		ink := paint
		if slices.Contains(plain, i) {
			ink = widget.Bright
		}
		u.Label(box.CutTop(widget.Code.LineHeight()), widget.Left, line, widget.Code, ink)
	}
}
