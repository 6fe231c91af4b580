package hand

import "rubble/engine/frame"

// past is how real threads stood before each step by hand. The view can go back there while they stay where they are.
type past struct {
	views []frame.Stepping
	back  int // how many steps ago the view on show was
}

func (p *past) add(view frame.Stepping) {
	const most = 200
	p.views, p.back = append(p.views[max(len(p.views)+1-most, 0):], view), 0
}

func (p *past) seek(by int) error {
	p.back -= by
	return nil
}

// or returns the view that the user has gone back to, or else the present one.
func (p *past) or(present frame.Stepping) frame.Stepping {
	if !present.Held {
		*p = past{}
	}
	view := present
	if p.back > 0 {
		view = p.views[len(p.views)-p.back]
		view.Log, view.InPast, view.Held, view.Deadlocked = present.Log, true, true, false
	}
	view.Back, view.Forward = len(p.views)-p.back, p.back
	return view
}
