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
	// A lift costs more than a solve. So the more contacts are awake, the further their piles may sink first, in radii.
	sagPerContact, mostSag = 7.5e-6, 0.15
	leastLift              = 0.02 // the share of the way that is worth a solve
)

// lift holds only scratch.
type lift struct {
	acts    bool    // in this sub-step
	energy  float64 // at its start
	byBlock []sag
	shift   shift
}

// sag is what the loads of some contacts tell of their overlaps.
type sag struct {
	work   float64 // of parting them
	depth  float64 // the loads times the overlaps in radii
	weight float64 // the loads that the ground bears; the depth over this is how far the piles have sunk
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

func (k *sag) add(s *scene.Scene, m *manifold, edge solver.Edge, load *solver.Load) {
	if room := m.room(); room < 0 {
		k.work, k.depth = k.work-room*load.Normal/s.Span, k.depth-room*load.Normal/m.radius
	}
	if edge[0] == solver.Ground {
		k.weight -= load.Friction.AddScaled(m.Normal, load.Normal).Dot(s.Box.Gravity) / s.Box.Pull
	} else if edge[1] == solver.Ground {
		k.weight += load.Friction.AddScaled(m.Normal, load.Normal).Dot(s.Box.Gravity) / s.Box.Pull
	}
}

// sumSag reads only a sample of many contacts.
func (v *Solver) sumSag(team blocks.Team, s *scene.Scene, set *Set) (all sag) {
	const samples = 8192
	l, stride := &v.lift, int32(blocks.Of(len(v.edges), samples))
	l.byBlock = blocks.Resized(l.byBlock, blocks.Of(len(v.edges), blocks.Rows))
	blocks.Over(team, len(v.edges), func(block int, from, to int32) {
		var part sag
		for i := from; i < to; i += stride {
			if v.edges[i] != solver.None {
				part.add(s, &v.manifolds[i], v.edges[i], &set.all[i].load[afterMove])
			}
		}
		l.byBlock[block] = part
	})
	for _, part := range l.byBlock {
		all = sag{all.work + part.work, all.depth + part.depth, all.weight + part.weight}
	}
	all.work *= float64(stride)
	return all
}

// liftSunken follows the last solve of a sub-step. A free island starts no lift, as its angular momentum would change.
func (v *Solver) liftSunken(team blocks.Team, s *scene.Scene, set *Set, search *broad.Phase, ties []solver.Tie) {
	l := &v.lift
	if !l.acts {
		return
	}
	all := v.sumSag(team, s, set)
	if all.weight <= 0 || all.depth <= min(mostSag, sagPerContact*float64(len(v.edges)+len(ties)))*all.weight {
		return
	}
	lost := l.energy - energyOf(s, sumFree(team, s))
	if lost <= leastLift*all.work {
		return
	}
	l.shift.begin(s)
	for members := range v.impulses.Islands() {
		if !slices.ContainsFunc(members, func(index int32) bool { return slices.Contains(v.edges[index][:], solver.Ground) }) {
			continue
		}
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
