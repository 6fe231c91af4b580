package sandbox

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/internal/luamath"
)

func openMath(L *lua.LState, g *generator) {
	one, two := ofOneNumber, ofTwoNumbers
	library := newLibrary(L, "math", []builtin{
		{"abs", one(math.Abs)}, {"acos", one(math.Acos)}, {"asin", one(math.Asin)},
		{"atan", one(math.Atan)}, {"atan2", two(math.Atan2)}, {"ceil", one(math.Ceil)},
		{"cos", one(math.Cos)}, {"cosh", one(math.Cosh)},
		{"deg", one(luamath.Deg)},
		{"exp", one(math.Exp)}, {"floor", one(math.Floor)}, {"fmod", two(math.Mod)}, {"frexp", frexp},
		{"ldexp", ldexp}, {"log", one(math.Log)}, {"log10", one(luamath.Log10)},
		{"max", extreme(func(x, best float64) bool { return x > best })},
		{"min", extreme(func(x, best float64) bool { return x < best })},
		{"mod", two(math.Mod)}, {"modf", modf}, {"pow", two(math.Pow)},
		{"rad", one(luamath.Rad)},
		{"random", g.random}, {"randomseed", g.randomseed},
		{"sin", one(math.Sin)}, {"sinh", one(math.Sinh)}, {"sqrt", one(math.Sqrt)},
		{"tan", one(math.Tan)}, {"tanh", one(math.Tanh)},
	})
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
	library.RawSetString("pi", lua.LNumber(math.Pi))
}

func ofOneNumber(f func(float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return push(L, lua.LNumber(f(checkNumber(L, 1)))) }
}

func ofTwoNumbers(f func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return push(L, lua.LNumber(f(checkNumber(L, 1), checkNumber(L, 2)))) }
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

func frexp(L *lua.LState) int {
	fraction, exponent := math.Frexp(checkNumber(L, 1))
	return push(L, lua.LNumber(fraction), lua.LNumber(exponent))
}

func ldexp(L *lua.LState) int {
	return push(L, lua.LNumber(math.Ldexp(checkNumber(L, 1), checkInt(L, 2))))
}

func modf(L *lua.LState) int {
	whole, fraction := luamath.Modf(checkNumber(L, 1))
	return push(L, lua.LNumber(whole), lua.LNumber(fraction))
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
