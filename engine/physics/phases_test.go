package physics

import (
	"math"
	"testing"
	"time"

	"rubble/engine/field"
	"rubble/engine/world"
)

// stopwatch is a team of one that adds up the time in blocks, which a larger team would share.
type stopwatch struct {
	Alone
	shared time.Duration
}

func (w *stopwatch) Run(blocks int, job func(int)) {
	start := time.Now()
	w.Alone.Run(blocks, job)
	if blocks > 1 {
		w.shared += time.Since(start)
	}
}

// BenchmarkPhases reports the share of each phase in a step of the gas on one thread, and how much of it all is serial.
func BenchmarkPhases(b *testing.B) {
	const count = 100_000
	bodies, settings, size := new(world.Bodies), world.DefaultSettings(), math.Cbrt(count*math.Pi/6/0.2)
	settings.Space.Size = vec3{X: size, Y: size, Z: size}
	s, plan := NewStepper(bodies), &Plan{
		Space: settings.Space, Collisions: settings.Collisions, Responses: NewResponseTable(settings.Responses, &bodies.Materials),
		Span: settings.Space.Dt, Swept: true,
	}
	placed, err := field.Place(field.Spec{Count: count, RadiusLo: 0.5, RadiusHi: 0.5, Mass: 1, Dispersion: 1}, plan.Space, nil, 1)
	if err != nil {
		b.Fatal(err)
	}
	for i := range count {
		bodies.Add(new(placed.Body(i)))
	}
	for range 60 {
		s.Begin(plan)
		s.Prepare(Alone{})
		s.Resolve(Alone{})
		s.Move(Alone{})
	}
	team, spent, steps := new(stopwatch), map[string]time.Duration{}, map[string]int{}
	timed := func(phase func(Team)) time.Duration {
		start := time.Now()
		phase(team)
		return time.Since(start)
	}
	for b.Loop() {
		s.Begin(plan)
		// A build swaps the traits with their sorted copy.
		before := &bodies.Trait[0]
		took, name := timed(s.Prepare), "scan"
		if &bodies.Trait[0] != before {
			name = "lists"
		}
		spent[name], steps[name] = spent[name]+took, steps[name]+1
		spent["hits"] += timed(s.Resolve)
		spent["move"] += timed(s.Move)
	}
	// The steps that build lists scan too.
	scans := spent["scan"] / time.Duration(max(steps["scan"], 1)) * time.Duration(steps["lists"])
	spent["scan"], spent["lists"] = spent["scan"]+scans, spent["lists"]-scans
	for name, took := range spent {
		b.ReportMetric(100*float64(took)/float64(b.Elapsed()), "%"+name)
	}
	b.ReportMetric(100-100*float64(team.shared)/float64(b.Elapsed()), "%serial")
}
