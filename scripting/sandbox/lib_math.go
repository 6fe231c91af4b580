package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/internal/luamath"
)

func (s *State) openMath() {
	one, two := s.ofOneNumber, s.ofTwoNumbers
	library := s.library("math", []builtin{
		{"abs", one(math.Abs)}, {"acos", one(math.Acos)}, {"asin", one(math.Asin)},
		{"atan", one(math.Atan)}, {"atan2", two(math.Atan2)}, {"ceil", one(math.Ceil)},
		{"cos", one(math.Cos)}, {"cosh", one(math.Cosh)},
		{"deg", one(luamath.Deg)},
		{"exp", one(math.Exp)}, {"floor", one(math.Floor)}, {"fmod", two(math.Mod)}, {"frexp", s.frexp},
		{"ldexp", s.ldexp}, {"log", one(math.Log)}, {"log10", one(luamath.Log10)},
		{"max", s.extreme(func(x, best float64) bool { return x > best })},
		{"min", s.extreme(func(x, best float64) bool { return x < best })},
		{"mod", two(math.Mod)}, {"modf", s.modf}, {"pow", two(math.Pow)},
		{"rad", one(luamath.Rad)},
		{"random", s.randomNumber}, {"randomseed", s.randomseed},
		{"sin", one(math.Sin)}, {"sinh", one(math.Sinh)}, {"sqrt", one(math.Sqrt)},
		{"tan", one(math.Tan)}, {"tanh", one(math.Tanh)},
	})
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
	library.RawSetString("pi", lua.LNumber(math.Pi))
}

func (s *State) ofOneNumber(f func(float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return push(L, lua.LNumber(f(s.checkNumber(L, 1)))) }
}

func (s *State) ofTwoNumbers(f func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return push(L, lua.LNumber(f(s.checkNumber(L, 1), s.checkNumber(L, 2)))) }
}

func (s *State) extreme(beats func(x, best float64) bool) lua.LGFunction {
	return func(L *lua.LState) int {
		best := s.checkNumber(L, 1)
		for i := 2; i <= L.GetTop(); i++ {
			if x := s.checkNumber(L, i); beats(x, best) {
				best = x
			}
		}
		return push(L, lua.LNumber(best))
	}
}

func (s *State) frexp(L *lua.LState) int {
	fraction, exponent := math.Frexp(s.checkNumber(L, 1))
	return push(L, lua.LNumber(fraction), lua.LNumber(exponent))
}

func (s *State) ldexp(L *lua.LState) int {
	return push(L, lua.LNumber(math.Ldexp(s.checkNumber(L, 1), s.checkInt(L, 2))))
}

func (s *State) modf(L *lua.LState) int {
	whole, fraction := luamath.Modf(s.checkNumber(L, 1))
	return push(L, lua.LNumber(whole), lua.LNumber(fraction))
}

func (s *State) randomNumber(L *lua.LState) int {
	low, count := 1, L.GetTop()
	switch count {
	case 0:
		return push(L, lua.LNumber(s.random.Float64()))
	case 1:
	case 2:
		low = s.checkInt(L, 1)
	default:
		s.fail(L, "wrong number of arguments")
	}
	high := s.checkInt(L, count)
	if high < low {
		s.badArgument(L, count, "interval is empty")
	}
	return push(L, lua.LNumber(low+int(s.random.Float64()*float64(high-low+1))))
}

func (s *State) randomseed(L *lua.LState) int {
	s.random.Seed(uint64(s.checkInt(L, 1)))
	return 0
}
