package panels

import (
	"cmp"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// speed is the speed of play. It remembers what it has asked for, since the user may ask again before a frame shows it.
type speed struct {
	asked  float64 // or 0
	opened int     // the Frame.Opened of the scenario that was asked
}

func (s *speed) of(f *frame.Frame) float64 {
	if s.asked == 0 || s.opened != f.Opened {
		return cmp.Or(f.TimeScale, 1)
	}
	return s.asked
}

func (s *speed) multiply(u ui, f *frame.Frame, factor float64) {
	s.asked, s.opened = min(max(factor*s.of(f), frame.SlowestTime), frame.FastestTime), f.Opened
	u.send(frame.SetTimeScale{Scale: s.asked})
}

func (s *speed) lay(u ui, row *canvas.Rect, f *frame.Frame) {
	if u.LeftButton(row, widget.Button{Text: "−", Tip: "Slower (F9)"}) {
		s.multiply(u, f, 0.5)
	}
	scale := s.of(f)
	text := widget.Number(scale) + "×"
	if scale < 1 {
		text = "1/" + widget.Number(1/scale) + "×"
	}
	shown := widget.Button{Text: text, On: scale != 1, Tip: "The speed of play. Click for the scenario's own pace"}
	if u.Button(row.CutLeft(48), shown) {
		s.multiply(u, f, 1/scale)
	}
	row.CutLeft(4)
	if u.LeftButton(row, widget.Button{Text: "+", Tip: "Faster (F10)"}) {
		s.multiply(u, f, 2)
	}
}
