package world

import "maps"

// Label returns the text that is shown beside a living body, or "".
func (b *Bodies) Label(slot int32) string {
	if len(b.labels) == 0 {
		return ""
	}
	return b.labels[b.ID[slot]]
}

func (b *Bodies) setLabel(slot int32, label string) {
	switch {
	case label == b.Label(slot):
	case label == "":
		delete(b.labels, b.ID[slot])
	case b.labels == nil:
		b.labels = map[ID]string{b.ID[slot]: label}
	default:
		b.labels[b.ID[slot]] = label
	}
}

func (b *Bodies) forgetUnusedLabels() {
	maps.DeleteFunc(b.labels, func(id ID, _ string) bool {
		_, alive := b.Find(id)
		return !alive
	})
}
