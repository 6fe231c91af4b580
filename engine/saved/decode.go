package saved

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// The errors of Decode that do not mean damage.
var (
	ErrUnknown  = errors.New("unknown")
	ErrTooLarge = errors.New("too large")
)

// Decode reads what Encode wrote, into at most about so many bytes. No map of the result is nil, nor is any pointer
// in a slice. All else is for the caller to check.
func Decode[T any](data []byte, room int64) (*T, error) {
	l := layoutOf[T]()
	d := decoder{columns: make([][]byte, len(l)), targets: make([][]reflect.Value, len(l)), room: room}
	for len(data) > 0 && d.err == nil {
		path, column := string(d.bytes(l[0], &data)), d.bytes(l[0], &data)
		if at := slices.IndexFunc(l, func(p *part) bool { return p.path == path }); at >= 0 {
			d.columns[at] = column
		} else if d.err == nil {
			d.err = fmt.Errorf("%.80q is %w", path, ErrUnknown)
		}
	}
	value := new(T)
	d.take(l[0], unsafe.Pointer(value))
	for i, column := range d.columns {
		d.check(l[i], len(column) == 0)
	}
	return value, d.err
}

type decoder struct {
	columns [][]byte // nil where the data has none
	targets [][]reflect.Value
	room    int64
	err     error
}

func (d *decoder) check(p *part, holds bool) bool {
	if !holds && d.err == nil {
		d.err = fmt.Errorf("its values at %q do not fit together", p.path)
	}
	return d.err == nil
}

func (d *decoder) count(p *part, data *[]byte) uint64 {
	if *data == nil {
		return 0
	}
	count, length := binary.Uvarint(*data)
	if !d.check(p, length > 0) {
		return 0
	}
	*data = (*data)[length:]
	return count
}

func (d *decoder) bytes(p *part, data *[]byte) (bytes []byte) {
	if length := d.count(p, data); d.check(p, length <= uint64(len(*data))) {
		bytes, *data = (*data)[:length], (*data)[length:]
	}
	return bytes
}

// claim returns count, or 0 if there is no room for so many items of a size.
func (d *decoder) claim(count uint64, size uintptr) int {
	if d.err == nil && count > uint64(d.room)/uint64(max(size, 1)) {
		d.err = ErrTooLarge
	}
	if d.err != nil {
		return 0
	}
	d.room -= int64(count) * int64(max(size, 1))
	return int(count)
}

func (d *decoder) take(p *part, address unsafe.Pointer) {
	column := &d.columns[p.column]
	switch kind := p.Kind(); {
	case d.err != nil:
	case p.storesSelf:
		d.check(p, *column == nil || p.at(address).Addr().Interface().(selfStoring).UnmarshalBinary(d.bytes(p, column)) == nil)
	case kind == reflect.Struct, kind == reflect.Array:
		p.eachInner(address, d.take)
	case kind == reflect.Slice:
		if count := d.claim(d.count(p, column), p.elem.Size()); count > 0 {
			p.at(address).Set(reflect.MakeSlice(p.Type, count, count))
		}
		p.eachInner(address, func(item *part, at unsafe.Pointer) {
			d.take(item, at)
			d.check(item, item.Kind() != reflect.Pointer || !item.at(at).IsNil())
		})
	case kind == reflect.Map:
		d.takeMap(p, p.at(address))
	case kind == reflect.Pointer:
		d.takePointer(p, p.at(address))
	case *column != nil:
		d.takeScalar(p, p.at(address))
	}
}

func (d *decoder) takeScalar(p *part, value reflect.Value) {
	switch column := &d.columns[p.column]; {
	case value.CanFloat():
		if d.check(p, len(*column) >= 8) {
			value.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(*column)))
			*column = (*column)[8:]
		}
	case value.CanUint():
		value.SetUint(d.count(p, column))
	case value.CanInt():
		folded := d.count(p, column)
		value.SetInt(int64(folded>>1) ^ -int64(folded&1))
	case p.Kind() == reflect.String:
		value.SetString(string(d.bytes(p, column)))
	case p.Kind() == reflect.Bool:
		value.SetBool(d.count(p, column) != 0)
	}
}

func (d *decoder) takeMap(p *part, value reflect.Value) {
	value.Set(reflect.MakeMap(p.Type))
	for left := d.claim(d.count(p, &d.columns[p.column]), 2*(p.key.Size()+p.elem.Size())); left > 0 && d.err == nil; left-- {
		key, item := reflect.New(p.key.Type), reflect.New(p.elem.Type)
		d.take(p.key, key.UnsafePointer())
		d.take(p.elem, item.UnsafePointer())
		value.SetMapIndex(key.Elem(), item.Elem())
	}
}

func (d *decoder) takePointer(p *part, value reflect.Value) {
	number, targets := d.count(p, &d.columns[p.column]), &d.targets[p.column]
	if number == uint64(len(*targets))+1 && d.claim(1, p.elem.Size()) > 0 {
		target := reflect.New(p.elem.Type)
		d.take(p.elem, target.UnsafePointer())
		*targets = append(*targets, target)
	}
	if number > 0 && d.check(p, number <= uint64(len(*targets))) {
		value.Set((*targets)[number-1])
	}
}
