package render

import (
	"math"
	"slices"
	"strconv"

	"rubble/engine/frame"
)

const (
	// mostSamples is how many bodies are sampled to find the range of a scale.
	mostSamples = 1000
	// narrowingDelay is for how many steps a scale stays too wide before it narrows.
	narrowingDelay = 180
)

// scale is a range of values between round numbers. It ignores a few outliers and holds still while the values
// roughly fit, so that a colour keeps its meaning.
type scale struct {
	low, high   float64
	logarithmic bool
	isBlank     bool   // all values were zero at the last fit
	fitted      uint64 // the last step at which the values filled it
	samples     []float64
}

func massOf(body *frame.Body) float64 { return float64(body.Mass) }

func speedOf(body *frame.Body) float64 { return vector(body.Vel).Length() }

// sample returns the least and the greatest of the free bodies' values, without a share of outliers at each end.
func (s *scale) sample(f *frame.Frame, value func(*frame.Body) float64, outliers float64) (least, most float64) {
	s.samples = s.samples[:0]
	for i := 0; i < len(f.Bodies); i += len(f.Bodies)/mostSamples | 1 {
		if v := value(&f.Bodies[i]); !f.Bodies[i].Fixed && v > 0 && v <= math.MaxFloat64 {
			s.samples = append(s.samples, v)
		}
	}
	if len(s.samples) == 0 {
		return 1, 1
	}
	slices.Sort(s.samples)
	skipped := int(outliers * float64(len(s.samples)))
	return s.samples[skipped], s.samples[len(s.samples)-1-skipped]
}

func (s *scale) fitSpeeds(f *frame.Frame) {
	_, most := s.sample(f, speedOf, 0.02)
	if len(s.samples) == 0 && s.high > 0 {
		return
	}
	s.fit(f.Number, 0, roundUp(most), most > 1.1*s.high, most < 0.45*s.high)
}

func (s *scale) fitMasses(f *frame.Frame) {
	least, most := s.sample(f, massOf, 0.005)
	low, high := 0.0, roundUp(most)
	if most > 20*least {
		low, high = decade(least), 10*decade(0.999*most)
	}
	s.fit(f.Number, low, high, most > 1.1*s.high || least < 0.9*s.low, low != s.low || high != s.high)
	s.logarithmic = s.low > 0
}

// fitAttributes takes in every body, fixed ones too, as one that stands out is often what the colours are for.
func (s *scale) fitAttributes(f *frame.Frame) {
	var least, most float64
	for i := range f.Bodies {
		value := float64(f.Bodies[i].Attribute)
		least, most = min(least, value), max(most, value)
	}
	outwards := func(size float64) float64 {
		if size == 0 {
			return 0
		}
		return roundUp(min(size, math.MaxFloat32))
	}
	low, high := 0-outwards(-least), outwards(most)
	if low == high {
		high = 1
	}
	wasBlank := s.isBlank
	s.isBlank = least == most
	s.fit(f.Number, low, high, most > s.high || least < s.low || wasBlank && !s.isBlank || s.low == s.high, high-low < 0.45*(s.high-s.low))
}

// fit takes a new range at once if the old one is too tight or the run has restarted, and after narrowingDelay if it
// is too loose.
func (s *scale) fit(step uint64, low, high float64, tight, loose bool) {
	if tight || step < s.fitted || loose && step-s.fitted > narrowingDelay {
		s.low, s.high, loose = low, high, false
	}
	if !loose {
		s.fitted = step
	}
}

// share returns how far along the scale a value lies, from 0 to 1.
func (s *scale) share(value float64) float64 {
	share := (value - s.low) / (s.high - s.low)
	if s.logarithmic {
		share = math.Log(value/s.low) / math.Log(s.high/s.low)
	}
	if !(share > 0) {
		return 0
	}
	return min(share, 1)
}

func (s *scale) ticks() (ticks []Tick) {
	middle := (s.low + s.high) / 2
	if s.logarithmic {
		middle = decade(math.Sqrt(s.low * s.high))
	}
	for _, value := range []float64{s.low, middle, s.high} {
		label := strconv.FormatFloat(value, 'g', 4, 64)
		ticks = append(ticks, Tick{At: s.share(value), Label: label})
	}
	return ticks
}

// decade returns the greatest power of ten that a value reaches, give or take the error of a float32.
func decade(value float64) float64 { return math.Pow10(int(math.Floor(math.Log10(value) + 1e-6))) }

// roundUp returns the least round number that is no less than a value.
func roundUp(value float64) float64 {
	unit := decade(value)
	for _, digits := range []float64{1, 1.5, 2, 3, 4, 6, 8} {
		if value <= digits*unit*(1+1e-6) {
			return digits * unit
		}
	}
	return 10 * unit
}
