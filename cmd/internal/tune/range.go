package tune

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/api/schema"
)

// Range is a param, and the values that the search may give it.
type Range struct {
	Name   string
	Lo, Hi float64
	whole  bool // it takes only whole numbers
}

// resolution is the share of a range below which values are not told apart.
const resolution = 1e-4

// ParseRange reads "LO:HI" for a param. With an empty text it takes the param's own min and max.
func ParseRange(p api.Param, text string) (Range, error) {
	r := Range{Name: p.Name, Lo: p.Min, Hi: p.Max}
	if p.Default.Type != api.Number || p.Choices != nil {
		return r, fmt.Errorf("%s has no range of numbers to search; try its values with rubble sweep", p.Name)
	}
	r.whole = p.Step > 0 && p.Step == math.Trunc(p.Step) && p.Default.Number == math.Trunc(p.Default.Number)
	if text != "" {
		ends := strings.Split(text, ":")
		if len(ends) != 2 {
			return r, fmt.Errorf("%s is %q; it must be LO:HI, such as 0:1", p.Name, text)
		}
		for i, end := range []*float64{&r.Lo, &r.Hi} {
			value, err := p.Parse(ends[i])
			if err != nil {
				return r, err
			}
			*end = value.Number
		}
	}
	r.Lo, r.Hi = min(r.Lo, r.Hi), max(r.Lo, r.Hi)
	switch {
	case r.Lo < -world.Largest || r.Hi > world.Largest:
		return r, fmt.Errorf("%[1]s lacks a min or a max, so it needs a range, as in %[1]s=0:1", p.Name)
	case r.Lo == r.Hi:
		return r, fmt.Errorf("%s has only the value %s; give that with --set", p.Name, schema.FormatNumber(r.Lo))
	}
	return r, nil
}

// at returns the value at a share of the range, with no more digits than the resolution calls for.
func (r Range) at(share float64) string {
	decimals := int(math.Ceil(-math.Log10((r.Hi-r.Lo)*resolution) - 1e-9))
	if decimals < 0 || r.whole {
		decimals = 0
	}
	value, _ := strconv.ParseFloat(strconv.FormatFloat(r.Lo+float64(share*(r.Hi-r.Lo)), 'f', decimals, 64), 64)
	return api.NumberValue(min(max(value, r.Lo), r.Hi) + 0).Exact()
}
