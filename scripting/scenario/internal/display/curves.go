package display

import (
	"slices"
	"sort"

	"rubble/engine/frame"
)

// Curves is what a run had plotted at one moment, to be drawn beside another's. It never changes.
type Curves struct {
	plots  []frame.Plot
	energy []frame.Sample
}

// IsEmpty reports whether no frame had run.
func (c Curves) IsEmpty() bool { return len(c.energy) == 0 }

// DrawAsGhosts gives them to the frame's plots of the same name, over the times that those show or will come to.
// With all, the frame also gets the plots that it has yet to begin.
func (c Curves) DrawAsGhosts(f *frame.Frame, all bool) {
	c.match(f, all, func(into *frame.Plot, samples []frame.Sample) {
		switch {
		case into.XName != "" || len(into.Samples) == 0:
			into.Ghost = samples
		case len(samples) > 1 && samples[0].Time-(samples[1].Time-samples[0].Time) <= f.Time:
			into.Ghost = since(samples, into.Samples[0].Time)
		}
	})
}

// DrawAhead gives the frame's plots what lies after its time.
func (c Curves) DrawAhead(f *frame.Frame) {
	c.match(f, true, func(into *frame.Plot, samples []frame.Sample) {
		into.Ahead = samples
		if into.XName == "" {
			into.Ahead = since(samples, f.Time)
		}
	})
}

func (c Curves) match(f *frame.Frame, adds bool, give func(into *frame.Plot, samples []frame.Sample)) {
	give(&f.Energy, c.energy)
	for _, own := range c.plots {
		at := slices.IndexFunc(f.Plots, func(plot frame.Plot) bool { return plot.Name == own.Name })
		if at < 0 && adds {
			at, f.Plots = len(f.Plots), append(f.Plots, frame.Plot{Name: own.Name, Axes: own.Axes})
		}
		if at >= 0 && f.Plots[at].XName == own.XName {
			give(&f.Plots[at], own.Samples)
		}
	}
}

func since(samples []frame.Sample, time float64) []frame.Sample {
	return samples[sort.Search(len(samples), func(i int) bool { return samples[i].Time >= time }):]
}
