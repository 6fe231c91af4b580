package display

// recent keeps the latest items of a long series. It only ever appends to an array or moves to a new one,
// so another goroutine may go on reading what latest has returned, and a frame costs no copy.
type recent[Item any] struct{ items []Item }

func (r *recent[Item]) add(item Item, most int) {
	if len(r.items) >= 2*most {
		r.items = append(make([]Item, 0, 2*most), r.latest(most)...)
	}
	r.items = append(r.items, item)
}

func (r *recent[Item]) latest(most int) []Item {
	end := len(r.items)
	return r.items[max(end-most, 0):end:end]
}
