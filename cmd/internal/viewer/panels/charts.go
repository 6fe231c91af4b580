package panels

import (
	"slices"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// The heights of a chart with its caption.
const (
	usualChart = 128.0
	leastChart = 100.0
)

var (
	inks          = []canvas.Color{widget.Accent, widget.Teal, widget.Violet}
	companionInks = []canvas.Color{widget.Bright, widget.Alarm}
)

// chart is a plot, and those that are drawn with it: the ones named like "speed, theory" beside "speed".
type chart []frame.Plot

// charts draws plots and histograms. It keeps only a buffer.
type charts struct{ points []canvas.Point }

func chartsOf(plots []frame.Plot) (all []chart) {
	for _, plot := range plots {
		at := slices.IndexFunc(all, func(c chart) bool {
			return len(c) <= len(companionInks) && strings.HasPrefix(plot.Name, c[0].Name+", ")
		})
		if at < 0 {
			all = append(all, chart{plot})
		} else {
			all[at] = append(all[at], plot)
		}
	}
	return all
}

// layFirst draws the script's first charts: its histograms, and then its plots.
func (c *charts) layFirst(u ui, room *canvas.Rect, f *frame.Frame, count int, height float64) {
	histograms, plots := f.Histograms, chartsOf(f.Plots)
	for i := range count {
		if r := room.CutTop(height); i < len(histograms) {
			layHistogram(u, r, &histograms[i])
		} else {
			c.lay(u, r, plots[i-len(histograms)], inks[i%len(inks)])
		}
	}
}

func (c *charts) layEngine(u ui, room *canvas.Rect, f *frame.Frame) {
	c.lay(u, room.CutTop(leastChart), chart{{Name: "kinetic energy", Samples: f.Energy.Samples}}, widget.Teal)
	c.lay(u, room.CutTop(leastChart), chart{{Name: "frame time", Unit: "ms", Samples: f.FrameTimes.Samples}}, widget.Violet)
}

// layCaption takes a chart's name and its value off its top.
func layCaption(u ui, r *canvas.Rect, name, value string, ink canvas.Color) {
	row := r.CutTop(widget.Plain.LineHeight())
	row.CutRight(u.Label(row, widget.Right, value, widget.Strong, ink) + gap)
	u.Label(row, widget.Left, name, widget.Plain, widget.Bright)
}

func (c *charts) lay(u ui, r canvas.Rect, plots chart, ink canvas.Color) {
	if !u.Shows(r) {
		return
	}
	r.CutBottom(4)
	c.points = c.points[:0]
	curves := make([]widget.Curve, len(plots))
	for i := range curves {
		plot, first, latest := &plots[i], len(c.points), "–"
		for _, sample := range plot.Samples {
			c.points = append(c.points, canvas.Point{X: sample.Time, Y: sample.Value})
		}
		if count := len(plot.Samples); count > 0 {
			latest = strings.TrimSpace(widget.Number(plot.Samples[count-1].Value) + " " + plot.Unit)
		}
		if i > 0 {
			ink = companionInks[i-1]
		}
		layCaption(u, &r, strings.TrimPrefix(plot.Name, plots[0].Name+", "), latest, ink)
		curves[i] = widget.Curve{Points: c.points[first:], Paint: ink}
	}
	u.Curves(r, "time", curves...)
}

func layHistogram(u ui, r canvas.Rect, h *frame.Histogram) {
	r.CutBottom(4)
	layCaption(u, &r, h.Name, "mean "+widget.Number(h.Mean), widget.Accent)
	u.Bars(r, widget.Axis{From: h.Min, To: h.Max}, h.Counts, h.Theory, widget.Chosen)
}
