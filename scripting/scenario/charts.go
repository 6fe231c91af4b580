package scenario

import (
	"fmt"
	"slices"

	"rubble/engine/frame"
)

const mostHistograms = 32

// charts is what has been plotted since the start. Only a run that is shown keeps curves.
type charts struct {
	curves             []*curve // in order of first use
	byName             map[string]*curve
	energy, frameTimes recent[frame.Sample]
	histograms         []frame.Histogram
}

type curve struct {
	name    string
	samples recent[frame.Sample]
	given   bool // a value, since the last sample
}

// plotted notes that a plot has a new value, which the end of the frame will sample.
func (s *Scenario) plotted(name string) {
	if !s.isShown() {
		return
	}
	c := &s.charts
	if c.byName == nil {
		c.byName = map[string]*curve{}
	}
	if c.byName[name] == nil {
		c.byName[name] = &curve{name: name}
		c.curves = append(c.curves, c.byName[name])
	}
	c.byName[name].given = true
}

func (s *Scenario) sampleCurves() {
	c, now := &s.charts, s.sim.Time()
	for _, curve := range c.curves {
		if curve.given {
			curve.samples.add(frame.Sample{Time: now, Value: s.plots[curve.name]}, frame.MostSamples)
			curve.given = false
		}
	}
	c.energy.add(frame.Sample{Time: now, Value: s.sim.Stats().KineticEnergy}, frame.MostSamples)
	c.frameTimes.add(frame.Sample{Time: now, Value: s.frameTimes.last}, frame.MostSamples)
}

func (l live) Histogram(h frame.Histogram) error {
	c := &l.s.charts
	switch at := slices.IndexFunc(c.histograms, func(known frame.Histogram) bool { return known.Name == h.Name }); {
	case at >= 0:
		c.histograms[at] = h
	case len(c.histograms) == mostHistograms:
		return fmt.Errorf("there are already %d histograms, which is the limit; keep the name the same from frame to frame", mostHistograms)
	default:
		c.histograms = append(c.histograms, h)
	}
	return nil
}

// Histograms returns the latest of each name, in the order of their first.
func (s *Scenario) Histograms() []frame.Histogram { return slices.Clone(s.charts.histograms) }

func (s *Scenario) drawCharts(f *frame.Frame) {
	c := &s.charts
	f.Plots = make([]frame.Plot, 0, len(c.curves))
	for _, curve := range c.curves {
		if samples := curve.samples.latest(frame.MostSamples); len(samples) > 0 {
			f.Plots = append(f.Plots, frame.Plot{Name: curve.name, Samples: samples})
		}
	}
	f.Energy = frame.Plot{Name: "kinetic energy", Samples: c.energy.latest(frame.MostSamples)}
	f.FrameTimes = frame.Plot{Name: "frame time", Unit: "ms", Samples: c.frameTimes.latest(frame.MostSamples)}
	f.Histograms, f.KineticEnergy = s.Histograms(), s.sim.Stats().KineticEnergy
}
