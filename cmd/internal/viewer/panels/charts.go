package panels

import (
	"cmp"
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

// mostDots is up to how many points a curve against x shows each.
const mostDots = 24

var (
	inks          = []canvas.Color{widget.Accent, widget.Teal, widget.Violet}
	companionInks = []canvas.Color{widget.Bright, widget.Alarm}
	aheadInk      = canvas.Color{R: 255, G: 214, B: 130, A: 255}
	ghostInk      = canvas.Color{R: 88, G: 98, B: 120, A: 255}
)

// chart is a plot, and those that are drawn with it: the ones named like "speed, theory" beside "speed".
type chart []frame.Plot

// charts draws plots and histograms.
type charts struct {
	large    string // the name of the view that is enlarged, or ""
	noGhosts bool
	points   []canvas.Point
}

func chartsOf(plots []frame.Plot) (all []chart) {
	for _, plot := range plots {
		at := slices.IndexFunc(all, func(c chart) bool {
			return len(c) <= len(companionInks) && strings.HasPrefix(plot.Name, c[0].Name+", ") && plot.XName == c[0].XName
		})
		if at < 0 {
			all = append(all, chart{plot})
		} else {
			all[at] = append(all[at], plot)
		}
	}
	return all
}

// view is a chart or a histogram, ready to be drawn at any size. Its name tells it from all others.
type view struct {
	name string
	lay  func(u ui, r canvas.Rect)
}

// scriptViews returns the script's histograms, and then its plots.
func (c *charts) scriptViews(f *frame.Frame) (views []view) {
	for run := range 1 + len(f.Copies) {
		for _, h := range f.Run(run).Histograms {
			if len(f.Copies) > 0 {
				h.Name += ", " + f.Run(run).Label
			}
			views = append(views, view{"histogram " + h.Name, func(u ui, r canvas.Rect) { layHistogram(u, r, &h) }})
		}
	}
	for _, plots := range chartsOf(f.Plots) {
		views = append(views, c.viewOf("plot "+plots[0].Name, plots, inks[len(views)%len(inks)]))
	}
	return views
}

func (c *charts) viewOf(name string, plots chart, ink canvas.Color) view {
	return view{name, func(u ui, r canvas.Rect) { c.lay(u, r, plots, ink) }}
}

func (c *charts) energyView(f *frame.Frame) view {
	energy := f.Energy
	energy.Name = "kinetic energy"
	return c.viewOf("energy", chart{energy}, widget.Teal)
}

func (c *charts) frameTimeView(f *frame.Frame) view {
	return c.viewOf("frame time", chart{{Name: "frame time", Unit: "ms", Samples: f.FrameTimes.Samples}}, widget.Violet)
}

// layFirst draws the script's first charts.
func (c *charts) layFirst(u ui, room *canvas.Rect, f *frame.Frame, count int, height float64) {
	for _, v := range c.scriptViews(f)[:count] {
		c.laySmall(u, room.CutTop(height), v)
	}
}

func (c *charts) layEnergy(u ui, room *canvas.Rect, f *frame.Frame) {
	c.laySmall(u, room.CutTop(leastChart), c.energyView(f))
}

func (c *charts) layFrameTime(u ui, room *canvas.Rect, f *frame.Frame) {
	c.laySmall(u, room.CutTop(leastChart), c.frameTimeView(f))
}

// laySmall draws a chart that a click enlarges, or puts away again.
func (c *charts) laySmall(u ui, r canvas.Rect, v view) {
	if u.Over(r) || c.large == v.name {
		u.FillRounded(r.Inset(-4, 0), widget.Rounding, widget.Band)
	}
	u.Tip(r, "Click to enlarge it")
	v.lay(u, r)
	if pressed := u.Pressed(r); pressed && c.large == v.name {
		c.large = ""
	} else if pressed {
		c.large = v.name
	}
}

// layLarge draws the enlarged chart over the scene, so that the controls stay in reach. It reports whether there is one.
// One that a restart has emptied comes back with its first value.
func (c *charts) layLarge(u ui, r canvas.Rect, f *frame.Frame) bool {
	if c.large == "" {
		return false
	}
	views := append(c.scriptViews(f), c.energyView(f), c.frameTimeView(f))
	at := slices.IndexFunc(views, func(v view) bool { return v.name == c.large })
	if at < 0 {
		return false
	}
	u.Panel(r, widget.Rounding, widget.Docked)
	r = r.Inset(padding, gap)
	side := r.CutRight(16)
	r.CutRight(gap)
	if layCloser(u, new(side.CutTop(widget.Plain.LineHeight()))) {
		c.large = ""
	}
	views[at].lay(u, r)
	return true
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
	var curves, ahead, ghosts []widget.Curve
	for i := range plots {
		plot, row := &plots[i], r.CutTop(widget.Plain.LineHeight())
		runs := append([][]frame.Sample{plot.Samples}, plot.Copies...)
		for run, samples := range slices.Backward(runs) {
			if i > 0 {
				ink = companionInks[i-1]
			} else if len(runs) > 1 {
				ink = runInks[run]
			}
			row.CutRight(u.Label(row, widget.Right, latestOf(samples, plot.Unit), widget.Strong, ink) + gap)
			curves = append(curves, widget.Curve{Points: c.pointsOf(samples), Paint: ink, Dotted: plot.XName != "" && len(samples) <= mostDots})
		}
		u.Label(row, widget.Left, strings.TrimPrefix(plot.Name, plots[0].Name+", "), widget.Plain, widget.Bright)
		ahead = append(ahead, widget.Curve{Points: c.pointsOf(plot.Ahead), Paint: aheadInk, Open: true})
		if !c.noGhosts {
			ghosts = append(ghosts, widget.Curve{Points: c.pointsOf(plot.Ghost), Paint: ghostInk, Open: true})
		}
	}
	axes := plots[0].Axes
	u.Curves(r, widget.Scales{Unit: cmp.Or(axes.XName, "time"), LogX: axes.LogX, LogY: axes.LogY}, slices.Concat(curves, ahead, ghosts)...)
}

func latestOf(samples []frame.Sample, unit string) string {
	if len(samples) == 0 {
		return "–"
	}
	return strings.TrimSpace(widget.Number(samples[len(samples)-1].Value) + " " + unit)
}

func (c *charts) pointsOf(samples []frame.Sample) []canvas.Point {
	first := len(c.points)
	for _, sample := range samples {
		c.points = append(c.points, canvas.Point{X: sample.Time, Y: sample.Value})
	}
	return c.points[first:]
}

func layHistogram(u ui, r canvas.Rect, h *frame.Histogram) {
	r.CutBottom(4)
	layCaption(u, &r, h.Name, "mean "+widget.Number(h.Mean), widget.Accent)
	u.Bars(r, widget.Axis{From: h.Min, To: h.Max}, h.Counts, h.Theory, widget.Chosen)
}
