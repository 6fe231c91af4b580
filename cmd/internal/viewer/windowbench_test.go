//go:build cgo && linux

package viewer

import (
	"encoding/json"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/frame"
	"rubble/engine/render"
)

// BenchmarkWindow runs scenarios for five seconds in a real window of 1280x720, with the panels as they open.
func BenchmarkWindow(b *testing.B) {
	for _, c := range []struct{ name, count, key string }{
		{"asteroids", "5000", ""}, {"asteroids-with-timeline", "5000", "F3"}, {"100000-bodies", "100000", ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				d := newDesktop(b, "1280x720")
				d.save("clock.lua", `return function()
					local began, first
					return { update = function()
						local now = stats()
						if now.frame == 10 then began, first = now.real_time, now.frame end
						if began and now.real_time - began >= 5 then plot("steps", (now.frame - first) / (now.real_time - began)) quit() end
					end }
				end`)
				d.start("asteroids", "--size", "1280x720", "--set", "count="+c.count, "--use", "./clock.lua", "--json")
				if c.key != "" {
					d.xdotool("search", "--sync", "--onlyvisible", "--name", "Rubble", "windowfocus", "--sync", "key", c.key)
				}
				if err := <-d.ended; err != nil {
					b.Fatal(err, d.read("err"))
				}
				var results struct {
					Plots  struct{ Steps float64 }
					Timing struct {
						Draw struct{ Mean float64 } `json:"draw_ms"`
					}
				}
				d.must(json.Unmarshal([]byte(d.read("out")), &results))
				b.ReportMetric(results.Plots.Steps, "steps/s")
				b.ReportMetric(1000/results.Timing.Draw.Mean, "pictures/s")
			}
		})
	}
}

// BenchmarkPanels measures the CPU time that the open panels add to a picture of 1280x720, at 60 pictures a second:
// laying them out, painting and loading them when they are due, and showing them every time.
func BenchmarkPanels(b *testing.B) {
	for name, dock := range map[string]panels.Dock{"as-opened": panels.NoDock, "with-timeline": panels.Timeline} {
		b.Run(name, func(b *testing.B) {
			f := asteroids(b, "5000", 600)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			renderer, release, err := render.NewHeadless()
			if err != nil {
				b.Fatal(err)
			}
			defer release()
			target, err := render.NewTarget(1280, 720)
			if err != nil {
				b.Fatal(err)
			}
			defer target.Close()
			s, now := newController(frame.NewLink(func() {}), dawn), dawn
			s.feed.frame = f
			s.fit(surface{1280, 720, 1})
			s.board.ToggleDock(dock)
			picture := func() {
				now, s.layout.dated = now.Add(time.Second/60), true
				if due, _ := s.panelsDue(now); due {
					s.layPanels(now, render.Legend{})
					loadPanels(renderer, s.board)
				}
				renderer.Overlay.Draw()
				gl.Finish()
			}
			picture() // the first compiles shaders and draws letters
			began := cpuTime(b)
			for b.Loop() {
				picture()
			}
			b.ReportMetric((cpuTime(b)-began).Seconds()*1000/float64(b.N), "cpu-ms/picture")
		})
	}
}
