//go:build cgo && linux

package viewer

import (
	"io"
	"syscall"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// asteroids returns the default scenario's picture after so many steps.
func asteroids(b *testing.B, count string, steps int) *frame.Frame {
	source, err := catalog.Find("asteroids")
	if err != nil {
		b.Fatal(err)
	}
	run, err := scenario.Open(scenario.Options{
		Source: source, Set: map[string]string{"count": count}, Frames: steps,
		Limits: sandbox.DefaultLimits(), Console: io.Discard, Errors: io.Discard,
	})
	if err != nil {
		b.Fatal(err)
	}
	defer run.Close()
	if err := run.Run(b.Context()); err != nil {
		b.Fatal(err)
	}
	f := new(frame.Frame)
	run.Draw(f)
	return f
}

// cpuTime is that of all the process's threads, the driver's among them. Other programs disturb it less than the clock.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkPicture draws whole pictures at 1280x720, with their overlay, and reads them back.
func BenchmarkPicture(b *testing.B) {
	screen, err := NewOffscreen(1280, 720)
	if err != nil {
		b.Fatal(err)
	}
	defer screen.Close()
	for _, c := range []struct {
		name, count string
		shape       frame.Shape
	}{
		{"sky", "1", frame.Rocks},
		{"5000-rocks", "5000", frame.Rocks},
		{"5000-spheres", "5000", frame.Spheres},
		{"100000-rocks", "100000", frame.Rocks},
	} {
		b.Run(c.name, func(b *testing.B) {
			f := asteroids(b, c.count, 1)
			f.Look.Shape = c.shape
			draw := func() {
				if _, err := screen.Picture(f); err != nil {
					b.Fatal(err)
				}
			}
			draw() // the first compiles shaders and carves rocks
			began := cpuTime(b)
			for b.Loop() {
				draw()
			}
			b.ReportMetric((cpuTime(b)-began).Seconds()*1000/float64(b.N), "cpu-ms/picture")
		})
	}
}
