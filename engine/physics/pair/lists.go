package pair

import (
	"slices"
	"sync/atomic"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/near"
	"rubble/engine/world"
)

const (
	lanes       = 4   // bodies in a group, whose pairs are worked out side by side
	blockBodies = 128 // in a block of work
	skinShare   = 0.14
	mostKept    = 1 << 26 // entries in all the lists of a potential; the rest are found anew in each step
)

// point is a member as it is now. The kernels rely on its layout.
type point struct {
	vec3
	inverseMass float64 // 0 for a fixed body
}

func pointOf(view *near.View, row int32) point {
	if trait := &view.Bodies.Trait[row]; trait.Flags&world.Fixed == 0 {
		return point{view.Pos(row), 1 / trait.Mass}
	}
	return point{vec3: view.Pos(row)}
}

// member is a body that a potential acts on, as it was when the lists were begun.
type member struct {
	id       world.ID
	slot     int32
	isSecond bool
	// The near.Axes along which it lay within reach of a face, with a margin. Along the others, neither it nor its
	// neighbours wrap round while the lists hold, so the plain difference is the shortest way.
	crossed uint8
	origin  vec3
}

// lists holds, for one potential, each member's neighbours within the range and a skin. They hold until some member has
// moved by half of the skin. A member's place is its index here; neighbours in space have nearby places.
type lists struct {
	shape   shape
	members []member // by place
	points  []point  // by place: where they are now

	origins []vec3  // by slot: where they were
	places  []int32 // by slot
	grid    near.Grid
	blocks  []keptLists
	all     []int32 // the list of every group, if there is no range
}

// shape is what lists were made for.
type shape struct {
	reach, skin float64
	materials   materials
	periods     near.Periods
}

// keptLists has the lists of a block's first groups, one after another.
type keptLists struct {
	entries []int32
	ends    []int
}

// update takes in where the members are, and begins the lists anew if they no longer hold.
func (l *lists) update(team blocks.Team, view *near.View, p *Potential) {
	wanted := shape{p.Range * (1 + skinShare), p.Range * skinShare, p.materialsIn(view.Bodies), view.Periods}
	count := view.Bodies.Len()
	if p.Between != nil {
		count = 0
		for row := range view.Bodies.Trait {
			if wanted.materials.include(&view.Bodies.Trait[row]) {
				count++
			}
		}
	}
	if l.shape != wanted || count != len(l.members) || !l.follow(team, view) {
		l.shape = wanted
		l.begin(team, view)
	}
}

// follow reports whether the members are the same bodies, and none has moved too far.
func (l *lists) follow(team blocks.Team, view *near.View) bool {
	b, s := view.Bodies, &l.shape
	most := s.skin * s.skin / 4 * (1 - 1e-6)
	var outworn atomic.Bool
	blocks.Over(team, len(l.members), func(_ int, from, to int32) {
		for place := from; place < to && !outworn.Load(); place++ {
			m := &l.members[place]
			if int(m.slot) >= len(b.ID) || b.ID[m.slot] != m.id || b.Row[m.slot] < 0 {
				outworn.Store(true)
				return
			}
			row := b.Row[m.slot]
			l.points[place] = pointOf(view, row)
			if !s.materials.include(&b.Trait[row]) || s.materials.isSecond(&b.Trait[row]) != m.isSecond {
				outworn.Store(true)
			}
			if pos := l.points[place].vec3; s.reach > 0 && near.Square(pos.Sub(m.origin)) > most && !l.hasOnlyWrapped(m.origin, pos, most) {
				outworn.Store(true)
			}
		}
	})
	return !outworn.Load()
}

// hasOnlyWrapped reports whether a member is still close to its origin, and has crossed only faces that were close too.
func (l *lists) hasOnlyWrapped(origin, pos vec3, mostSquare float64) bool {
	offset, mayCross := l.shape.periods.Offset(origin, pos), l.grid.Crossed(origin, 2*l.shape.skin)
	for axis := range 3 {
		if offset.At(axis) != pos.At(axis)-origin.At(axis) && mayCross>>axis&1 == 0 {
			return false
		}
	}
	return near.Square(offset) <= mostSquare
}

