package world

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Reindex must follow a copy by package saved, which leaves the caches out.
func (b *Bodies) Reindex() {
	for _, n := range [...]*Names{&b.Materials, &b.tags} {
		n.numbers = make(map[string]uint32, len(n.names))
		for i, name := range n.names {
			n.numbers[name] = uint32(i + 1)
		}
	}
}

var errUnfitting = errors.New("its bodies do not fit together")

// Check says what is wrong with bodies that were read from a file. They must have no removed rows.
func (b *Bodies) Check() error {
	slots := len(b.ID)
	if len(b.Row) != slots || len(b.Spin) != slots || len(b.Laps) != slots || len(b.Color) != slots || len(b.tag) != slots ||
		len(b.Motion) != b.living || len(b.Trait) != b.living || len(b.Materials.names) > math.MaxUint16 || b.lastID > 1<<53 ||
		slices.ContainsFunc(b.Attributes, func(c Column) bool { return len(c.Values) != slots }) {
		return errUnfitting
	}
	living, last := 0, ID(0)
	for slot, row := range b.Row {
		if b.ID[slot] <= last || b.ID[slot] > b.lastID || int(b.tag[slot]) > len(b.tags.names) || slot-int(row) > slots {
			return errUnfitting
		}
		last = b.ID[slot]
		if row < 0 {
			continue
		}
		living++
		if err := b.checkRow(int32(slot), row); err != nil {
			return err
		}
	}
	if living != b.living {
		return errUnfitting
	}
	return nil
}

func (b *Bodies) checkRow(slot, row int32) error {
	if int(row) >= b.living {
		return errUnfitting
	}
	if t := &b.Trait[row]; t.Slot != slot || int(t.Material) > len(b.Materials.names) || t.Flags&Removed != 0 ||
		t.Scratch&^Lasting != 0 || b.Motion[row].Clock != 0 {
		return errUnfitting
	}
	body := b.Get(slot)
	if err := body.Validate(); err != nil {
		return fmt.Errorf("body %d: %w", body.ID, err)
	}
	return nil
}
