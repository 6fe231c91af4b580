package raster

// paintStroke mirrors stroke.frag. It steps along the axis on which the stroke is longer, and leaves out the end,
// so that strokes join without a seam.
func (b *band) paintStroke(s *Stroke) {
	reach := s.Width/2 + 0.5
	along, across := 0, 1
	if abs(s.To[1]-s.From[1]) > abs(s.To[0]-s.From[0]) {
		along, across = 1, 0
	}
	from, to := s.From, s.To
	if from[along] > to[along] {
		from, to = to, from
	}
	length := to[along] - from[along]
	if !(length > 0) {
		return
	}
	slope := (to[across] - from[across]) / length
	widening := root(1 + slope*slope)
	least, limit, step := [2]int{0, b.bottom}, [2]int{b.width, b.top}, [2]int{1, b.stride}
	color, opacity, origin := packed(s.Paint), float32(s.Paint[3]), b.index(0, 0)
	fromDepth := float32(depthOf(from[2]))
	deepening, narrowing := (float32(depthOf(to[2]))-fromDepth)/length, 1/widening
	for i := max(int(from[along]+0.5), least[along]); i < min(int(to[along]+0.5), limit[along]); i++ {
		gone := float32(i) + 0.5 - from[along]
		middle, depth := from[across]+gone*slope, uint32(fromDepth+gone*deepening)
		first, last := Span(middle, reach*widening, limit[across])
		for j := max(first, least[across]); j <= last; j++ {
			if at := origin + i*step[along] + j*step[across]; depth <= b.depths[at] {
				cover := uint32(min(max(int(opacity*(reach-abs(float32(j)+0.5-middle)*narrowing)), 0), int(s.Paint[3])))
				b.pixels[at] = mixed(b.pixels[at], color, cover, cover)
			}
		}
	}
}

// paintGlow mirrors glow.frag.
func (b *band) paintGlow(g *Glow) {
	bottom, top := b.rows(g.Y, g.Radius)
	first, last := Span(g.X, g.Radius, b.width)
	color, depth, scale := packed(g.Paint), depthOf(g.Distance), 1/(g.Radius-g.Core)
	for row := bottom; row <= top; row++ {
		for column := first; column <= last; column++ {
			right, up := float32(column)+0.5-g.X, float32(row)+0.5-g.Y
			off, at := root(right*right+up*up), b.index(column, row)
			if off >= g.Radius || depth > b.depths[at] {
				continue
			}
			out := positive(off-g.Core) * scale
			cover, lit := uint32(float32(g.Paint[3])*(1-out*out)/(1+9*out*out+glowFall*out*min(g.Core, 1))), color
			if g.Core > 0 && off < g.Core+0.5 {
				white := uint32(200 * root(positive(1-off*off/(g.Core*g.Core))))
				cover, lit = max(cover, uint32(256*min(g.Core+0.5-off, 1))), mixed(color, 0xffffff, white, white)
			}
			b.pixels[at] = mixed(b.pixels[at], lit, cover, cover)
		}
	}
}

// glowFall makes the light round a core fade faster than that of a flash.
const glowFall = 9
