package display

import (
	"fmt"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// Bounds on what a script can draw in one frame.
const (
	MostFigures = 100_000
	MostTexts   = 1000
)

// Sketch is what a script has drawn in the last frame, and since.
type Sketch struct {
	last, next drawn
	drag       drawn // by the latest on_drag since the last frame
}

type drawn struct {
	figures []api.Figure
	texts   []api.Text
}

func tooMuch(most int, noun string) error {
	return api.LimitError(fmt.Sprintf("this frame already has %d %s, which is the limit", most, noun))
}

// AddFigure refuses one that is over the limit, as does AddText.
func (s *Sketch) AddFigure(figure api.Figure) error {
	if len(s.next.figures) == MostFigures {
		return tooMuch(MostFigures, "lines, arrows and circles")
	}
	s.next.figures = append(s.next.figures, figure)
	return nil
}

func (s *Sketch) AddText(text api.Text) error {
	if len(s.next.texts) == MostTexts {
		return tooMuch(MostTexts, "texts")
	}
	s.next.texts = append(s.next.texts, text)
	return nil
}

// EndFrame forgets what was drawn before the frame that has ended.
func (s *Sketch) EndFrame() {
	ended := drawn{append(s.next.figures, s.drag.figures...), append(s.next.texts, s.drag.texts...)}
	s.last, s.next, s.drag = ended, drawn{s.last.figures[:0], s.last.texts[:0]}, drawn{}
}

// Dragging runs on_drag. Its drawing replaces that of the call before, or in a pause they would pile up to the limit.
func (s *Sketch) Dragging(hook func() error) error {
	others := s.next
	s.next = drawn{}
	defer func() { s.next, s.drag = others, s.next }()
	return hook()
}

// Draw fills in a frame's sketch. What is tied to a living body goes where that is now.
func (s *Sketch) Draw(into *frame.Sketch, simulation *sim.Sim) {
	place := func(id world.ID, otherwise world.Vec3) world.Vec3 {
		if id == 0 {
			return otherwise
		}
		if body, alive := simulation.Body(id); alive {
			return body.Pos
		}
		return otherwise
	}
	into.Figures, into.Texts = into.Figures[:0], into.Texts[:0]
	for _, part := range [...]drawn{s.last, s.next, s.drag} {
		for _, figure := range part.figures {
			from := place(figure.FromBody, figure.From)
			if figure.Kind == frame.ArrowFigure {
				figure.To = figure.To.Add(from.Sub(figure.From))
			}
			figure.From, figure.To = from, place(figure.ToBody, figure.To)
			into.Figures = append(into.Figures, figure.Figure)
		}
		for _, text := range part.texts {
			text.At = place(text.Body, text.At)
			into.Texts = append(into.Texts, text.Text)
		}
	}
}
