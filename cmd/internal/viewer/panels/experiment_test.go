package panels

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

func experiment() *frame.Frame {
	samples := []frame.Sample{{Time: 1, Value: 1}, {Time: 2, Value: 4}}
	return &frame.Frame{
		Threads: world.DefaultThreads(), Plots: []frame.Plot{{Name: "height", Samples: samples}}, FrameTimes: frame.Plot{Samples: samples},
		Controls: []frame.Control{{Name: "n", Group: frame.ParamsGroup, Value: "1", Number: 1, Max: 9}},
	}
}

func click(b *Board, f *frame.Frame, x, y float64) {
	b.Pointer = canvas.Point{X: x, Y: y}
	b.Lay(Content{Frame: f}, widget.Event{Press: true})
	b.Lay(Content{Frame: f}, widget.Event{Release: true})
	b.Pointer = widget.Nowhere
}

func TestSelectingABodyLeavesTheSidebarAndItsValuesCanBeTyped(t *testing.T) {
	sent := new(outbox)
	b, f := New(sent.Send, nil, nil), experiment()
	b.Pointer.Y = 700
	sidebar := func() (pixels []byte) {
		picture := lay(b, f, 1280, 720)
		for y := range 720 {
			pixels = append(pixels, picture.Pix[picture.PixOffset(int(b.Scene.Right())+1, y):picture.PixOffset(1280, y)]...)
		}
		return pixels
	}
	before := sidebar()
	f.Selected.ID = 7
	if !bytes.Equal(before, sidebar()) {
		t.Error("the sidebar changed")
	}
	click(b, f, b.Scene.Right()-60, 120)
	b.Type('3')
	b.Press(widget.Key{Name: "enter"})
	if want := (outbox{frame.EditBody{Body: 7, Field: "vel", Value: "3"}}); !slices.Equal(*sent, want) {
		t.Errorf("sent %v, want %v", *sent, want)
	}
}

func TestAClickEnlargesAPlot(t *testing.T) {
	b, f := New(new(outbox).Send, nil, nil), experiment()
	width := func() int { return extent(lay(b, f, 1280, 720), b.Pixels(b.Scene), widget.Accent).Dx() }
	if width() != 0 {
		t.Fatal("a curve lies over the scene at first")
	}
	click(b, f, 1150, 220)
	if width() < 800 {
		t.Errorf("the enlarged curve is %d wide", width())
	}
	if !b.ShrinkChart() || width() != 0 || b.ShrinkChart() {
		t.Error("it was not put away just once")
	}
}

func TestFrameTimeIsFoldedUnlessItIsALesson(t *testing.T) {
	for _, title := range []string{"", "a lesson"} {
		f := experiment()
		f.Lesson.Title = title
		picture := lay(New(new(outbox).Send, nil, nil), f, 1280, 1000)
		if shown := !extent(picture, image.Rect(1000, 0, 1280, 1000), widget.Violet).Empty(); shown != (title != "") {
			t.Errorf("with the title %q, the frame time shows: %v", title, shown)
		}
	}
}

func TestCompletions(t *testing.T) {
	names := []string{".pos", ":push", "math", "math.sin", "math.sqrt", "spawn", "spawn{pos", "state", "world", "world{dt", "world{gravity"}
	for line, want := range map[string]string{
		"s": "spawn state", "x = 1 + wo": "world", "math.s": "sin sqrt", "math.p": "", "b.p": "pos", "f(x):": "push", "state.ship.p": "pos",
		"world{": "dt gravity", "world { size = {1, 2}, g": "gravity", "world { dt = ma": "math", "t = { s": "spawn state", "zz": "",
	} {
		if words, _ := completions(names, line); strings.Join(words, " ") != want {
			t.Errorf("%q is completed by %q, want %q", line, words, want)
		}
	}
}

func TestTabTypesWhatAllTheNamesShare(t *testing.T) {
	sent := new(outbox)
	b, f := New(sent.Send, nil, nil), &frame.Frame{Names: []string{"bodies", "bodies_near"}}
	b.ToggleDock(Console)
	lay(b, f, 800, 600)
	b.Type('b')
	b.Press(widget.Key{Name: "tab"})
	offered := b.dock.console.prompt.Offered
	b.Type('_')
	b.Press(widget.Key{Name: "tab"})
	b.Press(widget.Key{Name: "enter"})
	if len(offered) != 2 || !slices.Equal(*sent, outbox{frame.Evaluate{Line: "bodies_near"}}) {
		t.Errorf("offered %q, and sent %v", offered, *sent)
	}
}
