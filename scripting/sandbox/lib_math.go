package sandbox

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/internal/luamath"
)

func openMath(L *lua.LState, g *generator) {
	all := []builtin{{"random", g.random}, {"randomseed", g.randomseed}}
	for name, f := range luamath.OfOne {
		all = append(all, builtin{name, func(L *lua.LState) int { return push(L, lua.LNumber(f(checkNumber(L, 1)))) }})
	}
	for name, f := range luamath.OfTwo {
		all = append(all, builtin{name, func(L *lua.LState) int {
			return push(L, lua.LNumber(f(checkNumber(L, 1), checkNumber(L, 2))))
		}})
	}
	for name, beats := range luamath.Extremes {
		all = append(all, builtin{name, extreme(beats)})
	}
	for name, f := range luamath.Splits {
		all = append(all, builtin{name, func(L *lua.LState) int {
			head, tail := f(checkNumber(L, 1))
			return push(L, lua.LNumber(head), lua.LNumber(tail))
		}})
	}
	slices.SortFunc(all, func(a, b builtin) int { return strings.Compare(a.name, b.name) }) // pairs follows this order
	library := newLibrary(L, "math", all)
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
	library.RawSetString("pi", lua.LNumber(math.Pi))
}

func extreme(beats func(x, best float64) bool) lua.LGFunction {
	return func(L *lua.LState) int {
		best := checkNumber(L, 1)
		for i := 2; i <= L.GetTop(); i++ {
			if x := checkNumber(L, i); beats(x, best) {
				best = x
			}
		}
		return push(L, lua.LNumber(best))
	}
}

// Random is a stream behind math.random. It may outlive a State, and a copy of
// the struct is a snapshot of the stream. It is not safe for concurrent use.
type Random struct{ source rand.PCG }

// NewRandom returns the stream that seed names, the same on every machine.
func NewRandom(seed uint64) *Random {
	r := &Random{}
	r.Seed(seed)
	return r
}

// Seed restarts the stream.
func (r *Random) Seed(seed uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15 // spreads neighbouring seeds over the state
	r.source.Seed(seed*goldenRatio, seed^goldenRatio)
}

// Float64 returns the next number in [0, 1).
func (r *Random) Float64() float64 { return float64(r.source.Uint64()>>11) / (1 << 53) }

// generator is math.random and math.randomseed. Its stream may be replaced between calls.
type generator struct{ stream *Random }

func (g *generator) random(L *lua.LState) int {
	low, count := 1, L.GetTop()
	switch count {
	case 0:
		return push(L, lua.LNumber(g.stream.Float64()))
	case 1:
	case 2:
		low = checkInt(L, 1)
	default:
		fail(L, "wrong number of arguments")
	}
	high := checkInt(L, count)
	if high < low {
		badArgument(L, count, "interval is empty")
	}
	return push(L, lua.LNumber(low+int(g.stream.Float64()*float64(high-low+1))))
}

func (g *generator) randomseed(L *lua.LState) int {
	g.stream.Seed(uint64(checkInt(L, 1)))
	return 0
}
