package api

import (
	"math"

	"rubble/engine/world"
	"rubble/scripting/api/clone"
)

const historySetting = "world.history"

var historyKey = Key{
	Name: "history", Type: Number, Max: world.Largest, Usual: [2]float64{0, 60},
	Help: "How much world time rewind keeps. By default a window keeps what fits in 256 MB, and a headless run none.",
}

// History returns how much world time is to be kept.
func (s Settings) History(window bool) float64 {
	if value := s[Path{Name: historySetting}]; value.IsSet() || !window {
		return value.Number
	}
	return math.Inf(1)
}

var rewindEntries = []Entry{{
	Name: "rewind", Place: InHooks, Changes: true, Yields: true,
	Help: "When this frame ends, takes the world and the script back by some world time, or as far as the history reaches.",
	Args: []Key{
		{Name: "time", Type: Number, Max: math.Inf(1), Required: true},
		{Name: "keep", Type: Table, Help: "Its entries are then copied into state."},
	},
}}

// Rewind is a call of rewind.
type Rewind struct {
	Time float64
	Site Site

	packed clone.Packed
	keep   clone.Ref
}
