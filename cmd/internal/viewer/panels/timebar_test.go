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

func TestGhostsAndThePreviewAreDrawnBesideAPlot(t *testing.T) {
	line := func(from, to, value float64) []frame.Sample {
		return []frame.Sample{{Time: from, Value: value}, {Time: from, Value: value + 1}, {Time: to, Value: value}}
	}
	b, f := New(new(outbox).Send, nil, nil), &frame.Frame{
		Past: frame.Past{Kept: true}, Plots: []frame.Plot{{Name: "x", Samples: line(0, 1, 0), Ahead: line(1, 2, 2), Ghost: line(0, 4, 4)}},
	}
	sidebar := image.Rect(536, 36, 800, 600)
	picture := lay(b, f, 800, 600)
	ahead, ghost := extent(picture, sidebar, aheadInk), extent(picture, sidebar, ghostInk)
	if ahead.Empty() || ghost.Empty() || ghost.Max.Y > ahead.Min.Y || ghost.Min.X >= ahead.Min.X {
		t.Errorf("the preview is at %v, and the ghost at %v", ahead, ghost)
	}
	b.Pointer = canvas.Point{X: 500, Y: 585}
	b.Lay(Content{Frame: f}, widget.Event{Press: true})
	if ghost := extent(lay(b, f, 800, 600), sidebar, ghostInk); !ghost.Empty() || !b.HidesGhosts() {
		t.Errorf("switched off, the ghost is at %v", ghost)
	}
}
