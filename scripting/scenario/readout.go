package scenario

import (
	"maps"
	"slices"
	"time"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/stage"
)

// Readout gives the results of one run: a scenario's, or those of a copy in a comparison.
type Readout struct {
	stage                 *stage.Stage
	stepTimes, frameTimes series
}

// Quit reports whether the script called quit().
func (r *Readout) Quit() bool { return r.stage.Run.Quitting }

// Sim returns the simulation, for reading.
func (r *Readout) Sim() *sim.Sim { return r.stage.Sim }

// Seed returns the world's seed.
func (r *Readout) Seed() int64 { return r.stage.Run.InForce.Seed() }

// Stats returns what stats() gives a script.
func (r *Readout) Stats() api.Stats {
	stats := r.stage.Run.Measure()
	if script := r.stage.Run.Script; script != nil {
		stats.Races.Deadlocks += script.Threads().Findings().Deadlocks
	}
	return stats
}

// DataRaces returns between how many pairs of lines the script's own threads have had one.
func (r *Readout) DataRaces() uint64 {
	if script := r.stage.Run.Script; script != nil {
		return script.Threads().Findings().DataRaces
	}
	return 0
}

// Timing sums up the frames so far.
func (r *Readout) Timing() Timing { return Timing{r.stepTimes.spread(), r.frameTimes.spread()} }

// Look returns how the scenario wants to be drawn, for less than Draw costs.
func (r *Readout) Look() frame.Look { return r.stage.Run.InForce.Look() }

// StepSeconds returns how much real time a step takes at the world's pace.
func (r *Readout) StepSeconds() float64 { return r.stage.Run.InForce.StepSeconds() }

// Params returns the params in order of declaration.
func (r *Readout) Params() []api.Param {
	if script := r.stage.Run.Script; script != nil {
		return script.Params()
	}
	return nil
}

// Plots returns the last value of each plot.
func (r *Readout) Plots() map[string]float64 { return maps.Clone(r.stage.Run.Plots) }

// Histograms returns the latest of each name, in the order of their first.
func (r *Readout) Histograms() []frame.Histogram {
	return slices.Clone(r.stage.Run.Charts.Histograms)
}

// Lesson returns what the scenario teaches. It has no Title if the scenario is no lesson.
func (r *Readout) Lesson() frame.Lesson { return r.stage.Run.Lesson() }

// Outcomes returns the latest value of each outcome, in the order of their first.
func (r *Readout) Outcomes() []frame.Outcome { return slices.Clone(r.stage.Run.Outcomes) }

// Caveats returns what the scenario has said that this machine cannot show.
func (r *Readout) Caveats() []string { return slices.Clone(r.stage.Run.Caveats) }

// Variant returns the value of the lesson's param, if it has one.
func (r *Readout) Variant() api.Value { return r.stage.Variant() }

// Timeline is that of the simulation, and then the lanes of the script's own threads.
func (r *Readout) Timeline(lanes []frame.Lane, since time.Duration) []frame.Lane {
	lanes = r.stage.Sim.Timeline(lanes, since)
	if script := r.stage.Run.Script; script != nil {
		lanes = script.Threads().AppendLanes(lanes, since)
	}
	return lanes
}
