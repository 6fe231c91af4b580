package display

import (
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/api"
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
	axes    frame.Axes
	samples recent[frame.Sample]
	given   bool // it is against time, and has had a value since the last sample

	// Of a curve against x.
	firstX   float64
	atFirstX bool // its last point lies there, and came in this frame
}

// Plotted takes a call of plot. A value against time waits for the next Sample.
func (c *Charts) Plotted(call api.PlotCall) {
	curve := c.curve(call.Name)
	if (curve.axes.XName == "") != (call.XName == "") {
		curve.samples = recent[frame.Sample]{}
	}
	curve.axes, curve.given = call.Axes, call.XName == ""
	if !curve.given {
		curve.addPoint(frame.Sample{Time: call.X, Value: call.Value})
	}
}

func (c *Charts) curve(name string) *curve {
	if c.byName == nil {
		c.byName = map[string]*curve{}
	}
	if c.byName[name] == nil {
		c.byName[name] = &curve{name: name}
		c.curves = append(c.curves, c.byName[name])
	}
	return c.byName[name]
}

// addPoint extends a curve against x. A frame that goes on from the curve's first x draws it anew.
func (c *curve) addPoint(point frame.Sample) {
	if len(c.samples.items) == 0 {
		c.firstX = point.Time
	}
	if c.atFirstX && point.Time != c.firstX {
		c.samples = recent[frame.Sample]{slices.Clone(c.samples.latest(1))}
	}
	c.atFirstX = point.Time == c.firstX
	c.samples.add(point, frame.MostSamples)
}

// Adopt takes over what a top level has plotted. Its curves against x replace those of the same name.
func (c *Charts) Adopt(loaded *Charts) {
	for _, declared := range loaded.curves {
		if declared.given {
			c.Plotted(api.PlotCall{Name: declared.name, Axes: declared.axes})
		} else {
			*c.curve(declared.name) = *declared
		}
	}
}

// Sample extends the curves at the end of a frame.
func (c *Charts) Sample(simulation *sim.Sim, plots map[string]float64, frameMs float64) {
	now := simulation.Time()
	for _, curve := range c.curves {
		if curve.given {
			curve.samples.add(frame.Sample{Time: now, Value: plots[curve.name]}, frame.MostSamples)
		}
		curve.given, curve.atFirstX = false, false
	}
	c.energy.add(frame.Sample{Time: now, Value: simulation.Stats().KineticEnergy}, frame.MostSamples)
	c.frameTimes.add(frame.Sample{Time: now, Value: frameMs}, frame.MostSamples)
}

// Curves returns them as they are now.
func (c *Charts) Curves() Curves {
	curves := Curves{plots: make([]frame.Plot, 0, len(c.curves)), energy: c.energy.latest(frame.MostSamples)}
	for _, curve := range c.curves {
		if samples := curve.samples.latest(frame.MostSamples); len(samples) > 0 {
			curves.plots = append(curves.plots, frame.Plot{Name: curve.name, Samples: samples, Axes: curve.axes})
		}
	}
	return curves
}

// Draw fills in the charts' part of a frame.
func (c *Charts) Draw(f *frame.Frame) {
	curves := c.Curves()
	f.Plots, f.Energy = curves.plots, frame.Plot{Name: "kinetic energy", Samples: curves.energy}
	f.FrameTimes = frame.Plot{Name: "frame time", Unit: "ms", Samples: c.frameTimes.latest(frame.MostSamples)}
	f.Histograms = slices.Clone(c.Histograms)
}
