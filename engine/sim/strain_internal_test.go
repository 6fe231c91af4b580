package sim

import (
	"strings"
	"testing"

	"rubble/engine/physics"
)

func TestAStrainThatDtCouldFollowIsBlamedOnThePass(t *testing.T) {
	for dt, want := range map[float64]string{0.002: "a movement pass fell behind", 0.5: "lower dt towards 0.1"} {
		if got := new(strainNotice).tell(physics.Strain{Rate: 10, Body: 1}, dt); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("at dt = %v the notices are %q, want %q", dt, got, want)
		}
	}
}
