package panels

import (
	"image"
	"math"
	"slices"
	"testing"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

func TestTimeBarMarksChangesAndSeeks(t *testing.T) {
	sent := new(outbox)
	changes := []frame.Change{{Time: 12, Saved: true}, {Time: 16}}
	b, f := New(sent.Send, nil, nil), &frame.Frame{Time: 20, Past: frame.Past{Kept: true, From: 10, To: 20, Changes: changes}}
	picture := lay(b, f, 800, 600)
	bar := image.Rect(0, int(b.Scene.Bottom()), int(b.Scene.W), 600)
	do := func(x int, event widget.Event) {
		b.Pointer = canvas.Point{X: float64(x), Y: 585}
		b.Lay(Content{Frame: f}, event)
	}
	saved, tuned := extent(picture, bar, widget.Teal).Min.X+1, extent(picture, bar, widget.Violet).Min.X+1
	do(tuned, widget.Event{Press: true})
	do(tuned, widget.Event{})
	do(saved, widget.Event{})
	do(-50, widget.Event{Release: true})
	do(saved, widget.Event{Wheel: -2})
	do(20, widget.Event{Press: true})
	for i, command := range *sent {
		if seek, is := command.(frame.SeekTime); is {
			(*sent)[i] = frame.SeekTime{Time: math.Round(10*seek.Time) / 10}
		}
	}
	want := outbox{
		frame.SeekTime{Time: 16}, frame.SeekTime{Time: 12}, frame.SeekTime{Time: 10}, frame.SeekFrame{By: -10}, frame.SeekFrame{By: -1},
	}
	if !slices.Equal(*sent, want) {
		t.Errorf("sent %v, want %v", *sent, want)
	}
}
