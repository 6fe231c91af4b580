package field

import (
	"math"
	"math/bits"
)

// random is a SplitMix64 stream. Starting one costs nothing, so each body can have its own.
type random uint64

func newRandom(seed uint64) *random {
	r := random(seed)
	r = random(r.bits())
	return &r
}

func (r *random) bits() uint64 {
	*r += 0x9E3779B97F4A7C15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// fraction returns a number from 0 up to 1.
func (r *random) fraction() float64 { return float64(float64(r.bits()>>11) / (1 << 53)) }

func (r *random) between(lo, hi float64) float64 { return mix(lo, hi, r.fraction()) }

func (r *random) below(n int) int {
	high, _ := bits.Mul64(r.bits(), uint64(n))
	return int(high)
}

// direction returns a unit vector; a level one has no y.
func (r *random) direction(level bool) point {
	for {
		p := point{r.between(-1, 1), r.between(-1, 1), r.between(-1, 1)}
		if level {
			p[1] = 0
		}
		if s := p.squared(); s > 0 && s <= 1 {
			return point{}.plus(p, 1/math.Sqrt(s))
		}
	}
}

// gaussian returns three standard normal values, by the polar method.
func (r *random) gaussian() point {
	x, y := r.normalPair()
	z, _ := r.normalPair()
	return point{x, y, z}
}

func (r *random) normalPair() (float64, float64) {
	for {
		u, v := r.between(-1, 1), r.between(-1, 1)
		if s := squared(u, v, 0); s > 0 && s < 1 {
			scale := math.Sqrt(-2 * logarithm(s) / s)
			return float64(u * scale), float64(v * scale)
		}
	}
}
