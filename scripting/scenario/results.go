package scenario

import (
	"maps"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/api"
)

// Quit reports whether the script called quit().
func (s *Scenario) Quit() bool { return s.session.run.Quitting }

// Sim returns the simulation, for reading.
func (s *Scenario) Sim() *sim.Sim { return s.session.sim }

// Seed returns the world's seed.
func (s *Scenario) Seed() int64 { return s.session.run.InForce.Seed() }

// Stats returns what stats() gives a script.
func (s *Scenario) Stats() api.Stats { return s.session.run.Measure() }

// Timing sums up the frames so far.
func (s *Scenario) Timing() Timing { return Timing{s.stepTimes.spread(), s.frameTimes.spread()} }

// Look returns how the scenario wants to be drawn, for less than Draw costs.
func (s *Scenario) Look() frame.Look { return s.session.run.InForce.Look() }

// StepSeconds returns how much real time a step takes at the world's pace.
func (s *Scenario) StepSeconds() float64 { return s.session.run.InForce.StepSeconds() }

// Params returns the params in order of declaration.
func (s *Scenario) Params() []api.Param {
	if script := s.session.run.Script; script != nil {
		return script.Params()
	}
	return nil
}

// Plots returns the last value of each plot.
func (s *Scenario) Plots() map[string]float64 { return maps.Clone(s.session.run.Plots) }

// Histograms returns the latest of each name, in the order of their first.
func (s *Scenario) Histograms() []frame.Histogram {
	return slices.Clone(s.session.run.Charts.Histograms)
}

// Lesson returns what the scenario teaches. It has no Title if the scenario is no lesson.
func (s *Scenario) Lesson() frame.Lesson { return s.session.run.Lesson() }

// Outcomes returns the latest value of each outcome, in the order of their first.
func (s *Scenario) Outcomes() []frame.Outcome { return slices.Clone(s.session.run.Outcomes) }

// Caveats returns what the scenario has said that this machine cannot show.
func (s *Scenario) Caveats() []string { return slices.Clone(s.session.run.Caveats) }

// Variant returns the value of the lesson's param, if it has one.
func (s *Scenario) Variant() api.Value { return s.session.variant() }
