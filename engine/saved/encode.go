package saved

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// Encode stores a value bit for bit, as a column for each path: its name, and then all the values found there. Each of
// the two has its length in front. Whole numbers and lengths are varints, and a float is its eight bytes, low first.
// A pointer is 0, or the number of its target among those of its path, which is stored when it first comes.
func Encode[T any](value *T) ([]byte, error) {
	l := layoutOf[T]()
	e := encoder{columns: make([][]byte, len(l)), targets: make([]map[unsafe.Pointer]uint64, len(l))}
	e.put(l[0], unsafe.Pointer(value))
	var data []byte
	for i, column := range e.columns {
		if len(column) > 0 {
			data, e.columns[i] = appendBytes(appendBytes(data, l[i].path), column), nil
		}
	}
	return data, e.err
}

func appendBytes[Bytes string | []byte](data []byte, bytes Bytes) []byte {
	return append(binary.AppendUvarint(data, uint64(len(bytes))), bytes...)
}

type encoder struct {
	columns [][]byte
	targets []map[unsafe.Pointer]uint64
	err     error
}

func (e *encoder) put(p *part, address unsafe.Pointer) {
	column := &e.columns[p.column]
	switch kind := p.Kind(); {
	case kind == reflect.Float64 && !p.storesSelf: // by far the commonest, so it is spared the reflection
		*column = binary.LittleEndian.AppendUint64(*column, *(*uint64)(address))
	case p.storesSelf:
		bytes, err := p.at(address).Addr().Interface().(selfStoring).MarshalBinary()
		*column, e.err = appendBytes(*column, bytes), cmp.Or(e.err, err)
	case kind == reflect.Struct, kind == reflect.Array:
		p.eachInner(address, e.put)
	case kind == reflect.Slice:
		*column = binary.AppendUvarint(*column, uint64(p.at(address).Len()))
		p.eachInner(address, e.put)
	case kind == reflect.Map:
		e.putMap(p, p.at(address))
	case kind == reflect.Pointer:
		e.putPointer(p, p.at(address).UnsafePointer())
	default:
		e.putScalar(p, p.at(address))
	}
}

func (e *encoder) putScalar(p *part, value reflect.Value) {
	switch column := &e.columns[p.column]; {
	case value.CanUint():
		*column = binary.AppendUvarint(*column, value.Uint())
	case value.CanInt():
		*column = binary.AppendVarint(*column, value.Int())
	case value.CanFloat():
		*column = binary.LittleEndian.AppendUint64(*column, math.Float64bits(value.Float()))
	case p.Kind() == reflect.String:
		*column = appendBytes(*column, value.String())
	case p.Kind() == reflect.Bool:
		*column, _ = binary.Append(*column, binary.LittleEndian, value.Bool()) // a bool cannot fail
	case !value.IsZero() && e.err == nil:
		e.err = fmt.Errorf("%s cannot be stored", p.path)
	}
}

// putMap sorts the keys, so that equal values give equal bytes.
func (e *encoder) putMap(p *part, value reflect.Value) {
	keys := value.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		if a.CanUint() {
			return cmp.Compare(a.Uint(), b.Uint())
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	e.columns[p.column] = binary.AppendUvarint(e.columns[p.column], uint64(len(keys)))
	for _, key := range keys {
		e.put(p.key, addressed(key))
		e.put(p.elem, addressed(value.MapIndex(key)))
	}
}

func (e *encoder) putPointer(p *part, target unsafe.Pointer) {
	if e.targets[p.column] == nil {
		e.targets[p.column] = map[unsafe.Pointer]uint64{nil: 0}
	}
	numbers := e.targets[p.column]
	if _, known := numbers[target]; !known {
		numbers[target] = uint64(len(numbers))
		e.put(p.elem, target)
	}
	e.columns[p.column] = binary.AppendUvarint(e.columns[p.column], numbers[target])
}
