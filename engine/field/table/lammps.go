package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rubble/engine/world"
)

var lammpsItem = regexp.MustCompile(`(?m)^[ \t]*ITEM:[ \t]+(TIMESTEP|NUMBER OF|ATOMS)\b`)

func isLAMMPS(text string) bool { return lammpsItem.MatchString(text[:min(len(text), 8192)]) }

// lammpsItems is where the items of a frame begin. A number of 0 means that the frame lacks the item.
type lammpsItems struct {
	count, bounds, atoms lines
	boxWords, names      []string
}

// readLAMMPS reads the last frame of a text dump of style atom or custom.
func (r *reading) readLAMMPS() error {
	items, err := r.findLastItems()
	if err != nil {
		return err
	}
	l, rows := lammpsLayout(items.names), items.atoms
	r.line = rows.number
	if err := r.settleWords(l, rows); err != nil {
		return err
	}
	unscale, err := r.unscaling(l, items)
	if err != nil {
		return err
	}
	for row := rows.nextFilled(); row != ""; row = rows.nextFilled() {
		r.line = rows.number
		if err := r.addWords(row, l, unscale); err != nil {
			return err
		}
	}
	if items.count.number == 0 {
		return nil
	}
	count, err := parseCount(items.count.nextFilled())
	switch {
	case count > len(r.bodies):
		return cutShort(len(r.bodies), count)
	case err == nil && count < len(r.bodies):
		err = fmt.Errorf("the frame has %d atoms, not %d", len(r.bodies), count)
	case err == nil:
		return nil
	}
	r.line = items.count.number
	return err
}

func (r *reading) findLastItems() (items lammpsItems, err error) {
	text := lines{rest: r.Text}
	for line := text.nextFilled(); line != ""; line = text.nextFilled() {
		item, isItem := strings.CutPrefix(line, "ITEM:")
		if !isItem {
			continue
		}
		if items.atoms.number > 0 {
			items = lammpsItems{}
		}
		r.line = text.number
		switch words := strings.Fields(item); {
		case slices.Equal(words, []string{"NUMBER", "OF", "ATOMS"}):
			items.count = text
		case len(words) > 0 && words[0] == "BOX":
			items.bounds, items.boxWords = text, words
		case len(words) > 0 && words[0] == "ATOMS":
			items.atoms, items.names = text, words[1:]
		}
	}
	if items.atoms.number == 0 {
		err = errors.New("the last frame has no ITEM: ATOMS; it is unfinished, or the dump's style is not atom or custom")
	}
	return items, err
}

// lammpsLayout goes by exact names, since v_x is a variable there and no velocity.
func lammpsLayout(names []string) *layout {
	l := emptyLayout(names)
	for q, quantity := range Quantities {
		endings := []string{""}
		if q < velocity {
			endings = []string{"", "u", "s", "su"} // unwrapped, scaled, and both
		}
		for _, ending := range endings {
			at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, quantity+ending) })
			if l.at[q] < 0 {
				l.at[q] = at
			}
		}
	}
	return l
}

var scaledName = regexp.MustCompile(`(?i)^[xyz]su?$`)

// unscaling returns what turns fractions of the box's edges into a position, or nil if the columns hold none.
func (r *reading) unscaling(l *layout, items lammpsItems) (func(*world.Body), error) {
	var scaled, unscaled []int
	for axis, at := range l.at[:velocity] {
		if at >= 0 && scaledName.MatchString(l.names[at]) {
			scaled = append(scaled, axis)
		} else if at >= 0 {
			unscaled = append(unscaled, axis)
		}
	}
	if len(scaled) == 0 {
		return nil, nil
	}
	origin, edges, err := r.readBox(items)
	if err != nil {
		return nil, err
	}
	for _, axis := range unscaled {
		if edges[axis].With(axis, 0) != (world.Vec3{}) {
			return nil, errors.New("the box is tilted, so x, y and z must all be scaled, or none of them")
		}
	}
	return func(body *world.Body) {
		fractions := body.Pos
		for _, axis := range scaled {
			at := origin.At(axis)
			for _, edge := range scaled {
				at += float64(fractions.At(edge) * edges[edge].At(axis))
			}
			body.Pos = body.Pos.With(axis, at)
		}
	}, nil
}

func (r *reading) readBox(items lammpsItems) (origin world.Vec3, edges [3]world.Vec3, err error) {
	if items.bounds.number == 0 {
		return origin, edges, errors.New("the positions are scaled, but the frame has no ITEM: BOX BOUNDS")
	}
	width := 2
	if slices.Contains(items.boxWords, "abc") {
		width = 4
	} else if slices.Contains(items.boxWords, "xy") {
		width = 3
	}
	var rows [3][4]float64
	for i := range rows {
		words := strings.Fields(items.bounds.nextFilled())
		if len(words) != width || slices.ContainsFunc(words, func(word string) bool { return !isNumber(word) }) {
			r.line = items.bounds.number
			return origin, edges, fmt.Errorf("a line of these BOX BOUNDS must have %d numbers", width)
		}
		for j, word := range words {
			rows[i][j], _ = parseWord(word)
		}
	}
	if width == 4 { // each line is an edge, and one component of the origin
		for i, row := range rows {
			origin, edges[i] = origin.With(i, row[3]), world.Vec3{X: row[0], Y: row[1], Z: row[2]}
		}
		return origin, edges, nil
	}
	// The bounds enclose the tilted box, so they exceed it by the tilts.
	xy, xz, yz := rows[0][2], rows[1][2], rows[2][2]
	origin = world.Vec3{X: rows[0][0] - min(0, xy, xz, xy+xz), Y: rows[1][0] - min(0, yz), Z: rows[2][0]}
	size := world.Vec3{X: rows[0][1] - max(0, xy, xz, xy+xz), Y: rows[1][1] - max(0, yz), Z: rows[2][1]}.Sub(origin)
	return origin, [3]world.Vec3{{X: size.X}, {X: xy, Y: size.Y}, {X: xz, Y: yz, Z: size.Z}}, nil
}
