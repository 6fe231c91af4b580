package frame

import (
	"slices"

	"rubble/engine/world"
)

// Past is the stretch of world time that SeekTime can reach. It ends after the present if the run has gone back.
type Past struct {
	Kept     bool // the run keeps a history
	From, To float64
	Changes  []Change // in order of time
}

// Change is a save that was taken up, or a change of tuned values.
type Change struct {
	Time  float64
	Saved bool
	Text  string
}

// Equal reports whether two look the same.
func (p Past) Equal(other Past) bool {
	return p.Kept == other.Kept && p.From == other.From && p.To == other.To && slices.Equal(p.Changes, other.Changes)
}

// Preview is what will come of the changes that have been made in a pause. Its slices never change.
type Preview struct {
	Status string // for the user; "" if there is no preview
	Doubt  bool   // the Status says why it is cut short, or may be wrong
	// Where the selected body will be after each frame, and where it would have been without the changes.
	Path, GhostPath []world.Vec3
}

// Equal reports whether two look the same.
func (p Preview) Equal(other Preview) bool {
	return p.Status == other.Status && slices.Equal(p.Path, other.Path) && slices.Equal(p.GhostPath, other.GhostPath)
}
