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

func chartsOf(plots []frame.Plot) (charts []chart) {
	for _, plot := range plots {
		at := slices.IndexFunc(charts, func(c chart) bool {
			return len(c) <= len(companionInks) && strings.HasPrefix(plot.Name, c[0].Name+", ")
		})
		if at < 0 {
			charts = append(charts, chart{plot})
		} else {
			charts[at] = append(charts[at], plot)
		}
	}
	return charts
}

// layCharts draws the script's first charts: its histograms, and then its plots.
func (b *Board) layCharts(room *canvas.Rect, count int, height float64) {
	histograms, charts := b.Frame.Histograms, chartsOf(b.Frame.Plots)
	for i := range count {
		if r := room.CutTop(height); i < len(histograms) {
			b.layHistogram(r, &histograms[i])
		} else {
			b.layChart(r, charts[i-len(histograms)], inks[i%len(inks)])
		}
	}
}

func (b *Board) layEngineCharts(room *canvas.Rect) {
	b.layChart(room.CutTop(leastChart), chart{{Name: "kinetic energy", Samples: b.Frame.Energy.Samples}}, widget.Teal)
	b.layChart(room.CutTop(leastChart), chart{{Name: "frame time", Unit: "ms", Samples: b.Frame.FrameTimes.Samples}}, widget.Violet)
}

// layCaption takes a chart's name and its value off its top.
func (b *Board) layCaption(r *canvas.Rect, name, value string, ink canvas.Color) {
	row := r.CutTop(widget.Plain.LineHeight())
	row.CutRight(b.Label(row, widget.Right, value, widget.Strong, ink) + gap)
	b.Label(row, widget.Left, name, widget.Plain, widget.Bright)
}

func (b *Board) layChart(r canvas.Rect, plots chart, ink canvas.Color) {
	if !b.Shows(r) {
		return
	}
	r.CutBottom(4)
	b.points = b.points[:0]
	curves := make([]widget.Curve, len(plots))
	for i := range curves {
		plot, first, latest := &plots[i], len(b.points), "–"
		for _, sample := range plot.Samples {
			b.points = append(b.points, canvas.Point{X: sample.Time, Y: sample.Value})
		}
		if count := len(plot.Samples); count > 0 {
			latest = strings.TrimSpace(widget.Number(plot.Samples[count-1].Value) + " " + plot.Unit)
		}
		if i > 0 {
			ink = companionInks[i-1]
		}
		b.layCaption(&r, strings.TrimPrefix(plot.Name, plots[0].Name+", "), latest, ink)
		curves[i] = widget.Curve{Points: b.points[first:], Paint: ink}
	}
	b.Curves(r, "time", curves...)
}

func (b *Board) layHistogram(r canvas.Rect, h *frame.Histogram) {
	r.CutBottom(4)
	b.layCaption(&r, h.Name, "mean "+widget.Number(h.Mean), widget.Accent)
	b.Bars(r, widget.Axis{From: h.Min, To: h.Max}, h.Counts, h.Theory, widget.Chosen)
}
