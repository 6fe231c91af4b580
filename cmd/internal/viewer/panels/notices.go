package panels

import (
	"slices"
	"strings"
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
	heard uint64 // the serial of the scenario's latest
}

type notice struct {
	frame.Line
	until time.Time // zero until it has been on screen
}

// Add shows a notice.
func (n *Notices) Add(kind frame.LineKind, text string) {
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return old.Text == text })
	n.shown = append(n.shown[max(len(n.shown)-mostNotices+1, 0):], notice{Line: frame.Line{Kind: kind, Text: text}})
}

// Age takes in a frame's new notices, and drops those that have had their time. It reports whether any came or
// went, and when the next will go: the zero time for never.
func (n *Notices) Age(f *frame.Frame, now time.Time) (changed bool, next time.Time) {
	for _, line := range f.Notices {
		// A deadlock is drawn instead.
		if line.Serial > n.heard && !strings.HasPrefix(line.Text, "deadlock: ") {
			n.Add(line.Kind, line.Text)
		}
		n.heard = max(n.heard, line.Serial)
	}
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
		if kept = append(kept, shown); next.IsZero() || shown.until.Before(next) {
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
