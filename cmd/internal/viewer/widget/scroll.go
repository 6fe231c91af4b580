package widget

import "rubble/engine/render/canvas"

const (
	notch   = 48.0 // points scrolled
	barRoom = 10.0
)

type scroll struct {
	offset, height float64 // how far the content has gone up, and how long it was in the last pass
	left           bool    // the user has scrolled away from the end
}

func (u *UI) scrollOf(name string) *scroll {
	if u.scrolls[name] == nil {
		u.scrolls[name] = new(scroll)
	}
	return u.scrolls[name]
}

// Scroll shows, in a rectangle, as much as fits of what lay cuts off the top of its room. The bar lies over the
// right margin, which lay must leave.
func (u *UI) Scroll(name string, r canvas.Rect, lay func(room *canvas.Rect)) {
	u.scrollBy(name, r, u.scrollOf(name), lay)
}

// Log is like Scroll for content of a known height, but keeps to its end unless the user has scrolled away.
func (u *UI) Log(name string, r canvas.Rect, height float64, lay func(room *canvas.Rect)) {
	s := u.scrollOf(name)
	s.height = height
	if !s.left {
		s.offset = height
	}
	u.scrollBy(name, r, s, lay)
}

// ScrollTo says how far the content of a Scroll has gone up, and how long that is now.
func (u *UI) ScrollTo(name string, offset, height float64) {
	*u.scrollOf(name) = scroll{offset: max(offset, 0), height: height}
}

// Rewind takes a Scroll back to its top, or a Log to its end.
func (u *UI) Rewind(name string) { delete(u.scrolls, name) }

func (u *UI) scrollBy(name string, r canvas.Rect, s *scroll, lay func(room *canvas.Rect)) {
	hidden := max(s.height-r.H, 0)
	track := canvas.Rect{X: r.Right() - barRoom, Y: r.Y + 2, W: barRoom, H: r.H - 4}
	thumb := func() canvas.Rect {
		length := min(max(track.H*r.H/s.height, RowHeight), track.H-1)
		return canvas.Rect{X: track.X + 3, Y: track.Y + (track.H-length)*s.offset/hidden, W: 5, H: length}
	}
	s.offset = min(s.offset, hidden)
	if hidden > 0 {
		held, began := u.Drag("bar of "+name, track)
		if began {
			u.grabbedAt = u.Pointer.Y - thumb().Y
			if u.grabbedAt < 0 || u.grabbedAt > thumb().H {
				u.grabbedAt = thumb().H / 2
			}
		}
		if held {
			s.offset = min(max(hidden*(u.Pointer.Y-u.grabbedAt-track.Y)/(track.H-thumb().H), 0), hidden)
		}
	}
	room := r
	room.Y -= s.offset
	u.Within(r, func() { lay(&room) })
	s.height = room.Y + s.offset - r.Y
	hidden = max(s.height-r.H, 0)
	s.offset = min(max(s.offset-notch*u.Wheel(r), 0), hidden)
	s.left = s.offset < hidden-1
	if hidden > 0 {
		paint := Lit
		if u.Over(track) || u.held == "bar of "+name {
			paint = Muted
		}
		u.FillRounded(thumb(), 2.5, paint)
	}
}

// Section is a part of a panel that folds away under its heading.
type Section struct {
	Title  string
	Folded bool                   // at first
	Fixed  bool                   // it cannot fold
	Tools  func(row *canvas.Rect) // lays out buttons at the right of the heading; may be nil
}

// Section takes a heading off the top of the room and, unless it is folded, what lay takes after it.
func (u *UI) Section(room *canvas.Rect, s Section, lay func(room *canvas.Rect)) {
	band, name := room.CutTop(RowHeight+6), "section "+s.Title
	u.Fill(band, Band)
	u.Fill(canvas.Rect{X: band.X, Y: band.Y, W: band.W, H: 1}, Rule)
	row := band.Inset(Padding, 4)
	if s.Tools != nil {
		s.Tools(&row)
	}
	if !s.Fixed && u.Pressed(band) {
		u.flipped[name] = !u.flipped[name]
	}
	open, icon, paint := s.Folded == u.flipped[name], Closed, Muted
	if open {
		icon = Opened
	}
	if u.Over(band) {
		paint = Accent
	}
	if !s.Fixed {
		u.Draw(icon, row.CutLeft(10), paint)
		row.CutLeft(8)
	}
	u.Label(row, Left, s.Title, Strong, Bright)
	if open {
		inside := room.Inset(Padding, 8)
		lay(&inside)
		room.CutTop(inside.Y - room.Y + 8)
	}
}
