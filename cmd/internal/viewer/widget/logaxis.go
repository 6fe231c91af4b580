package widget

import "math"

// aroundLogs returns an axis of logarithms to base 10 that holds lo and hi, and ends on 1, 2 or 5 times a power of ten.
func aroundLogs(lo, hi float64) Axis {
	axis := Axis{math.Floor(lo), math.Floor(hi) + 1}
	for _, digit := range [...]float64{1, 2, 5} {
		if end := math.Floor(lo) + math.Log10(digit); end <= lo {
			axis.From = end
		}
		if end := math.Floor(hi) + math.Log10(digit); end >= hi && end > lo {
			axis.To = min(axis.To, end)
		}
	}
	return axis
}

// logMarks is Marks for an axis of logarithms: powers of ten, and 2 and 5 times those if there is room.
func (a Axis) logMarks(count float64) (marks []Mark) {
	span, digits := a.To-a.From, []float64{1}
	if span < 0.7 { // too few of those fall within it
		even := Axis{math.Pow(10, a.From), math.Pow(10, a.To)}
		marks = even.Marks(count)
		for i := range marks {
			marks[i].Share = a.Share(math.Log10(even.From + marks[i].Share*(even.To-even.From)))
		}
		return marks
	}
	if 3*span <= count {
		digits = []float64{1, 2, 5}
	}
	stride := max(math.Round(a.step(count)), 1)
	for power := math.Floor(a.From/stride) * stride; power <= a.To+1e-6 && len(marks) < 64; power += stride {
		for _, digit := range digits {
			if share := a.Share(power + math.Log10(digit)); share > -1e-6 && share < 1+1e-6 {
				marks = append(marks, Mark{share, Number(digit * math.Pow(10, power))})
			}
		}
	}
	return marks
}
