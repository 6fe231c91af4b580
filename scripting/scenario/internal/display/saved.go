package display

import (
	"slices"

	"rubble/engine/frame"
)

// SavedCharts is the charts at one moment. It shares their samples, which never change.
type SavedCharts struct {
	curves     []curve
	energy     recent[frame.Sample]
	histograms []frame.Histogram
}

// Save leaves out the frame times, which belong to the machine.
func (c *Charts) Save() SavedCharts {
	saved := SavedCharts{energy: recent[frame.Sample]{c.energy.latest(frame.MostSamples)}, histograms: slices.Clone(c.Histograms)}
	for _, each := range c.curves {
		copied := *each
		copied.samples.items = each.samples.latest(frame.MostSamples)
		saved.curves = append(saved.curves, copied)
	}
	return saved
}

// Charts returns charts that go on from there.
func (s *SavedCharts) Charts() Charts {
	c := Charts{energy: s.energy, Histograms: slices.Clone(s.histograms)}
	for _, each := range s.curves {
		*c.curve(each.name) = each
	}
	return c
}
