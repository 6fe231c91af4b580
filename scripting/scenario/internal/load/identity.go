package load

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"rubble/engine/field"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// identity is a digest of the arguments of a spawn or a field, less the labels:
// what must be unchanged for it to keep its bodies.
type identity [sha256.Size]byte

func identifySpawn(call *api.SpawnCall) identity {
	b := &call.Body
	data := append(make([]byte, 0, 160), "spawn"...)
	data = appendNumbers(appendVectors(data, b.Pos, b.Vel, b.Spin), b.Radius, b.Mass)
	data = strconv.AppendBool(strconv.AppendBool(data, b.Fixed), b.Attracts)
	return sha256.Sum256(append(data, call.Data[:]...))
}

func identifyField(call *api.FieldCall) identity {
	data := appendIntegers(appendSpec([]byte("field"), &call.Spec), uint64(call.Orbit.ID))
	data = strconv.AppendBool(data, call.Centered)
	if call.File != nil {
		data = append(fmt.Appendf(data, "%#v%#v", call.File.Columns, call.File.Attributes), call.File.Text...) // fmt sorts the keys
	}
	return sha256.Sum256(data)
}

// Stream names a field's random stream, by the field's own numbers and by how many equal fields came before it.
type Stream struct {
	Spec field.Spec
	Copy int
}

// Seed returns the stream's seed. The moment is 0 at the top level, and else one more than the frame.
func (s Stream) Seed(worldSeed int64, moment uint64) uint64 {
	sum := sha256.Sum256(appendIntegers(appendSpec(nil, &s.Spec), uint64(worldSeed), moment, uint64(s.Copy)))
	return binary.LittleEndian.Uint64(sum[:])
}

func appendSpec(data []byte, spec *field.Spec) []byte {
	data = appendIntegers(append(data, spec.Shape...), uint64(spec.Count))
	data = appendNumbers(data, spec.Inner, spec.RadiusLo, spec.RadiusHi, spec.Mass, spec.Density, spec.Dispersion, spec.Spin)
	return appendVectors(data, spec.Center, spec.Size, spec.Velocity)
}

func appendVectors(data []byte, vectors ...world.Vec3) []byte {
	for _, v := range vectors {
		data = appendNumbers(data, v.X, v.Y, v.Z)
	}
	return data
}

func appendNumbers(data []byte, numbers ...float64) []byte {
	for _, n := range numbers {
		if n == 0 {
			n = 0 // -0 has other bits
		}
		data = appendIntegers(data, math.Float64bits(n))
	}
	return data
}

func appendIntegers(data []byte, integers ...uint64) []byte {
	for _, n := range integers {
		data = binary.LittleEndian.AppendUint64(data, n)
	}
	return data
}
