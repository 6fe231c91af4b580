package viewer

import (
	"slices"
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

func TestStatusNamesBothPasses(t *testing.T) {
	f := frame.Frame{
		Bodies: make([]frame.Body, 5000), Hits: 1234567, Time: 2.5, Space: world.Space{Dt: 1.0 / 60},
		Threads: world.Threads{Mode: world.Async, Workers: 3, Collisions: world.Worker{Skip: 5}},
		StepMs:  0.034, Collisions: frame.WorkerStatus{PassMs: 200.4}, Movement: frame.WorkerStatus{PassMs: 1.25},
	}
	want := []figure{
		{"bodies", "5,000"}, {"hits", "1,234,567"}, {"time", "2.50"},
		{"threads", "async × 3"}, {"step", "0.034 ms"}, {"collision pass, 1 in 6", "200 ms"}, {"movement pass", "1.25 ms"},
	}
	if got := slices.Concat(figuresOf(&sight{frame: &f})...); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEndlessTextStaysInThePicture(t *testing.T) {
	endless := strings.Repeat("Ωμέγα\t\xff"+strings.Repeat("ж", 500)+"\n", 500)
	f := frame.Frame{Title: endless, Error: endless, HUD: slices.Repeat([]string{endless}, 500), Paused: true, Threads: world.DefaultThreads()}
	c := canvas.New()
	for _, size := range [][2]int{{1280, 720}, {800, 600}, {320, 240}, {1, 1}} {
		c.Begin(size[0], size[1], 1)
		drawOverlay(c, &sight{frame: &f, hints: true, help: true, fps: 60})
		vertices, _ := c.Triangles()
		if size[0] < 800 {
			continue // it need only not crash
		}
		if len(vertices) < 6000 {
			t.Errorf("at %v there are only %d vertices", size, len(vertices))
		}
		for _, v := range vertices {
			if min(v.Pixel[0], v.Pixel[1]) < gap || v.Pixel[0] > float32(size[0]-gap) || v.Pixel[1] > float32(size[1]-gap) {
				t.Fatalf("at %v something is drawn at %v", size, v.Pixel)
			}
		}
	}
}
