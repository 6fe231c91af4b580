package api

import (
	"math"

	"rubble/scripting/sandbox"
)

var runEntries = []Entry{
	{
		Name: "plot", Help: "Gives a named curve its value for this frame.", run: plot,
		Args: []Key{{Name: "name", Type: String, Longest: longestName, Required: true}, {Name: "value", Type: Number, Min: -math.MaxFloat64, Max: math.MaxFloat64, Required: true}},
	},
	{Name: "hud", Place: InHooks, Help: "Shows a line on screen for this frame.", Args: []Key{{Name: "text", Type: Any, Required: true}}, run: hud},
	{Name: "quit", Changes: true, Help: "Ends the run when this frame ends.", run: quit},
	{Name: "restart", Place: InHooks, Changes: true, Help: "When this frame ends, clears bodies, time and state, and starts again with the tuned params.", run: restart},
}

func plot(c call) int {
	c.must(c.stage.Plot(c.arg(0).Text, c.arg(1).Number))
	return 0
}

func hud(c call) int {
	c.run.HUD(sandbox.ToString(c.L, c.arg(0).lua))
	return 0
}

func quit(c call) int {
	c.stage.Quit()
	return 0
}

func restart(c call) int {
	c.run.Restart()
	return 0
}
