package widget

import (
	"math"
	"strconv"
	"strings"
)

// Number writes a value to four digits, keeping its whole part, and with an exponent only if it is huge or tiny.
func Number(value float64) string {
	if value == 0 || !finite(value) {
		return strconv.FormatFloat(value+0, 'g', -1, 64)
	}
	number, exponent, has := strings.Cut(Rounded(value, math.Abs(value)/1000, math.Abs(value)), "e")
	if strings.Contains(number, ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	if has {
		return number + "e" + exponent
	}
	return number
}

// Rounded writes a value with just the digits that show a change of step. Values with the same size get the same notation.
func Rounded(value, step, size float64) string {
	if !finite(value) || !finite(step) || step <= 0 {
		return strconv.FormatFloat(value, 'g', 4, 64)
	}
	last := int(math.Floor(math.Log10(step) + 1e-9))
	if size < 1e7 && size >= 1e-3 || size == 0 {
		text := strconv.FormatFloat(value, 'f', min(max(-last, 0), 12), 64)
		if strings.Trim(text, "-0.") == "" {
			text = strings.TrimPrefix(text, "-")
		}
		return Grouped(text)
	}
	if math.Abs(value) < step/2 {
		return "0"
	}
	digits := int(math.Floor(math.Log10(math.Abs(value))+1e-9)) - last
	number, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', min(max(digits, 0), 9), 64), "e")
	return number + "e" + strings.TrimPrefix(exponent[:1], "+") + strings.TrimPrefix(exponent[1:], "0")
}

// Grouped puts commas between the thousands of a written number.
func Grouped(number string) string {
	whole, _, _ := strings.Cut(number, ".")
	for i := len(whole) - 3; i > 0 && whole[i-1] != '-'; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// Axis is the span of values along one side of a chart.
type Axis struct{ From, To float64 }

// Share returns how far along the axis a value lies.
func (a Axis) Share(value float64) float64 { return (value - a.From) / (a.To - a.From) }

// step returns 1, 2 or 5 times a power of ten, so that about so many steps span the axis.
func (a Axis) step(count float64) float64 {
	rough := (a.To - a.From) / max(count, 1)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= rough*0.999 {
			return multiple * power
		}
	}
	return 10 * power
}

// Mark is a round value on an axis.
type Mark struct {
	Share float64
	Label string
}

// Marks returns round values on the axis, with at most so many steps between them.
func (a Axis) Marks(count float64) []Mark { return a.marksEvery(a.step(count)) }

func (a Axis) marksEvery(step float64) (marks []Mark) {
	const most = 64
	for n := math.Ceil(a.From/step - 1e-6); n <= a.To/step+1e-6 && len(marks) < most; n++ {
		marks = append(marks, Mark{a.Share(n * step), Rounded(n*step, step, max(-a.From, a.To))})
	}
	return marks
}

// around returns an axis that holds lo and hi and ends on round values, and its marks. It is never so narrow that
// the rounding errors of a conserved value fill it.
func around(lo, hi, count float64) (Axis, []Mark) {
	if lo > 0 && lo < hi/3 {
		lo = 0
	}
	if size := max(-lo, hi); size < 1e-300 {
		lo, hi = 0, 1
	} else if hi-lo < size/500 {
		lo, hi = lo-size/1000, hi+size/1000
	}
	step := Axis{lo, hi}.step(count)
	axis := Axis{math.Floor(lo/step) * step, math.Ceil(hi/step) * step}
	return axis, axis.marksEvery(step)
}
