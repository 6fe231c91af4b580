package link

import (
	"math"

	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/world"
)

// The angles, in radians, that a sub-step should stay within: of a link's turning, of a spring's vibration, and of a
// taut link's vibration from side to side.
const wantedTurn, wantedSpring, wantedTaut = 0.1, 0.5, 1

// easing is the share of its sub-steps that a step keeps of the last one's. A chain that has cracked once soon does again,
// and each change of the span lets the energy drift.
const easing = 0.97

// The sub-steps may cost about as much as one step of subStepWork links and bodies.
const subStepWork, fewestAllowed, mostAllowed = 30_000, 4, 32

// subSteps takes links that have been measured.
func (v *Stepper) subSteps(s *scene.Scene, set *Set) int {
	if len(v.links) == 0 {
		return 1
	}
	allowed := float64(max(fewestAllowed, min(mostAllowed, subStepWork/(len(v.links)+s.Bodies.Len()))))
	var square float64 // of the sub-steps that are wanted for a unit of time
	for i := range v.links {
		if v.ties[i].Edge == solver.None {
			continue
		}
		l, g := &v.links[i], &v.gauges[i]
		// Sub-steps are wasted on a spring that is too stiff for them all.
		vibration := l.Stiffness * g.crowding
		if l.Kind == world.Spring && vibration*s.Span*s.Span <= mostFollowed*allowed*allowed {
			square = max(square, vibration/(wantedSpring*wantedSpring))
		}
		if length := max(g.distance, l.Length); length > 0 {
			across := v.velocity(s, v.ends[i][1]).Sub(v.velocity(s, v.ends[i][0])).Cross(v.ties[i].Normal).Scale(1 / (length * wantedTurn))
			square = max(square, across.Dot(across), math.Abs(l.force)/length*g.crowding/(wantedTaut*wantedTaut))
		}
	}
	set.pace = min(allowed/s.Span, max(math.Sqrt(square), easing*set.pace))
	return int(max(1, min(allowed, math.Ceil(s.Span*set.pace))))
}

func (v *Stepper) velocity(s *scene.Scene, slot int32) vec3 {
	if slot == point {
		return vec3{}
	}
	return s.Bodies.Motion[s.Bodies.Row[slot]].Vel
}
