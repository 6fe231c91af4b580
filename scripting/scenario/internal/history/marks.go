package history

import (
	"cmp"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/tuning"
)

const (
	mostMarks = 256
	// gestureFrames is the longest rest within one drag of a slider, which gets one mark.
	gestureFrames = 30
)

// Setup is the text and the tuning under which a run goes on.
type Setup struct {
	Text   *load.Folder
	Tuning *tuning.Tuning
}

// Marks notices where the text or the tuned values of a run have changed, whoever changed them.
type Marks struct {
	marks []mark
	text  *load.Folder // of the last frame, as is tuned; nil before the first
	tuned tuning.Values
}

type mark struct {
	frame.Change
	first, last uint64 // frames
	names       string // of the values
}

// Settle makes a setup the one that later changes are measured against.
func (m *Marks) Settle(now Setup) { m.text, m.tuned = now.Text, now.Tuning.Values() }

// Pending reports whether the next frame will get a mark.
func (m *Marks) Pending(now Setup) bool { return len(m.since(now)) > 0 }

func (m *Marks) since(now Setup) (marks []mark) {
	if m.text == nil {
		return nil
	}
	if now.Text != m.text && !now.Text.SameText(m.text) {
		marks = append(marks, mark{Change: frame.Change{Saved: true, Text: "Reloaded"}})
	}
	if names, lines := now.Tuning.ChangedSince(m.tuned); len(names) > 0 {
		marks = append(marks, mark{Change: frame.Change{Text: strings.Join(lines, ", ")}, names: strings.Join(names, " ")})
	}
	return marks
}

// BeforeFrame forgets the marks of the future, and marks what has changed since the last frame.
func (m *Marks) BeforeFrame(at Place, now Setup) {
	for len(m.marks) > 0 && m.marks[len(m.marks)-1].first > at.Frame {
		m.marks = m.marks[:len(m.marks)-1]
	}
	changes := m.since(now)
	for _, next := range changes {
		next.Time, next.first, next.last = at.Time, at.Frame, at.Frame
		if last := len(m.marks) - 1; last >= 0 && m.marks[last].goesOnIn(next) {
			m.marks[last].Text, m.marks[last].last = next.Text, at.Frame
		} else {
			m.marks = append(m.marks[max(len(m.marks)-mostMarks+1, 0):], next)
		}
	}
	if len(changes) > 0 || now.Text != m.text {
		m.Settle(now)
	}
}

func (m *mark) goesOnIn(next mark) bool {
	return !next.Saved && m.names == next.names && m.last <= next.first && next.first <= m.last+gestureFrames
}

// appendSince also appends the marks that the next frame will get, at the present time.
func (m *Marks) appendSince(changes []frame.Change, from, present float64, now Setup) []frame.Change {
	for _, kept := range m.marks {
		if kept.Time >= from {
			changes = append(changes, kept.Change)
		}
	}
	for _, pending := range m.since(now) {
		pending.Time = present
		changes = append(changes, pending.Change)
	}
	slices.SortStableFunc(changes, func(a, b frame.Change) int { return cmp.Compare(a.Time, b.Time) })
	return changes
}
