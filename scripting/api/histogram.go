package api

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

const defaultBins, mostBins = 20, 1000

var histogramEntries = []Entry{{
	Name: "histogram", Place: InHooks, Help: "Shows how some numbers are distributed, until the next call with that name.",
	Args: []Key{
		{Name: "name", Type: String, Longest: schema.LongestName, Required: true},
		{Name: "values", Type: Table, Annotation: "number[]", Required: true, Help: "A list of numbers."},
		{Name: "options", Type: Table, Keys: []Key{
			{Name: "bins", Type: Integer, Min: 1, Max: mostBins, Help: "How many bars: 20, or as many as a theory list has."},
			{Name: "range", Type: Table, Annotation: "number[]", Help: "{lo, hi}, which the bins divide: by default from the least value to the greatest."},
			{Name: "theory", Type: Function | Table, Annotation: "number[]|fun(x: number): number", Help: "What to expect: the probability density as a function, or a list of each bin's share."},
		}},
	},
}}

func (h *host) histogram(c call) {
	name, values, options := c.Arg(0).Text, numberList(c, "values", c.Arg(1)), c.Table(2)
	theory := options.Get("theory")
	var shares []float64
	if theory.Type == Table {
		shares = numberList(c, "theory", theory)
		if len(shares) == 0 || len(shares) > mostBins {
			c.Fail("theory has %d shares; it must have one for each bin, and there are 1 to %d", len(shares), mostBins)
		}
	}
	chart := frame.Histogram{Name: name, Total: len(values), Counts: make([]int, cmp.Or(int(options.Get("bins").Number), len(shares), defaultBins))}
	chart.Min, chart.Max = extremes(values)
	if options.Has("range") {
		ends := numberList(c, "range", options.Get("range"))
		if len(ends) != 2 || ends[0] >= ends[1] {
			c.Fail("range is %s; it must be {lo, hi}, with lo below hi", schema.Describe(options.Get("range").Lua))
		}
		chart.Min, chart.Max = ends[0], ends[1]
	}
	for _, value := range values {
		chart.Mean += value
		if value >= chart.Min && value <= chart.Max {
			chart.Counts[min(int(float64(len(chart.Counts))*(value-chart.Min)/(chart.Max-chart.Min)), len(chart.Counts)-1)]++
		}
	}
	chart.Mean /= float64(max(chart.Total, 1))
	if theory.Type == Function {
		shares = integrate(c, theory.Lua, &chart)
	}
	if shares != nil && len(shares) != len(chart.Counts) {
		c.Fail("theory has %s, but there are %s", schema.Count(len(shares), "share"), schema.Count(len(chart.Counts), "bin"))
	}
	for bin, share := range shares {
		if share < 0 {
			c.Fail("theory[%d] is %s; a share cannot be negative", bin+1, schema.FormatNumber(share))
		}
		chart.Theory = append(chart.Theory, share*float64(chart.Total))
	}
	c.Must(h.run.Histogram(chart))
}

var anyNumber = Key{Type: Number}

func numberList(c call, name string, given Value) []float64 {
	list := given.Lua.(*lua.LTable)
	numbers := make([]float64, sandbox.ListLength(list))
	for i := range numbers {
		item := list.RawGet(lua.LNumber(i + 1))
		n, isNumber := item.(lua.LNumber)
		if !isNumber || !anyNumber.InRange(float64(n)) {
			c.Fail("%s[%d] is %s; it must be %s", name, i+1, schema.Describe(item), anyNumber.Allowed())
		}
		numbers[i] = float64(n)
	}
	if !schema.HasSize(list, len(numbers)) {
		c.Fail("%s is %s; it must be a list of numbers, with no other keys and no gaps", name, schema.Describe(list))
	}
	return numbers
}

// extremes returns a range that holds the values. It is wider than zero even if they are all equal.
func extremes(values []float64) (lo, hi float64) {
	if len(values) == 0 {
		return 0, 1
	}
	lo, hi = slices.Min(values), slices.Max(values)
	if lo < hi {
		return lo, hi
	}
	margin := max(cmp.Or(math.Abs(lo)/2, 0.5), world.Smallest)
	return lo - margin, hi + margin
}

// integrate returns each bin's share of a density, by Gauss's three-point rule. That never asks for the
// density at the edge of a bin, where many have a pole or a jump.
func integrate(c call, density lua.LValue, h *frame.Histogram) []float64 {
	shares, offset := make([]float64, len(h.Counts)), math.Sqrt(0.15)
	width := (h.Max - h.Min) / float64(len(shares))
	for bin := range shares {
		for _, point := range [...]struct{ at, weight float64 }{{0.5 - offset, 5.0 / 18}, {0.5, 8.0 / 18}, {0.5 + offset, 5.0 / 18}} {
			x := h.Min + float64((float64(bin)+point.at)*width)
			result, err := c.Sandbox.Call(density, lua.LNumber(x))
			c.Must(err)
			y, isNumber := result.(lua.LNumber)
			if !isNumber || !(y >= 0 && y <= world.Largest) {
				c.Fail("theory(%s) is %s; a density must be a number from 0 to %s", schema.FormatNumber(x), schema.Describe(result), schema.FormatNumber(world.Largest))
			}
			shares[bin] += float64(point.weight * width * float64(y))
		}
	}
	return shares
}
