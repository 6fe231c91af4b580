package contact

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/world"
)

// A slow hit can drive a body into one that it rests on, until the move ends. Pushing it out in later steps would show
// as a gain of energy. So under gravity the bodies are shifted apart right after the move, and only as far as the energy
// that the sub-step has lost can lift them.
const (
	freeDepth = 0.004 // the overlap of two bodies that is left, in radii
	// A lift costs more than a solve. So the more contacts are awake, the more height a pile may lose first, in radii.
	sagPerContact, mostSag = 7.5e-6, 0.15
	leastLift              = 0.02 // the share of the way that is worth a solve
)

// lift holds only scratch.
type lift struct {
	acts   bool      // in this sub-step
	energy float64   // at its start
	sunken [][]int32 // islands
	shift  shift
}

// sag is what the loads of an island tell of its overlaps.
type sag struct {
	work     float64 // of parting them
	depth    float64 // the loads times the overlaps in radii
	weight   float64 // the loads that the ground bears; the depth over this is how much height the pile has lost
	mostLoad float64 // takes the place of the weight if the ground is only at its side
}

// sumFree leaves out the fixed bodies. Beside a planet's mass, all changes would be lost in rounding.
func sumFree(team blocks.Team, s *scene.Scene) *scene.Totals {
	return scene.SumWithout(team, s.Bodies, world.Fixed)
}

func energyOf(s *scene.Scene, totals *scene.Totals) float64 {
	return totals.KineticEnergy - totals.Moment.Dot(s.Box.Gravity)
}

// room returns how far two sides may close. It is negative if they have sunk in.
func (m *manifold) room() float64 {
	if m.partner.Kind == scene.Wall {
		return m.gap + float64(WallDepth*m.radius)
	}
	return m.gap + float64(freeDepth*m.radius)
}

func onGround(edge solver.Edge) bool { return min(edge[0], edge[1]) == solver.Ground }

// bear notes an impulse that is taken from the first side of an edge, and given to the second.
func (k *sag) bear(s *scene.Scene, edge solver.Edge, impulse vec3) {
	if edge[0] == solver.Ground {
		k.weight -= impulse.Dot(s.Box.Gravity) / s.Box.Pull
	} else if edge[1] == solver.Ground {
		k.weight += impulse.Dot(s.Box.Gravity) / s.Box.Pull
	}
}

// sagOf reads only a sample of a large island's contacts.
func (v *Solver) sagOf(s *scene.Scene, set *Set, members []int32) (k sag) {
	const samples = 4096
	stride := blocks.Of(len(members), samples)
	for i := 0; i < len(members); i += stride {
		m, load := &v.manifolds[members[i]], &set.all[members[i]].load[afterMove]
		if room := float64(stride) * m.room(); room < 0 {
			k.work, k.depth = k.work-room*load.Normal/s.Span, k.depth-room*load.Normal/m.radius
		}
		k.mostLoad = max(k.mostLoad, load.Normal)
		if edge := v.edges[members[i]]; onGround(edge) {
			k.bear(s, edge, load.Friction.AddScaled(m.Normal, load.Normal).Scale(float64(stride)))
		}
	}
	return k
}

// findSunken lists the islands that have sunk too far, and returns the work of lifting them. A free island is not among
// them, as a lift would change its angular momentum.
func (v *Solver) findSunken(s *scene.Scene, set *Set, ties []solver.Tie) (work float64) {
	l, allowed := &v.lift, min(mostSag, sagPerContact*float64(len(v.edges)+len(ties)))
	l.sunken = l.sunken[:0]
	for members, tied := range v.impulses.Islands() {
		k := v.sagOf(s, set, members)
		if k.depth == 0 {
			continue
		}
		grounded := slices.ContainsFunc(members, func(index int32) bool { return onGround(v.edges[index]) })
		for _, index := range tied {
			tie := &ties[int(index)-len(v.edges)]
			k.bear(s, tie.Edge, tie.Normal.Scale(-tie.Pull))
			grounded = grounded || tie.Pull != 0 && onGround(tie.Edge)
		}
		if grounded && k.depth > allowed*max(k.weight, k.mostLoad) {
			l.sunken, work = append(l.sunken, members), work+k.work
		}
	}
	return work
}

// lost returns the energy that hits and contacts have taken in this sub-step.
func (l *lift) lost(team blocks.Team, s *scene.Scene, ties []solver.Tie) float64 {
	lost := l.energy - energyOf(s, sumFree(team, s))
	if len(ties) > 0 {
		lost -= s.Links.Absorbed(s)
	}
	if len(s.Acceleration) > 0 { // the work of the second kick; the first came before the energy was noted
		for _, row := range s.Bodies.Row {
			if row >= 0 {
				kick := s.Acceleration[row].Scale(s.Span / 2)
				lost += float64(s.Bodies.Trait[row].Mass * kick.Dot(s.Bodies.Motion[row].Vel.AddScaled(kick, -0.5)))
			}
		}
	}
	return lost
}

// liftSunken follows the last solve of a sub-step.
func (v *Solver) liftSunken(team blocks.Team, s *scene.Scene, set *Set, search *broad.Phase, ties []solver.Tie) {
	l := &v.lift
	if !l.acts {
		return
	}
	work := v.findSunken(s, set, ties)
	if work == 0 {
		return
	}
	lost := l.lost(team, s, ties)
	if lost <= leastLift*work {
		return
	}
	l.shift.begin(s)
	for _, members := range l.sunken {
		for _, index := range members {
			if m := &v.manifolds[index]; m.room() < 0 || m.partner.Wall != 0 {
				l.shift.part(m)
			}
		}
	}
	for i := range ties {
		l.shift.keep(&ties[i])
	}
	l.shift.spread(s, search)
	l.shift.move(team, s, lost)
}