// begin gives the members their places. Each group's list is made when it is first asked for.
func (l *lists) begin(team blocks.Team, view *near.View) {
	b, s := view.Bodies, &l.shape
	l.origins, l.places = blocks.Resized(l.origins, len(b.Row)), blocks.Resized(l.places, len(b.Row))
	isMember := func(slot int32) bool { return b.Row[slot] >= 0 && s.materials.include(&b.Trait[b.Row[slot]]) }
	blocks.Over(team, len(b.Row), func(_ int, from, to int32) {
		for slot := from; slot < to; slot++ {
			l.origins[slot] = near.Absent
			if isMember(slot) {
				l.origins[slot] = view.Pos(b.Row[slot])
			}
		}
	})
	var slots []int32
	if s.reach > 0 {
		l.grid.Fill(s.periods, l.origins, s.reach)
		slots = l.grid.Keys
	} else {
		l.all = l.all[:0]
		for slot := range int32(len(b.Row)) {
			if place := int32(len(slots)); isMember(slot) {
				slots, l.all = append(slots, slot), append(l.all, place, place, place, place)
			}
		}
	}
	l.members, l.points = blocks.Resized(l.members, len(slots)), blocks.Resized(l.points, len(slots))
	blocks.Over(team, len(slots), func(_ int, from, to int32) {
		for place := from; place < to; place++ {
			slot := slots[place]
			row, origin, crossed := b.Row[slot], l.origins[slot], near.AllAxes
			if s.reach > 0 {
				crossed = l.grid.Crossed(origin, s.reach+2*s.skin)
			}
			l.members[place] = member{b.ID[slot], slot, s.materials.isSecond(&b.Trait[row]), uint8(crossed), origin}
			l.points[place], l.places[slot] = pointOf(view, row), place
		}
	})
	l.blocks = blocks.Resized(l.blocks, blocks.Of(len(slots), blockBodies))
	for i := range l.blocks {
		l.blocks[i] = keptLists{l.blocks[i].entries[:0], l.blocks[i].ends[:0]}
	}
}

// finder is the memory in which one thread makes lists.
type finder struct {
	search near.Search
	slots  [lanes][]int32
	list   []int32
}

// inLane returns a place of the group that starts at first. The last member fills the lanes that are left over.
func (l *lists) inLane(first int32, lane int) int32 {
	return min(first+int32(lane), int32(len(l.members)-1))
}

// listOf returns the neighbours of the group that starts at a place, as places: the first of each body, then the second
// of each, and so on. A body stands in its own list where there is nobody else. Only one thread may ask of a block.
func (l *lists) listOf(first int32, f *finder) []int32 {
	isMixed := l.shape.materials[0] != l.shape.materials[1]
	if l.shape.reach == 0 && !isMixed {
		return l.all
	}
	kept, index := &l.blocks[first/blockBodies], int(first%blockBodies/lanes)
	if index < len(kept.ends) {
		if index == 0 {
			return kept.entries[:kept.ends[0]]
		}
		return kept.entries[kept.ends[index-1]:kept.ends[index]]
	}
	longest := 0
	for lane := range lanes {
		own, slots := &l.members[l.inLane(first, lane)], f.slots[lane][:0]
		if l.shape.reach > 0 {
			slots = l.grid.Around(slots, &f.search, own.origin, l.shape.reach)
		} else {
			for i := range l.members {
				slots = append(slots, l.members[i].slot)
			}
		}
		if isMixed {
			slots = slices.DeleteFunc(slots, func(slot int32) bool { return l.members[l.places[slot]].isSecond == own.isSecond })
		}
		f.slots[lane], longest = slots, max(longest, len(slots))
	}
	var list []int32
	if end := len(kept.entries) + longest*lanes; index == len(kept.ends) && end <= mostKept/len(l.blocks) {
		kept.entries, kept.ends = blocks.Resized(kept.entries, end), append(kept.ends, end)
		list = kept.entries[end-longest*lanes:]
	} else {
		f.list = blocks.Resized(f.list, longest*lanes)
		list = f.list
	}
	placeOf := l.places
	for lane, slots := range f.slots {
		for i, slot := range slots {
			list[i*lanes+lane] = placeOf[slot]
		}
		for i := len(slots); i < longest; i++ {
			list[i*lanes+lane] = l.inLane(first, lane)
		}
	}
	return list
}

// ordered returns the slots of two members as a potential takes them.
func (l *lists) ordered(place, other int32) (a, b int32) {
	m, n := &l.members[place], &l.members[other]
	if m.isSecond != n.isSecond {
		if m.isSecond {
			return n.slot, m.slot
		}
		return m.slot, n.slot
	}
	return min(m.slot, n.slot), max(m.slot, n.slot)
}
