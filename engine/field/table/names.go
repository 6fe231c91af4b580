package table

import (
	"regexp"
	"slices"
	"strings"

	"rubble/engine/world"
)

// Quantities are what a column can hold.
var Quantities = [...]string{"x", "y", "z", "vx", "vy", "vz", "radius", "mass", "diameter"}

// Indices into Quantities. A position and a velocity take three each.
const position, velocity, radius, mass, diameter = 0, 3, 6, 7, 8

func isSize(quantity int) bool { return quantity == radius || quantity == diameter }

// valuesOf returns where a body keeps each quantity but the diameter.
func valuesOf(b *world.Body) [diameter]*float64 {
	return [...]*float64{&b.Pos.X, &b.Pos.Y, &b.Pos.Z, &b.Vel.X, &b.Vel.Y, &b.Vel.Z, &b.Radius, &b.Mass}
}

const units = `[kcmunµ]?m|[km]?g|au|[km]?pc|ly|ft|lbs?|amu|angstroms?|(kilo)?(met(er|re)|gram)s?|m?_?(sun|earth)`

const speedUnits = `[kcm]?m[_ ]?(per[_ ]|p)?s|au[_ ]?(per[_ ])?(d|day|yr)`

var (
	bracketedUnit = regexp.MustCompile(`\s*([(\[].*[)\]]|/.*)$`)
	trailingUnit  = regexp.MustCompile(`[_ ]+(in[_ ])?(` + units + `)$`)
	speedUnit     = regexp.MustCompile(`[_ ]+(in[_ ])?(` + speedUnits + `)$`)
	// label is what may stand before the first name, such as "Columns:" or a comment sign.
	label         = regexp.MustCompile(`^(.*[:=]|[#%/!*;]+)[\s"]*`)
	nameFillers   = strings.NewReplacer("_", "", " ", "", "\u00a0", "", "-", "", ".", "", "#", "", "\uFEFF", "")
	otherSpelling = strings.NewReplacer("positions", "", "position", "", "pos", "", "coordinate", "", "coord", "",
		"velocities", "v", "velocity", "v", "velo", "v", "vel", "v")
	shortNames = map[string]string{
		"r": "radius", "rad": "radius", "radii": "radius", "m": "mass", "masses": "mass", "diam": "diameter",
		"xv": "vx", "yv": "vy", "zv": "vz",
	}
)

func withoutBrackets(cell string) string {
	return bracketedUnit.ReplaceAllString(strings.ToLower(strings.TrimSpace(cell)), "")
}

func plainName(cell string) string { return nameFillers.Replace(withoutBrackets(cell)) }

// spelling is the ways to take a column's name, from the surest down.
type spelling [3]string

func spellingOf(cell string, isFirst bool) spelling {
	if trimmed := strings.TrimLeft(cell, " +-."); trimmed == "" || trimmed[0] >= '0' && trimmed[0] <= '9' {
		return spelling{} // most cells that are tried as names are numbers
	}
	plain := plainName(cell)
	if isFirst {
		cell = strings.TrimSuffix(label.ReplaceAllString(cell, ""), `"`)
	}
	without := func(unit *regexp.Regexp) string {
		return fullName(nameFillers.Replace(unit.ReplaceAllString(withoutBrackets(cell), "")))
	}
	if bare := without(speedUnit); slices.Contains(Quantities[velocity:radius], bare) {
		return spelling{plain, fullName(plain), bare}
	}
	return spelling{plain, fullName(plain), without(trailingUnit)}
}

func fullName(name string) string {
	name = otherSpelling.Replace(name)
	if full, isShort := shortNames[name]; isShort {
		return full
	}
	return name
}

// suspects match the names of columns that probably hold a quantity, but not surely enough to be read as it.
// They are tried on lower-case words with spaces between them.
var suspects = func() (all [diameter]*regexp.Regexp) {
	for axis, a := range []string{"x", "y", "z"} {
		all[position+axis] = regexp.MustCompile(`\b([prqc]|pos|loc|cent(er|re))?` + a + `(\d|u|s|c|pos)?\b`)
		all[velocity+axis] = regexp.MustCompile(`\b([vup] ?` + a + `\d?|` + a + ` ?(v|dot)|d` + a + ` dt)\b|` +
			`(\bvel|speed|\bmom).*` + a + `\b|\b` + a + ` ?(vel|speed|mom)|^(u|v(el|elocity)? ?[01])$`)
	}
	all[radius] = regexp.MustCompile(`radi(us|i)|diamet|\b(dia|diam|rayon|radio)\b|^(size|d)$`)
	all[mass] = regexp.MustCompile(`mass(e|es|a)?(\b|\d|kg)|^(weight|masa|kg|m ?(sun|sol|earth|jup))\b`)
	return all
}()

var (
	wordBreak = regexp.MustCompile(`[^\pL\d]+`)
	// unrelated matches the plain names of columns that are known to hold none of the quantities.
	unrelated = regexp.MustCompile(`^((body|particle|atom|tag)?(id|index|identifier)|i|n|no|nr|number|unnamed:\d+|` +
		`name|tags?|type|species|element|mol|proc|procp1|group|frame|step|timestep|time|t|[rgb]|red|green|blue|alpha|q|charge|` +
		`(f|i|mu|tq|omega|angmom|spin|forces?|colou?r|torque)[xyz]|colou?r|velomag|(kinetic|potential)?energy)$`)
)

func isSuspect(cell string, quantity int) bool {
	words := strings.TrimSpace(wordBreak.ReplaceAllString(strings.ToLower(cell), " "))
	unitless := trailingUnit.ReplaceAllString(withoutBrackets(cell), "")
	return suspects[quantity].MatchString(words) || suspects[quantity].MatchString(unitless)
}

// sortedLetters is the same for two words that differ by swapped or doubled letters.
func sortedLetters(word string) string {
	return string(slices.Compact(slices.Sorted(slices.Values([]rune(word)))))
}
