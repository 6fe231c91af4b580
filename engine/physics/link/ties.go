package link

import (
	"rubble/engine/physics/solver"
	"rubble/engine/world"
)

// The stiffness of a link is weighed here as stiffness x crowding x span², which bounds the square of the angle that
// its quickest vibration covers in a span. Past 4 the method would blow up.
const (
	// mostFollowed is as much of a spring as is followed. The rest is damped, and so acts more and more like a rod.
	// A taut link is stiff from the side too, by its tension over its length, and gives way at the same limit.
	mostFollowed = 2
	// rigid is how stiff a rod is where it meets others. With no give at all, the tension in a straight chain between
	// two fixed points would be infinite.
	rigid = 2e4
	// mostGive is the share of its length by which such a rod stretches under the most that it can pull.
	mostGive = mostFollowed / rigid
)

// mostMending is the share of its length by which a link that is off is put right in one sub-step.
const mostMending = 0.2

// beforeMove describes the first half of a link's impulse.
func (l *link) beforeMove(tie *solver.Tie, g *gauge, span float64, yanked bool) {
	g.before, tie.Pull, tie.Given = g.distance, l.force*span/2, 0
	l.limit(tie, g, span)
	if l.yields(g, span) {
		tie.Reach, tie.Parting, tie.Base = g.distance/span, 0, l.Stiffness*(g.distance-l.Length)*span/2
		tie.Compliance = 2 / (span * (l.Damping + l.calming(g, span)))
		return
	}
	most := mostMending * max(l.Length, g.distance)
	change := max(l.Length-g.distance, -most)
	if l.Kind != world.Rope {
		change = min(change, most)
	}
	// What brings links back to their lengths is taken away again after the move, and is no load.
	if yanked || g.distance > (1+mostGive)*l.Length {
		tie.Most = l.strongest(g, span)
	}
	tie.Reach, tie.Parting, tie.Base, tie.Compliance = (g.distance+change)/span, change/span, 0, 2*g.shared/rigid
}

// afterMove describes the whole of its impulse, of which the first half has been given.
func (l *link) afterMove(tie *solver.Tie, g *gauge, span float64) {
	tie.Pull, tie.Given, tie.Reach, tie.Parting, tie.Compliance = l.force*span, tie.Pull, 0, 0, 0
	l.limit(tie, g, span)
	l.stiff = l.calming(g, span) > 0
	if l.Kind == world.Rope {
		tie.Parting = max(0, l.Length-g.distance) / span
	} else if l.yields(g, span) {
		// Damping by the mean rate is of second order, but only so much of it can be had without overshooting.
		early := min(l.Damping, 2/(span*g.crowding))
		force := float64(l.Stiffness*(g.distance-l.Length)) + early*(g.distance-g.before)/span
		tie.Base = tie.Given + float64(force*span/2)
		tie.Compliance = 2 / (span * (l.Damping - early + l.calming(g, span)))
	}
}

// yields reports whether the link is a spring, and softer than a rod.
func (l *link) yields(g *gauge, span float64) bool {
	return l.Kind == world.Spring && l.Stiffness*g.shared*span*span < rigid
}

// calming returns the damping that a spring needs, besides its own, so as not to blow up.
func (l *link) calming(g *gauge, span float64) float64 {
	return float64(max(0, l.Stiffness-mostFollowed/(g.crowding*span*span)) * span)
}

// strongest returns the most impulse that half a span can give without blowing up.
func (l *link) strongest(g *gauge, span float64) float64 {
	return mostFollowed * max(g.distance, l.Length) / (2 * g.crowding * span)
}

// jammed reports whether something kept the link too long in the move. The pull against that shows only before the move.
func (l *link) jammed(g *gauge, span float64) bool {
	const tooLong, leastMending = 0.01, 0.001 // shares of its length
	return !l.yields(g, span) && min(g.before, g.distance) > (1+tooLong)*l.Length && g.before-g.distance < leastMending*l.Length
}

// limit bounds the half of a link's impulse that is yet to be given. One that breaks gives no more than it can bear.
func (l *link) limit(tie *solver.Tie, g *gauge, span float64) {
	const justOver = 1 + 1e-9
	most := l.strongest(g, span)
	tie.Least, tie.Most = tie.Given-most, tie.Given+most
	if l.Kind == world.Rope {
		tie.Least = max(0, tie.Least)
	}
	if l.Breaks > 0 {
		tie.Most = min(tie.Most, l.Breaks*span*justOver)
	}
}
