package display

import (
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
)

// Charts is what has been plotted since the start. Only a run that is shown keeps curves.
type Charts struct {
	curves             []*curve // in order of first use
	byName             map[string]*curve
	energy, frameTimes recent[frame.Sample]
	Histograms         []frame.Histogram // the latest of each name, in the order of their first
}

type curve struct {
	name    string
	samples recent[frame.Sample]
	given   bool // it has had a value since the last sample
}

// Plotted notes that a plot has a new value, for the next Sample.
func (c *Charts) Plotted(name string) {
	if c.byName == nil {
		c.byName = map[string]*curve{}
	}
	if c.byName[name] == nil {
		c.byName[name] = &curve{name: name}
		c.curves = append(c.curves, c.byName[name])
	}
	c.byName[name].given = true
}

// Sample extends the curves at the end of a frame.
func (c *Charts) Sample(simulation *sim.Sim, plots map[string]float64, frameMs float64) {
	now := simulation.Time()
	for _, curve := range c.curves {
		if curve.given {
			curve.samples.add(frame.Sample{Time: now, Value: plots[curve.name]}, frame.MostSamples)
			curve.given = false
		}
	}
	c.energy.add(frame.Sample{Time: now, Value: simulation.Stats().KineticEnergy}, frame.MostSamples)
	c.frameTimes.add(frame.Sample{Time: now, Value: frameMs}, frame.MostSamples)
}

// Draw fills in the charts' part of a frame.
func (c *Charts) Draw(f *frame.Frame) {
	f.Plots = make([]frame.Plot, 0, len(c.curves))
	for _, curve := range c.curves {
		if samples := curve.samples.latest(frame.MostSamples); len(samples) > 0 {
			f.Plots = append(f.Plots, frame.Plot{Name: curve.name, Samples: samples})
		}
	}
	f.Energy = frame.Plot{Name: "kinetic energy", Samples: c.energy.latest(frame.MostSamples)}
	f.FrameTimes = frame.Plot{Name: "frame time", Unit: "ms", Samples: c.frameTimes.latest(frame.MostSamples)}
	f.Histograms = slices.Clone(c.Histograms)
}
