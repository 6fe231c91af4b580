package panels

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/worker/lab"
)

func anOrder(threads int) *frame.Frame {
	view := frame.Stepping{Subjects: []string{"f"}, Subject: "f", Schedule: "sc-0x3", Done: 1, Back: 1, Forward: 2}
	for i := range threads {
		name := string(rune('a' + i))
		view.Columns = append(view.Columns, frame.Column{Thread: name, Doing: strings.Repeat("long ", 50), Source: [3]string{1: "x"}, Ways: []string{""}})
		view.Log = append(view.Log, frame.Step{Number: i + 1, Thread: name, Text: strings.Repeat("long ", 50)})
	}
	return &frame.Frame{Stepping: view, Look: frame.Look{NoPanels: true}}
}

func TestEveryThreadAndStepOfAnOrderCanBeReached(t *testing.T) {
	sent := new(outbox)
	b, f := New(sent.Send, nil, nil), anOrder(12)
	b.ToggleDock(Steps)
	lay(b, f, 800, 600)
	// It presses along the heading, but for the tabs and the cross, and down the right edge.
	for y := b.Scene.Bottom() + 10; y < 600; y += 17 {
		for x := 785.0; x > 170 && (x > 700 || y < b.Scene.Bottom()+dockHeadingHeight); x -= 17 {
			b.Pointer = canvas.Point{X: x, Y: y}
			if x < 750 || y > b.Scene.Bottom()+dockHeadingHeight {
				b.Begin(800, 600, 1)
				b.Lay(Content{Frame: f}, widget.Event{Press: true})
				b.LetGo()
			}
		}
	}
	for _, command := range []frame.Command{
		frame.PlayOrder{On: true}, frame.SeekStep{By: -1}, frame.SeekStep{By: 2}, frame.SeekStep{By: 3}, frame.StepThread{Thread: "l"},
	} {
		if !slices.Contains(*sent, command) {
			t.Errorf("no press sends %#v", command)
		}
	}
	for _, size := range []image.Point{{320, 240}, {40, 900}, {1, 1}} {
		lay(b, f, size.X, size.Y)
	}
}

func TestAStarvedThreadsBarIsMostlyGrey(t *testing.T) {
	f := &frame.Frame{Lesson: frame.Lesson{Title: "a lesson"}, Now: time.Second, Timeline: []frame.Lane{{
		Marks: []frame.Mark{{Activity: frame.Running}}, OffCPU: []lab.Shortfall{{To: time.Second, Share: 0.8}},
	}}}
	b := New(new(outbox).Send, nil, nil)
	picture := lay(b, f, 1280, 720)
	strip := image.Rect(800, int(b.Scene.Bottom()+dockHeadingHeight), 801, 720)
	on, off := extent(picture, strip, activityPaints[frame.Running]).Dy(), extent(picture, strip, activityPaints[frame.Ready]).Dy()
	if on != 4 || off != 15 {
		t.Errorf("the bar is %d pixels on the CPU and %d off it, want 4 and 15", on, off)
	}
}
