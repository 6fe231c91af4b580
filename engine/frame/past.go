package frame

import "slices"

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
