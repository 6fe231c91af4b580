package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rubble/engine/world"
)

var xyzProperties = regexp.MustCompile(`(?i)(?:^|\s)"?properties"?\s*=\s*["']?([^\s"']*:[^\s"']*)`)

func isExtendedXYZ(text string) bool {
	start := lines{rest: text}
	return isNumber(start.nextFilled()) && xyzProperties.MatchString(start.next())
}

func isPlainXYZ(text string) bool {
	start := lines{rest: text}
	count, err := parseCount(start.nextFilled())
	start.next()
	numbers := slices.DeleteFunc(splitWords(start.nextFilled()), func(word string) bool { return !isNumber(word) })
	return err == nil && (count == 0 || len(numbers) >= 3)
}

// readXYZ reads the last frame. A frame is a count, a comment that may name the columns, and a row for each atom.
func (r *reading) readXYZ() error {
	rows, count, err := r.findLastFrame()
	if err != nil || count == 0 {
		return err
	}
	comment := rows.next()
	r.line = rows.number
	l, err := xyzLayout(comment, rows)
	if err != nil {
		return err
	}
	momenta := r.takeMomenta(l)
	if err := r.settleWords(l, rows); err != nil {
		return err
	}
	if len(momenta) > 0 && l.at[mass] < 0 && !r.MassGiven {
		return errors.New("the file has momenta but no masses, so the velocities are not known; give a mass beside file, " +
			"or write columns = { vx = false, vy = false, vz = false }")
	}
	divide := func(body *world.Body) {
		for _, axis := range momenta {
			body.Vel = body.Vel.With(axis, body.Vel.At(axis)/body.Mass)
		}
	}
	for range count {
		row := rows.nextFilled()
		r.line = rows.number
		if err := r.addWords(row, l, divide); err != nil {
			return err
		}
	}
	return nil
}

// findLastFrame returns the text from the last frame's comment on.
func (r *reading) findLastFrame() (last lines, count int, err error) {
	text := lines{rest: r.Text}
	for line := text.nextFilled(); line != ""; line = text.nextFilled() {
		r.line = text.number
		if count, err = parseCount(line); err != nil {
			return last, 0, fmt.Errorf("%w, which should follow the last row of a frame; check the count on line %d", err, last.number)
		}
		last = text
		text.next()
		for found := range count {
			if text.nextFilled() == "" {
				return last, 0, cutShort(found, count)
			}
		}
	}
	return last, count, nil
}

func xyzLayout(comment string, rows lines) (*layout, error) {
	first := splitWords(rows.nextFilled())
	if properties := xyzProperties.FindStringSubmatch(comment); properties != nil {
		names, err := propertyNames(properties[1], len(first))
		return recognise(names), err
	}
	named := recognise(strings.Fields(label.ReplaceAllString(comment, "")))
	if x := named.at[position]; len(named.names) == len(first) && x >= 0 && named.at[position+1] >= 0 && isNumber(first[x]) {
		return named, nil
	}
	// The standard row is a species and a position. Where a longer one begins with a number, any three could be that.
	names := make([]string, len(first))
	switch {
	case len(first) == 3 && isNumber(first[0]):
		copy(names, Quantities[:velocity])
	case len(first) >= 4 && !isNumber(first[0]), len(first) == 4 && areSpeciesNumbers(rows):
		copy(names, []string{"species", "x", "y", "z"})
	}
	return recognise(names), nil
}

// areSpeciesNumbers reports whether every row begins with a whole number, as a type or an atomic number is.
func areSpeciesNumbers(rows lines) bool {
	for row := rows.nextFilled(); row != ""; row = rows.nextFilled() {
		if _, err := parseCount(strings.Fields(row)[0]); err != nil {
			return false
		}
	}
	return true
}

// propertyNames turns "species:S:1:pos:R:3" into species, pos.x, pos.y and pos.z.
func propertyNames(properties string, cells int) (names []string, err error) {
	for property := range slices.Chunk(strings.Split(strings.TrimSuffix(properties, ":"), ":"), 3) {
		width, _ := strconv.Atoi(property[len(property)-1])
		switch {
		case len(property) < 3 || width < 1:
			return nil, fmt.Errorf("%.40q in Properties is not a name, a type and a width, as pos:R:3 is", strings.Join(property, ":"))
		case width > cells-len(names):
			return nil, fmt.Errorf("the first row has %d cells, fewer than Properties names", cells)
		}
		for i := range width {
			switch {
			case width == 1:
				names = append(names, property[0])
			case width <= 3:
				names = append(names, property[0]+"."+Quantities[i])
			default:
				names = append(names, fmt.Sprint(property[0], ".", i+1))
			}
		}
	}
	return names, nil
}

// takeMomenta lets ASE's momenta stand for the velocities that the file lacks, and returns their axes.
func (r *reading) takeMomenta(l *layout) (axes []int) {
	for axis, name := range Quantities[:velocity] {
		if at := l.find(Column{Name: "momenta." + name}); at >= 0 && r.lacks(l, velocity+axis) {
			l.at[velocity+axis], axes = at, append(axes, axis)
		}
	}
	return axes
}
