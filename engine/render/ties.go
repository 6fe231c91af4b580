package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// drawTies draws rods straight, slack ropes sagging and springs in zigzags, each as thick as suits its bodies.
func drawTies(p *pen, f *frame.Frame) {
	const leastShaped = 14 // points on the screen, below which a tie is only a line
	first := len(p.strokes)
	for i := 0; i < len(f.Ties) && len(p.strokes)-first < mostFigureStrokes; i++ {
		tie := &f.Ties[i]
		from, to := p.view.Local(tie.From), p.view.Local(tie.To)
		middle := from.Add(to).Scale(0.5)
		points := p.focal / p.scale / middle.Length() // for a unit of length in view space
		radius := p.view.Sized(tie.Radius, middle)
		ink := ink{rgb: inkOf(tie.Color, &f.Look), opacity: 1, width: max(1, min(3, 0.07*radius*points))}
		if tie.Color.A == 0 {
			ink.opacity = 0.7
		}
		if tie.Anchored {
			drawCircle(p, to, ink.width*to.Length()*p.scale/p.focal, ink)
		}
		switch shaped := to.Sub(from).Length()*points >= leastShaped; {
		case tie.Kind == world.Spring && shaped:
			drawSpring(p, tie, from, to, radius, ink)
		case tie.Kind == world.Rope && shaped:
			drawRope(p, tie, f.Space.Gravity, ink)
		default:
			p.line(from, to, ink)
		}
	}
}

// drawSpring draws a zigzag that faces the camera. Its turns are counted from the length at rest, so they open as it stretches.
func drawSpring(p *pen, tie *frame.Tie, from, to world.Vec3, radius float64, ink ink) {
	const straight = 0.2 // the share at each end
	along, bends := to.Sub(from), 2*max(3, min(12, math.Round(tie.Length/tie.Radius)))
	aside := along.Cross(from).Normalize().Scale(0.4 * radius)
	last := from.AddScaled(along, straight)
	p.line(from, last, ink)
	for i := 0.5; i < bends; i++ {
		next := from.AddScaled(along, straight+(1-2*straight)*i/bends).Add(aside)
		p.line(last, next, ink)
		last, aside = next, aside.Scale(-1)
	}
	end := to.AddScaled(along, -straight)
	p.line(last, end, ink)
	p.line(end, to, ink)
}

// drawRope draws a parabola of about the rope's length.
func drawRope(p *pen, tie *frame.Tie, gravity world.Vec3, ink ink) {
	const pieces, leastSlack = 16, 1e-3
	along := tie.To.Sub(tie.From)
	distance, last := along.Length(), p.view.Local(tie.From)
	if slack := tie.Length - distance; slack > leastSlack*tie.Length {
		if gravity == (world.Vec3{}) {
			gravity = world.Vec3{X: along.Y, Y: -along.X}
		}
		sag := gravity.Normalize().Scale(math.Sqrt(slack * (3*distance/8 + slack/4)))
		for share := 1.0 / pieces; share < 1; share += 1.0 / pieces {
			next := p.view.Local(tie.From.AddScaled(along, share).AddScaled(sag, 4*share*(1-share)))
			p.line(last, next, ink)
			last = next
		}
	}
	p.line(last, p.view.Local(tie.To), ink)
}
