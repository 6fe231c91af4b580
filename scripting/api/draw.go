package api

import (
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/sandbox"
)

// longestText is the most bytes of one text that are drawn.
const longestText = 1000

// In the order of frame.TextPlace, after AtPoint.
var placeWords = []string{"center", "top", "bottom"}

var drawEntries = []Entry{
	{Name: "draw", Kind: Variable, Help: "The functions that draw in the scene, for this frame. A body given for a point stands for where it is after the step."},
	figure("line", "Draws a line.", point("a"), point("b")),
	figure("arrow", "Draws an arrow.", point("from"), Key{Name: "vector", Type: Vector, Required: true, Help: "From its tail to its head."}),
	figure("circle", "Draws a circle that faces the camera.", point("center"), Key{Name: "radius", Type: Number, Max: world.Largest, Required: true}),
	{Name: "draw.text", Place: InHooks, Help: "Writes in the scene.", Args: []Key{
		{Name: "text", Type: Any, Required: true},
		{Name: "options", Type: Table, Keys: []Key{
			{Name: "at", Type: String | Vector | Body, Words: placeWords, Default: StringValue("center"), Help: "A point to centre it on, or a place in the picture, where texts stand under each other."},
			{Name: "size", Type: Number, Min: 1, Max: 200, Default: NumberValue(18), Help: "The height of its letters, in pixels."},
			inkKey,
		}},
	}},
}

var inkKey = Key{Name: "color", Type: Color, Help: "By default white, or black on a light sky."}

func point(name string) Key { return Key{Name: name, Type: Vector | Body, Required: true} }

func figure(name, help string, first, second Key) Entry {
	width := Key{Name: "width", Type: Number, Min: 0.1, Max: 40, Default: NumberValue(1.5), Help: "Of the line, in pixels."}
	return Entry{Name: "draw." + name, Place: InHooks, Help: help, Args: []Key{first, second, inkKey, width}}
}

// Figure is a figure whose ends may be tied to bodies.
type Figure struct {
	frame.Figure
	FromBody, ToBody world.ID // or 0. An arrow's head moves with its tail
}

// Text is a text that may be tied to a body.
type Text struct {
	frame.Text
	Body world.ID // or 0
}

// drawing implements the functions of draw.
type drawing struct {
	host   *host
	bodies *body.Handles
}

func (d drawing) calls() map[string]bind.Func {
	return map[string]bind.Func{"draw.line": d.line, "draw.arrow": d.arrow, "draw.circle": d.circle, "draw.text": d.text}
}

// place returns where a point or a body is now.
func (d drawing) place(value Value) world.Vec3 {
	if value.Type == Body {
		return d.bodies.Values(body.Of(value.Lua)).Pos
	}
	return value.Vector
}

// begin reads the arguments that all figures have.
func (d drawing) begin(c call, kind frame.FigureKind) Figure {
	from := c.Arg(0)
	return Figure{Figure: frame.Figure{Kind: kind, From: d.place(from), Color: c.Arg(2).Color, Width: c.Arg(3).Number}, FromBody: from.Body}
}

func (d drawing) line(c call) {
	line, to := d.begin(c, frame.LineFigure), c.Arg(1)
	line.To, line.ToBody = d.place(to), to.Body
	c.Must(d.host.run.DrawFigure(line))
}

func (d drawing) arrow(c call) {
	arrow := d.begin(c, frame.ArrowFigure)
	arrow.To = arrow.From.Add(c.Arg(1).Vector)
	c.Must(d.host.run.DrawFigure(arrow))
}

func (d drawing) circle(c call) {
	circle := d.begin(c, frame.CircleFigure)
	circle.Radius = c.Arg(1).Number
	c.Must(d.host.run.DrawFigure(circle))
}

func (d drawing) text(c call) {
	given, options := c.Arg(0).Lua, c.Table(1)
	words, at := sandbox.ToString(c.L, given), options.Get("at")
	if len(words) > longestText {
		words = words[:longestText] + "…"
	}
	c.Must(d.host.run.DrawText(Text{Body: at.Body, Text: frame.Text{
		Text: strings.ToValidUTF8(words, "?"), Place: frame.TextPlace(1 + slices.Index(placeWords, at.Text)), At: d.place(at),
		Size: options.Get("size").Number, Color: options.Get("color").Color,
	}}))
}
