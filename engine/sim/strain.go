package sim

import (
	"fmt"

	"rubble/engine/physics"
)

// strainNotice says once in a run that the step is too long for its forces.
type strainNotice struct{ given bool }

func (n *strainNotice) tell(strain physics.Strain, dt float64) []string {
	if strain.Rate == 0 || n.given {
		return nil
	}
	n.given = true
	cause, other := fmt.Sprintf("the force on body %d", strain.Body), "soften the force"
	if strain.Other != 0 {
		cause, other = fmt.Sprintf("the pull of body %d on body %d", strain.Other, strain.Body), "give the bodies larger radii"
	}
	if strain.Rate*dt <= 1 {
		return []string{fmt.Sprintf("a movement pass fell behind, and covered too long a time for %s, so the motion is "+
			"wrong; use lockstep mode, or %s", cause, other)}
	}
	return []string{fmt.Sprintf("dt = %.3g is too long for %s, and the step cannot be cut fine enough, so the motion is "+
		"wrong; lower dt towards %.1g, or %s", dt, cause, 1/strain.Rate, other)}
}
