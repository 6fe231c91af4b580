package api

import (
	"cmp"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

const defaultBins, mostBins = 20, 1000

var histogramEntries = []Entry{{
	Name: "histogram", Place: InHooks, run: histogram, Help: "Shows how some numbers are distributed, until the next call with that name.",
	Args: []Key{
		{Name: "name", Type: String, Longest: longestName, Required: true},
		{Name: "values", Type: Table, Annotation: "number[]", Required: true, Help: "A list of numbers."},
		{Name: "options", Type: Table, Keys: []Key{
			{Name: "bins", Type: Integer, Min: 1, Max: mostBins, Help: "How many bars: 20, or as many as a theory list has."},
			{Name: "range", Type: Table, Annotation: "number[]", Help: "{lo, hi}, which the bins divide: by default from the least value to the greatest."},
			{Name: "theory", Type: Function | Table, Annotation: "number[]|fun(x: number): number", Help: "What to expect: the probability density as a function, or a list of each bin's share."},
		}},
	},
}}

func histogram(c call) int {
	name, values, options := c.arg(0).Text, c.numbers("values", c.arg(1)), c.table(2)
	theory := options.get("theory")
	var shares []float64
	if theory.Type == Table {
		if shares = c.numbers("theory", theory); len(shares) == 0 || len(shares) > mostBins {
			c.fail("theory has %d shares; it must have one for each bin, and there are 1 to %d", len(shares), mostBins)
		}
	}
	h := frame.Histogram{Name: name, Total: len(values), Counts: make([]int, cmp.Or(int(options.get("bins").Number), len(shares), defaultBins))}
	if h.Min, h.Max = extremes(values); options.has("range") {
		ends := c.numbers("range", options.get("range"))
		if len(ends) != 2 || ends[0] >= ends[1] {
			c.fail("range is %s; it must be {lo, hi}, with lo below hi", describe(options.get("range").lua))
		}
		h.Min, h.Max = ends[0], ends[1]
	}
	for _, value := range values {
		if h.Mean += value; value >= h.Min && value <= h.Max {
			h.Counts[min(int(float64(len(h.Counts))*(value-h.Min)/(h.Max-h.Min)), len(h.Counts)-1)]++
		}
	}
	h.Mean /= float64(max(h.Total, 1))
	if theory.Type == Function {
		shares = c.integrate(theory.lua, &h)
	}
	if shares != nil && len(shares) != len(h.Counts) {
		c.fail("theory has %s, but there are %s", countOf(len(shares), "share"), countOf(len(h.Counts), "bin"))
	}
	for bin, share := range shares {
		if share < 0 {
			c.fail("theory[%d] is %s; a share cannot be negative", bin+1, formatNumber(share))
		}
		h.Theory = append(h.Theory, share*float64(h.Total))
	}
	c.must(c.run.Histogram(h))
	return 0
}

var anyNumber = Key{Type: Number}

func (c call) numbers(name string, given Value) []float64 {
	list := given.lua.(*lua.LTable)
	numbers := make([]float64, sandbox.ListLength(list))
	for i := range numbers {
		item := list.RawGet(lua.LNumber(i + 1))
		n, isNumber := item.(lua.LNumber)
		if !isNumber || !anyNumber.holds(float64(n)) {
			c.fail("%s[%d] is %s; it must be %s", name, i+1, describe(item), anyNumber.Allowed())
		}
		numbers[i] = float64(n)
	}
	if !hasSize(list, len(numbers)) {
		c.fail("%s is %s; it must be a list of numbers, with no other keys and no gaps", name, describe(list))
	}
	return numbers
}

// extremes returns a range that holds the values, and has some width even if they have none.
func extremes(values []float64) (lo, hi float64) {
	if len(values) == 0 {
		return 0, 1
	}
	lo, hi = values[0], values[0]
	for _, value := range values {
		lo, hi = min(lo, value), max(hi, value)
	}
	if lo < hi {
		return lo, hi
	}
	margin := max(cmp.Or(math.Abs(lo)/2, 0.5), world.Smallest)
	return lo - margin, hi + margin
}

// integrate returns each bin's share of a density, by Gauss's three-point rule. That never asks for the
// density at the edge of a bin, where many have a pole or a jump.
func (c call) integrate(density lua.LValue, h *frame.Histogram) []float64 {
	shares, offset := make([]float64, len(h.Counts)), math.Sqrt(0.15)
	width := (h.Max - h.Min) / float64(len(shares))
	for bin := range shares {
		for _, point := range [...]struct{ at, weight float64 }{{0.5 - offset, 5.0 / 18}, {0.5, 8.0 / 18}, {0.5 + offset, 5.0 / 18}} {
			x := h.Min + (float64(bin)+point.at)*width
			result, err := c.box.Call(density, lua.LNumber(x))
			c.must(err)
			y, isNumber := result.(lua.LNumber)
			if !isNumber || !(y >= 0 && y <= world.Largest) {
				c.fail("theory(%s) is %s; a density must be a number from 0 to %s", formatNumber(x), describe(result), formatNumber(world.Largest))
			}
			shares[bin] += point.weight * width * float64(y)
		}
	}
	return shares
}
