package panels

import (
	"slices"
	"time"

	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const (
	noticeTime  = 2500 * time.Millisecond
	mostNotices = 3
)

// Notices are short messages that show over the scene for a moment.
type Notices struct {
	shown []notice
	heard uint64 // the serial of the scenario's latest notice or error
}

type notice struct {
	frame.Line
	until time.Time // zero until it has been on screen
}

// Add shows a notice.
func (n *Notices) Add(kind frame.LineKind, text string) {
	if kind == frame.ErrorLine {
		n.dropGoodNews()
	}
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return old.Text == text })
	n.shown = append(n.shown[max(len(n.shown)-mostNotices+1, 0):], notice{Line: frame.Line{Kind: kind, Text: text}})
}

// dropGoodNews keeps "Reloaded" and its like from standing beside a newer error.
func (n *Notices) dropGoodNews() {
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return old.Kind == frame.NoticeLine })
}

// hear takes in a frame's new notices and errors.
func (n *Notices) hear(f *frame.Frame) {
	var failed uint64 // the serial of the latest error, if that is new
	for _, line := range f.Console {
		if line.Serial > n.heard && line.Kind == frame.ErrorLine {
			failed = line.Serial
		}
	}
	if failed > 0 {
		n.dropGoodNews()
	}
	for _, line := range f.Notices {
		if line.Serial > n.heard && (line.Kind != frame.NoticeLine || line.Serial > failed) {
			n.Add(line.Kind, line.Text)
		}
		n.heard = max(n.heard, line.Serial)
	}
	n.heard = max(n.heard, failed)
}

// Age takes in a frame's new notices, and drops those that have had their time. It reports whether any came or
// went, and when the next will go: the zero time for never.
func (n *Notices) Age(f *frame.Frame, now time.Time) (changed bool, next time.Time) {
	before := len(n.shown)
	n.hear(f)
	changed = len(n.shown) != before
	kept := n.shown[:0]
	for _, shown := range n.shown {
		if shown.until.IsZero() {
			// A longer text needs longer to be read.
			shown.until, changed = now.Add(noticeTime+time.Duration(min(len(shown.Text), 200))*30*time.Millisecond), true
		}
		if !now.Before(shown.until) {
			changed = true
			continue
		}
		kept = append(kept, shown)
		if next.IsZero() || shown.until.Before(next) {
			next = shown.until
		}
	}
	n.shown = kept
	return changed, next
}

func (n *Notices) lay(u ui, free *canvas.Rect) {
	for _, shown := range slices.Backward(n.shown) {
		layPill(u, free, shown.Text, linePaints[shown.Kind])
	}
}
