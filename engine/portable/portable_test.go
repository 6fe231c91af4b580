package portable

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"
)

type function struct {
	name         string
	ours, theirs func(x, y float64) float64
	digest       string // of its results for arguments, on every platform
}

func ofOne(name string, ours, theirs func(float64) float64, digest string) function {
	return function{name, func(x, _ float64) float64 { return ours(x) }, func(x, _ float64) float64 { return theirs(x) }, digest}
}

var functions = []function{
	ofOne("Sin", Sin, math.Sin, "b22e62d5"),
	ofOne("Cos", Cos, math.Cos, "f41bdba6"),
	ofOne("Tan", Tan, math.Tan, "cfb7a8ed"),
	ofOne("Asin", Asin, math.Asin, "de862fac"),
	ofOne("Acos", Acos, math.Acos, "6210d544"),
	ofOne("Atan", Atan, math.Atan, "4c958a67"),
	ofOne("Sinh", Sinh, math.Sinh, "bb02976a"),
	ofOne("Cosh", Cosh, math.Cosh, "0249602d"),
	ofOne("Tanh", Tanh, math.Tanh, "d9408b96"),
	ofOne("Exp", Exp, math.Exp, "08974369"),
	ofOne("Log", Log, math.Log, "bfc81ed2"),
	ofOne("Log10", Log10, math.Log10, "1f78b5ee"),
	ofOne("Cbrt", Cbrt, math.Cbrt, "b516e297"),
	{"Atan2", Atan2, math.Atan2, "5b511cd1"},
	{"Hypot", Hypot, math.Hypot, "4dc61833"},
	{"Pow", Pow, math.Pow, "c211fe63"},
}

// arguments yields every pair of special values, and then pairs of every size.
func arguments(yield func(x, y float64) bool) {
	var special []float64
	for _, x := range []float64{0, 0.5, 0.625, 0.66, 0.7, 1, 1.5, 2, 3, 21, 1 << 29, 1 << 63, 1e50, math.Pi, math.Sqrt2, math.Inf(1), math.NaN()} {
		special = append(special, x, -x)
	}
	for _, x := range special {
		for _, y := range special {
			if !yield(x, y) {
				return
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	number := func(spread int) float64 {
		return math.Ldexp(float64(random.Float64())-0.5, random.IntN(2*spread)-spread+2)
	}
	for i := range 20_000 {
		if spread := [...]int{2, 7, 40, 400}[i%4]; !yield(number(spread), number(min(spread, 7))) {
			return
		}
	}
}

func TestResultsAreThoseOfMathToRounding(t *testing.T) {
	for _, f := range functions {
		for x, y := range arguments {
			got, want := f.ours(x, y), f.theirs(x, y)
			slack := 1e-13 * math.Abs(want)
			if f.name == "Acos" {
				slack = 1e-13 // it is a difference, so its error does not shrink with it
			}
			if math.IsNaN(got) && math.IsNaN(want) {
				continue
			}
			if math.Signbit(got) != math.Signbit(want) || got != want && !(math.Abs(got-want) < slack) {
				t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				break
			}
		}
	}
}

func TestBitsAreTheSameOnEveryPlatform(t *testing.T) {
	for _, f := range functions {
		digest := fnv.New32a()
		for x, y := range arguments {
			if result := f.ours(x, y); !math.IsNaN(result) {
				digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(result)))
			}
		}
		if got := fmt.Sprintf("%08x", digest.Sum32()); got != f.digest {
			t.Errorf("%s has the digest %s, want %s", f.name, got, f.digest)
		}
	}
}

func TestSincosIsSinAndCos(t *testing.T) {
	for x := range arguments {
		if sin, cos := Sincos(x); fmt.Sprint(sin, cos) != fmt.Sprint(Sin(x), Cos(x)) {
			t.Fatalf("Sincos(%v) = %v, %v", x, sin, cos)
		}
	}
}

// On amd64, math gets the first four wrong.
func TestTheEndsOfTheRange(t *testing.T) {
	for i, c := range []struct{ got, want float64 }{
		{Exp(709.7), 1.6549840276802644e308},
		{Log(1e-310), -713.8013788281542},
		{Pow(1e-310, 0.25), 3.162277660168377e-78},
		{Atan2(-1e-200, -1e200), -math.Pi},
		{Exp(-745), 5e-324},
		{Cbrt(0x1p-1074), 0x1p-358},
		{Sin(math.MaxFloat64), 0.004961954789184062},
		{Hypot(3e307, 4e307), 5e307},
		{1 / (1 + Pow(1e300, 0x1p51+0.5)), 0},
	} {
		if !(math.Abs(c.got-c.want) <= 1e-13*math.Abs(c.want)) {
			t.Errorf("case %d is %v, want %v", i, c.got, c.want)
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		for i, call := range []func(x, y float64) float64{f.ours, f.theirs} {
			b.Run(f.name+[]string{"/portable", "/math"}[i], func(b *testing.B) {
				for x := 0; b.Loop(); x++ {
					call(float64(x&1023)/1024, 1.7)
				}
			})
		}
	}
}
