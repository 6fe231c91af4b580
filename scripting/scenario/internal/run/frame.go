package run

import (
	"slices"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// Init calls the hook init.
func (r *Run) Init() error {
	before := r.host.Sim.NextID()
	err := r.Script.Init()
	if err == nil {
		err = r.Script.SettleThreads(0)
	}
	r.Started = err == nil
	if r.host.Sim.NextID() != before {
		r.Camera.frameBodies()
	}
	r.Camera.Track()
	return err
}

// EndFrame must be called after every frame, even one that failed, but not after one that was broken off.
func (r *Run) EndFrame() {
	r.lastHUD, r.hud = r.hud, r.lastHUD[:0]
	r.Sketch.EndFrame()
	r.Camera.Track()
}

// Sample notes how long a good frame took, and extends the curves.
func (r *Run) Sample(frameMs float64) {
	r.FrameMs = frameMs
	if r.host.Curves {
		r.Charts.Sample(r.host.Sim, r.Plots, frameMs)
	}
}

// Measure returns the real stats, even in a replay.
func (r *Run) Measure() api.Stats {
	simulation := r.host.Sim
	return api.Stats{
		Stats: simulation.Stats(), Reloads: r.Reloads, FrameMs: r.FrameMs, Cores: world.Cores(), RealTime: (simulation.Now() - r.began).Seconds(),
	}
}

// Draw fills in the run's part of a frame.
func (r *Run) Draw(f *frame.Frame) {
	r.host.Sim.Draw(f)
	f.FrameMs, f.Reloads, f.KineticEnergy = r.FrameMs, r.Reloads, r.host.Sim.Stats().KineticEnergy
	f.Lesson, f.Look, f.Flashes = r.Lesson(), r.InForce.Look(), r.Flashes.All()
	f.Outcomes, f.Caveats = append(f.Outcomes[:0], r.Outcomes...), append(f.Caveats[:0], r.Caveats...)
	f.HUD = append(append(f.HUD[:0], r.lastHUD...), r.hud...)
	r.Charts.Draw(f)
	r.Sketch.Draw(&f.Sketch, r.host.Sim)
	r.drawAttribute(f)
	if r.Script != nil {
		f.Timeline = r.Script.Threads().AppendLanes(f.Timeline, f.Now-frame.TimelineSpan)
		if f.Look.ColorBy == frame.ByWriter {
			r.Script.Threads().DrawWriters(f)
		}
	}
}

// drawAttribute lets the colours show the attribute that color_by names, if it names one.
func (r *Run) drawAttribute(f *frame.Frame) {
	name := r.InForce.ColorBy()
	index := slices.IndexFunc(r.host.Sim.Attributes(), func(a world.Attribute) bool { return a.Name == name })
	if index < 0 {
		return
	}
	f.Look.ColorBy, f.Look.Attribute = frame.ByAttribute, name
	for i := range f.Bodies {
		value, _ := r.host.Sim.Attribute(f.Bodies[i].ID, index)
		f.Bodies[i].Attribute = float32(value)
	}
}

// Lesson returns what the scenario teaches. It has no Title if the scenario is no lesson.
func (r *Run) Lesson() (lesson frame.Lesson) {
	if r.Script != nil {
		lesson = r.Script.Lesson()
	}
	lesson.Concluded = r.concluded
	return lesson
}
