package render

// paintStroke mirrors stroke.frag. It steps along the axis on which the stroke is longer, and leaves out the end,
// so that strokes join without a seam.
func (b *band) paintStroke(s *stroke) {
	reach := s.width/2 + 0.5
	along, across := 0, 1
	if abs(s.to[1]-s.from[1]) > abs(s.to[0]-s.from[0]) {
		along, across = 1, 0
	}
	from, to := s.from, s.to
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
	color, opacity, origin := packed(s.paint), float32(s.paint[3]), b.index(0, 0)
	fromDepth := float32(depthOf(from[2]))
	deepening, narrowing := (float32(depthOf(to[2]))-fromDepth)/length, 1/widening
	for i := max(int(from[along]+0.5), least[along]); i < min(int(to[along]+0.5), limit[along]); i++ {
		gone := float32(i) + 0.5 - from[along]
		middle, depth := from[across]+gone*slope, uint32(fromDepth+gone*deepening)
		first, last := span(middle, reach*widening, limit[across])
		for j := max(first, least[across]); j <= last; j++ {
			if at := origin + i*step[along] + j*step[across]; depth <= b.depths[at] {
				cover := uint32(min(max(int(opacity*(reach-abs(float32(j)+0.5-middle)*narrowing)), 0), int(s.paint[3])))
				b.pixels[at] = mixed(b.pixels[at], color, cover, cover)
			}
		}
	}
}

// paintGlow mirrors glow.frag.
func (b *band) paintGlow(g *speck) {
	bottom, top := b.rows(g.y, g.radius)
	first, last := span(g.x, g.radius, b.width)
	color, depth, scale := packed(g.paint), depthOf(g.distance), 1/(g.radius*g.radius)
	for row := bottom; row <= top; row++ {
		for column := first; column <= last; column++ {
			right, up := float32(column)+0.5-g.x, float32(row)+0.5-g.y
			squared := (right*right + up*up) * scale
			if at := b.index(column, row); squared < 1 && depth <= b.depths[at] {
				cover := uint32(float32(g.paint[3]) * (1 - squared) / (1 + 9*squared))
				b.pixels[at] = mixed(b.pixels[at], color, cover, cover)
			}
		}
	}
}
