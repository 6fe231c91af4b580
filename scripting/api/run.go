package api

import (
	"math"

	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

var runEntries = []Entry{
	{
		Name: "plot", Help: "Gives a named curve its value for this frame.",
		Args: []Key{{Name: "name", Type: String, Longest: schema.LongestName, Required: true}, {Name: "value", Type: Number, Min: -math.MaxFloat64, Max: math.MaxFloat64, Required: true}, plotOptions},
	},
	{Name: "hud", Place: InHooks, Help: "Shows a line on screen for this frame.", Args: []Key{{Name: "text", Type: Any, Required: true}}},
	{Name: "quit", Changes: true, Help: "Ends the run when this frame ends."},
	{Name: "restart", Place: InHooks, Changes: true, Help: "When this frame ends, clears bodies, time and state, and starts again with the tuned params."},
}

func (h *host) hud(c call) { h.run.HUD(sandbox.ToString(c.L, c.Arg(0).Lua)) }

func (h *host) quit(call) { h.Quit() }

func (h *host) restart(call) { h.run.Restart() }
