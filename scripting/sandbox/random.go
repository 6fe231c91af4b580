package sandbox

import "math/rand/v2"

// Random is a stream behind math.random. It may outlive a State, and a copy of
// the struct is a snapshot of the stream. It is not safe for concurrent use.
type Random struct{ source rand.PCG }

// NewRandom returns the stream that seed names, the same on every machine.
func NewRandom(seed uint64) *Random {
	r := &Random{}
	r.Seed(seed)
	return r
}

// Seed restarts the stream.
func (r *Random) Seed(seed uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15 // spreads neighbouring seeds over the state
	r.source.Seed(seed*goldenRatio, seed^goldenRatio)
}

// Uint64 returns the next 64 bits.
func (r *Random) Uint64() uint64 { return r.source.Uint64() }

// Float64 returns the next number in [0, 1).
func (r *Random) Float64() float64 { return float64(r.Uint64()>>11) / (1 << 53) }
