package panels

import (
	"cmp"
	"path/filepath"
	"slices"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const recentTitle = "Recent"

// picker lists what can be opened.
type picker struct{ folder, recent []frame.Listing }

// lay lays out one half: the built-in scenarios, or the user's files and then the lessons. It returns the name picked, or "".
func (p *picker) lay(u ui, room *canvas.Rect, f *frame.Frame, second bool) string {
	builtIn := func(lessons bool) []frame.Listing {
		return slices.DeleteFunc(slices.Clone(f.Catalog), func(l frame.Listing) bool { return l.IsLesson != lessons })
	}
	open := filepath.Clean(f.Path)
	if f.Path == "" {
		open = f.Title
	}
	if second {
		return layListings(u, room, "Built in", builtIn(false), open)
	}
	return cmp.Or(
		layListings(u, room, "In this folder", p.folder, open),
		layListings(u, room, recentTitle, p.recent, open),
		layListings(u, room, "Lessons on threads", builtIn(true), open),
	)
}

// layListings gives each a row as high as its name and its summary need.
func layListings(u ui, room *canvas.Rect, title string, listings []frame.Listing, open string) (picked string) {
	const inset = 8.0
	if len(listings) == 0 {
		return ""
	}
	nameWidth := 124.0
	for _, listing := range listings { // a name wraps only if it would take half of the row
		nameWidth = max(nameWidth, min(u.Width(filepath.Base(listing.Name), widget.Strong)+inset+1, room.W/2))
	}
	u.Label(room.CutTop(widget.RowHeight).Inset(inset, 0), widget.Left, title, widget.Strong, widget.Muted)
	for _, listing := range listings {
		words := func(room *canvas.Rect) {
			summary := room.Inset(inset, 4)
			name := summary.CutLeft(nameWidth)
			name.W -= inset
			u.Paragraph(&name, filepath.Base(listing.Name), widget.Strong, widget.Accent)
			u.Paragraph(&summary, listing.Summary, widget.Plain, widget.Bright)
			if title == recentTitle {
				u.Paragraph(&summary, filepath.Dir(listing.Name), widget.Small, widget.Muted)
			}
			room.CutTop(max(name.Y, summary.Y) - room.Y + 4)
		}
		row := *room
		row.H = u.Measure(room.W, words)
		if u.Over(row) {
			u.FillRounded(row, widget.Rounding, widget.Raised)
		} else if listing.Name == open {
			u.FillRounded(row, widget.Rounding, widget.Band)
		}
		if u.Pressed(row) {
			picked = listing.Name
		}
		words(room)
	}
	room.CutTop(6)
	return picked
}
