package widget

import (
	"math"
	"strings"
	"testing"
)

func TestLogarithmicAxesEndOnRoundValues(t *testing.T) {
	for span, want := range map[[2]float64]string{
		{0.3, 40}: "0.2 0.5 1 2 5 10 20 50", {1, 1000}: "1 10 100 1,000", {3, 3}: "2.0 2.5 3.0 3.5 4.0 4.5 5.0", {1e-30, 1e30}: "1e-30 1e-20 1e-10 1 1e10 1e20 1e30",
	} {
		var labels []string
		for _, mark := range aroundLogs(math.Log10(span[0]), math.Log10(span[1])).logMarks(8) {
			labels = append(labels, mark.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("from %g to %g the marks are %q, want %q", span[0], span[1], got, want)
		}
	}
}
