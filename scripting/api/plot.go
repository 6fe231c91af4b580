package api

import (
	"cmp"
	"math"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api/schema"
)

// logWords say which axes of a plot are logarithmic.
var logWords = []string{"x", "y", "xy"}

var plotOptions = Key{Name: "options", Type: Table, Keys: []Key{
	{Name: "x", Type: Number, Min: -math.MaxFloat64, Max: math.MaxFloat64, Help: "Adds a point there, to a curve against something other than time."},
	{Name: "x_name", Type: String, Longest: schema.LongestName, Default: StringValue("x"), Help: "What x is, for the axis."},
	{Name: "log", Type: Boolean | String, Words: logWords, Help: "Which axes are logarithmic; true is \"y\"."},
}}

// PlotCall is a call of plot.
type PlotCall struct {
	Name  string
	Value float64
	X     float64 // if the axes name it
	frame.Axes
}

func (h *host) plot(c call) {
	plot := PlotCall{Name: c.Arg(0).Text, Value: c.Arg(1).Number}
	if options := c.Table(2); len(options.Given) > 0 {
		log := options.Get("log")
		plot.LogX, plot.LogY = strings.Contains(log.Text, "x"), log.Bool || strings.Contains(log.Text, "y")
		if options.Has("x") {
			plot.X, plot.XName = options.Get("x").Number, cmp.Or(options.Get("x_name").Text, "x")
		} else if options.Has("x_name") {
			c.Fail("x_name names x, and there is no x")
		}
	}
	c.Must(h.Plot(plot))
}
