package force

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// mostExactPairs is the number of pairs up to which the energy of attraction is summed pair by pair.
const mostExactPairs = 1 << 24

// Energy returns the energy of attraction, in which each pair counts once whether one of the two attracts or both,
// and its virial. With very many pairs, far groups count as one mass.
func Energy(team blocks.Team, s *scene.Scene) (energy, virial float64) {
	var sources Tree
	var all []point
	b := s.Bodies
	if s.Space.G == 0 || !s.Space.SelfGravity && !b.MayAttract() {
		return 0, 0
	}
	for _, row := range b.Row {
		if row < 0 {
			continue
		}
		p := point{mass: mass{pos: b.Motion[row].Pos, radius: b.Motion[row].Radius, amount: b.Trait[row].Mass, row: row}}
		if s.Space.SelfGravity || b.Trait[row].Flags&world.Attracts != 0 {
			sources.points = append(sources.points, p)
			p.amount /= 2 // the other one counts the pair too
		}
		all = append(all, p)
	}
	if len(all)*len(sources.points) > mostExactPairs {
		sources.build()
	}
	wells := make([]well, len(all))
	team.Run(blocks.Of(len(all), directRows), func(block int) {
		for i := block * directRows; i < min((block+1)*directRows, len(all)); i++ {
			wells[i] = sources.wellAt(s, &all[i].mass)
		}
	})
	for i, w := range wells {
		weight := s.Space.G * all[i].amount
		energy, virial = energy-float64(weight*w.depth), virial-float64(weight*w.virial)
	}
	return energy, virial
}

// well is the energy and the virial that some sources give a body, for each unit of G and of its mass, and negated.
type well struct{ depth, virial float64 }

// add is the integral of the law in pull.
func (w *well) add(s *scene.Scene, p, source *mass) {
	if source.row == p.row {
		return
	}
	distance, core := s.Box.Nearest(source.pos.Sub(p.pos)).Length(), max(p.radius, source.radius)
	if distance >= core {
		w.depth, w.virial = w.depth+source.amount/distance, w.virial+source.amount/distance
		return
	}
	inside := distance * distance / (core * core)
	w.depth, w.virial = w.depth+source.amount*(3-inside)/(2*core), w.virial+source.amount*inside/core
}

func (t *Tree) wellAt(s *scene.Scene, p *mass) (w well) {
	addPoints := func(points []point) {
		for i := range points {
			w.add(s, p, &points[i].mass)
		}
	}
	if len(t.nodes) == 0 {
		addPoints(t.points)
	}
	for index := int32(0); index < int32(len(t.nodes)); {
		n := &t.nodes[index]
		switch d := s.Box.Nearest(n.pos.Sub(p.pos)); {
		case d.Dot(d) > 4*n.opening && d.Length() > max(p.radius, n.radius)+n.half.Length():
			w.add(s, p, &mass{pos: n.pos, amount: n.amount, row: -1})
		case n.next == index+1:
			addPoints(t.points[n.from:n.to])
		default:
			index++
			continue
		}
		index = n.next
	}
	return w
}
