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

// The sub-steps may cost about as much as one step of subStepWork links and bodies.
const subStepWork, fewestAllowed, mostAllowed = 30_000, 4, 32

// subSteps returns how many sub-steps the links need. They must have been measured.
func (v *Stepper) subSteps(s *scene.Scene, set *Set) int {
	if len(v.links) == 0 {
		return 1
	}
	allowed := max(fewestAllowed, min(mostAllowed, subStepWork/(len(v.links)+s.Bodies.Len())))
	var square float64 // of the sub-steps that are wanted for a unit of time
	for i := range v.links {
		if v.ties[i].Edge == solver.None {
			continue
		}
		l, g := &v.links[i], &v.gauges[i]
		// Sub-steps are wasted on a spring that is too stiff for them all.
		vibration := l.Stiffness * g.crowding
		if l.Kind == world.Spring && vibration*s.Span*s.Span <= float64(mostFollowed*allowed*allowed) {
			square = max(square, vibration/(wantedSpring*wantedSpring))
		}
		if length := max(g.distance, l.Length); length > 0 {
			across := v.velocity(s, v.ends[i][1]).Sub(v.velocity(s, v.ends[i][0])).Cross(v.ties[i].Normal).Scale(1 / (length * wantedTurn))
			square = max(square, across.Dot(across), math.Abs(l.force)/length*g.crowding/(wantedTaut*wantedTaut))
		}
	}
	return set.pace.follow(int(max(1, min(float64(allowed), math.Ceil(s.Span*math.Sqrt(square))))), allowed)
}

// pace is a number of sub-steps that rises at once and falls late. The energy drifts with each change of it, and a
// chain that has cracked once soon does again.
type pace struct{ subSteps, idle int }

func (p *pace) follow(wanted, allowed int) int {
	const patience = 20 // steps for each sub-step that is allowed, so a large world, where they cost most, has the least
	p.idle++
	if 2*wanted > p.subSteps {
		p.idle = 0
	}
	if wanted > p.subSteps || p.idle > patience*allowed {
		p.subSteps, p.idle = max(wanted, p.subSteps/2), 0
	}
	return min(p.subSteps, allowed)
}

func (v *Stepper) velocity(s *scene.Scene, slot int32) vec3 {
	if slot == point {
		return vec3{}
	}
	return s.Bodies.Motion[s.Bodies.Row[slot]].Vel
}
