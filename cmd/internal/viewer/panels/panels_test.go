package panels

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

type outbox []frame.Command

func (o *outbox) Send(command frame.Command) { *o = append(*o, command) }

func lay(b *Board, f *frame.Frame, width, height int) *image.RGBA {
	b.Begin(width, height, 1)
	b.Lay(Content{Frame: f, Legend: render.Legend{Title: f.Title, Ramp: []canvas.Color{widget.Teal}}}, widget.Event{})
	picture, _ := b.Image()
	return picture
}

// extent returns the box round the pixels of a colour.
func extent(picture *image.RGBA, within image.Rectangle, paint canvas.Color) (box image.Rectangle) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if picture.RGBAAt(x, y) == color.RGBA(paint) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestFiguresNameBothPasses(t *testing.T) {
	f := frame.Frame{
		Bodies: make([]frame.Body, 5000), Hits: 1234567, Time: 2.5, Space: world.Space{Dt: 1.0 / 60},
		Threads: world.Threads{Mode: world.Async, Workers: 3, Collisions: world.Worker{Skip: 5}}, Races: frame.Races{TornReads: 2},
		StepMs: 0.034, Collisions: frame.WorkerStatus{PassMs: 200.4}, Movement: frame.WorkerStatus{PassMs: 1.25},
	}
	want := []figure{
		{"bodies", "5,000"}, {"hits", "1,234,567"}, {"time", "2.50"}, {"threads", "async × 3"},
		{"step", "0.034 ms"}, {"collision pass, 1 in 6", "200 ms"}, {"movement pass", "1.25 ms"}, {"torn reads", "2"},
	}
	if got := figuresOf(Content{Frame: &f}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClockShowsEachStep(t *testing.T) {
	for when, want := range map[[2]float64]string{{2.5, 0.001}: "2.500", {0, 0.01}: "0.00", {2.5e-9, 1e-12}: "2.500e-9", {86400, 3600}: "86,400"} {
		if got := clock(when[0], when[1]); got != want {
			t.Errorf("%v in steps of %v is written %q, want %q", when[0], when[1], got, want)
		}
	}
}

// crowded has more of everything than there is room for.
func crowded() *frame.Frame {
	endless := strings.Repeat("Ωμέγα\t\xff"+strings.Repeat("ж", 100)+"\n", 20)
	f := &frame.Frame{
		Title: endless, Error: endless, HUD: slices.Repeat([]string{endless}, 64), Paused: true, Threads: world.Threads{Mode: world.Async},
		Lesson:   frame.Lesson{Title: endless, Question: endless, Predict: endless, Explanation: endless},
		Outcomes: []frame.Outcome{{Label: endless, IsText: true, Text: endless}}, Selected: frame.Selection{ID: 1, Data: endless},
		Deadlock: frame.Deadlock{At: 1, Waits: slices.Repeat([]frame.Wait{{Thread: "main", For: endless}}, 9)},
		Timeline: make([]frame.Lane, 129), Plots: make([]frame.Plot, 30), Histograms: make([]frame.Histogram, 2),
		Past:    frame.Past{Kept: true, Changes: []frame.Change{{Text: endless}}},
		Console: []frame.Line{{Serial: 1, Text: endless}}, Catalog: slices.Repeat([]frame.Listing{{Name: endless}}, 50),
	}
	for kind := range frame.TextControl + 1 {
		f.Controls = append(f.Controls, frame.Control{Label: endless, Kind: kind, Value: endless, Max: 1, Choices: []string{endless, "b"}, Tuned: true})
	}
	return f
}

func TestPanelsCoverAllButTheSceneAtAnySize(t *testing.T) {
	f := crowded()
	for _, size := range []image.Point{{1280, 720}, {800, 600}, {320, 240}, {40, 900}, {1, 1}} {
		b := New(new(outbox).Send, nil, nil)
		for _, change := range []func(){func() {}, func() { b.ToggleDock(Console) }, b.ToggleSidebar, func() { b.Dialogs.Toggle(Picker) }} {
			change()
			picture, scene := lay(b, f, size.X, size.Y), b.Pixels(b.Scene)
			if size.X >= 800 && (scene.Dx() < size.X*2/3 || scene.Dy() < size.Y*2/5) {
				t.Errorf("at %v the scene is left with %v", size, scene)
			}
			// Nothing else paints what lies outside the scene, so an earlier picture would show through a hole.
			for i := 0; i < size.X*size.Y; i += 7 {
				if at := image.Pt(i%size.X, i/size.X); !at.In(scene) && picture.Pix[4*i+3] != 255 {
					t.Fatalf("at %v the pixel %v is not covered", size, at)
				}
			}
		}
		lay(NewReadOnly(), f, size.X, size.Y)
	}
}

func TestPictureOfAPlainScenarioIsAllScene(t *testing.T) {
	b := NewReadOnly()
	lay(b, &frame.Frame{Threads: world.DefaultThreads(), Controls: crowded().Controls}, 1280, 720)
	if b.Scene != b.Bounds() {
		t.Errorf("the scene is %v", b.Scene)
	}
}

func TestControlsSendWhatTheUserDid(t *testing.T) {
	sent := new(outbox)
	b, f := New(sent.Send, nil, nil), &frame.Frame{Controls: []frame.Control{
		{Name: "on", Group: frame.ParamsGroup, Kind: frame.BooleanControl, Value: "false", Tuned: true},
		{Name: "way", Group: frame.ParamsGroup, Kind: frame.ChoiceControl, Value: "a", Choices: []string{"a", "b"}},
		{Name: "n", Group: frame.ParamsGroup, Kind: frame.IntegerControl, Value: "1", Number: 1, Min: 1, Max: 9},
	}}
	lay(b, f, 800, 600)
	for _, at := range []canvas.Point{{X: 780, Y: 85}, {X: 560, Y: 85}, {X: 780, Y: 112}, {X: 668, Y: 159}, {X: 770, Y: 50}, {X: 770, Y: 139}} {
		click(b, f, at.X, at.Y)
	}
	b.Type('7')
	b.Press(widget.Key{Name: "enter"})
	want := outbox{
		frame.SetControl{Name: "on", Value: "true"}, frame.ResetControl{Name: "on"}, frame.SetControl{Name: "way", Value: "b"},
		frame.SetControl{Name: "n", Value: "5"}, frame.SaveParams{}, frame.SetControl{Name: "n", Value: "7"},
	}
	if !slices.Equal(*sent, want) {
		t.Errorf("sent %v, want %v", *sent, want)
	}
}

func TestTimelineShowsABriefBlockFreezesAndZooms(t *testing.T) {
	const ms = time.Millisecond
	f := &frame.Frame{Lesson: frame.Lesson{Title: "a lesson"}, Now: 2000 * ms, Timeline: []frame.Lane{{
		Name:    "collisions",
		Marks:   []frame.Mark{{At: 0, Activity: frame.Running}, {At: 1750 * ms, Activity: frame.Blocked}, {At: 1750*ms + 1, Activity: frame.Running}},
		Signals: []frame.Mark{{At: 1875 * ms, Activity: frame.SignalLost}},
	}}}
	b := New(new(outbox).Send, nil, nil)
	shares := func() (block, lost int) {
		picture := lay(b, f, 1280, 720)
		lanes := image.Rect(0, int(b.Scene.Bottom()+dockHeadingHeight), int(b.Scene.W), 720-int(axisHeight)-4) // without the key
		pass := extent(picture, lanes, activityPaints[frame.Running])
		percent := func(paint canvas.Color) int {
			box := extent(picture, lanes, paint)
			return (100*((box.Min.X+box.Max.X)/2-pass.Min.X) + pass.Dx()/2) / pass.Dx()
		}
		return percent(widget.Alarm), percent(widget.Amber)
	}
	if block, lost := shares(); block != 50 || lost != 75 {
		t.Errorf("the block is at %d%% and the lost signal at %d%%, want 50 and 75", block, lost)
	}
	b.ToggleFrozen()
	shares()
	f.Now, f.Timeline[0].Marks[1].Activity = time.Hour, frame.Running
	b.dock.timeline.zoom(2, 0)
	if block, _ := shares(); block != 75 {
		t.Errorf("frozen and zoomed out, the block is at %d%%, want 75", block)
	}
}

func TestNoticeShowsOnceAndGoes(t *testing.T) {
	b, now := New(new(outbox).Send, nil, nil), time.Unix(1000, 0)
	f := &frame.Frame{Notices: []frame.Line{{Serial: 4, Kind: frame.NoticeLine, Text: "Reloaded"}}}
	changed, until := b.Notices.Age(f, now)
	if again, _ := b.Notices.Age(f, now); !changed || again || len(b.Notices.shown) != 1 {
		t.Fatalf("changed = %v, and then %v, with %d notices", changed, again, len(b.Notices.shown))
	}
	if changed, next := b.Notices.Age(f, until); !changed || !next.IsZero() || len(b.Notices.shown) != 0 {
		t.Errorf("at its end: changed = %v, next = %v, with %d notices", changed, next, len(b.Notices.shown))
	}
}

func TestConsoleKeepsUpWithItsLines(t *testing.T) {
	b, f := New(new(outbox).Send, nil, nil), new(frame.Frame)
	b.ToggleDock(Console)
	lines := []frame.Line{{Serial: 1, Text: "a"}, {Serial: 2, Kind: frame.InputLine, Text: "b"}, {Serial: 3}}
	for _, f.Console = range [][]frame.Line{lines[:2], lines[:2], lines[1:]} {
		lay(b, f, 800, 600)
	}
	if want := []frame.Line{{Serial: 2, Kind: frame.InputLine, Text: "> b"}, {Serial: 3}}; !slices.Equal(b.dock.console.rows, want) {
		t.Errorf("got %v, want %v", b.dock.console.rows, want)
	}
}

func TestGoodNewsDoesNotOutlastANewerError(t *testing.T) {
	kinds := map[rune]frame.LineKind{'g': frame.NoticeLine, 'w': frame.WarningLine, 'e': frame.ErrorLine}
	// Each letter is a line: good news, a warning or an error. The window takes a frame at each dot.
	for story, want := range map[string]string{"g.e.": "", "ge.": "", "gwe.": "w", "e.g..": "g", "eg..": "g", "e.ge.": ""} {
		var n Notices
		var f frame.Frame
		for i, letter := range story {
			line := frame.Line{Serial: uint64(i + 1), Kind: kinds[letter], Text: string(letter)}
			if letter == '.' {
				n.Age(&f, time.Unix(1000, 0))
				continue
			}
			f.Console = append(f.Console, line)
			if letter != 'e' {
				f.Notices = append(f.Notices, line)
			}
		}
		got := ""
		for _, shown := range n.shown {
			got += shown.Text
		}
		if got != want {
			t.Errorf("after %q the notices are %q, want %q", story, got, want)
		}
	}
}
