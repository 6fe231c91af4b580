package search

import (
	"encoding/binary"
	"hash/maphash"
	"math"

	"rubble/engine/threading"
)

// digest stands for a state. It is so wide that no two states of a search will share one.
type digest [2]uint64

func (d *digest) add(other digest) { d[0], d[1] = d[0]+other[0], d[1]+other[1] }

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// digester turns a series of comparable values into a digest.
type digester struct {
	ids   map[any]uint64
	bytes []byte
	total int // bytes digested, which the budget pays for
}

// Describer is a Value that is equal to another if the two emit the same.
type Describer interface{ Describe(emit func(any)) }

func (d *digester) word(tag byte, n uint64) { d.bytes = binary.AppendUvarint(append(d.bytes, tag), n) }

func (d *digester) digest(other digest) {
	d.bytes = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(d.bytes, other[0]), other[1])
}

func (d *digester) emit(v any) {
	switch v := v.(type) {
	case nil:
		d.word('0', 0)
	case int:
		d.word('i', uint64(v))
	case float64:
		d.word('f', math.Float64bits(v))
	case threading.Number:
		d.word('n', math.Float64bits(float64(v)))
	case string:
		d.word('s', uint64(len(v)))
		d.bytes = append(d.bytes, v...)
	case threading.Text:
		d.word('t', uint64(len(v)))
		d.bytes = append(d.bytes, v...)
	case *threading.List:
		d.word('l', uint64(len(v.Items)))
		for _, item := range v.Items {
			d.emit(item)
		}
	case Describer:
		d.word('(', 0)
		v.Describe(d.emit)
		d.word(')', 0)
	default:
		id, known := d.ids[v]
		if !known {
			id = uint64(len(d.ids))
			d.ids[v] = id
		}
		d.word('v', id)
	}
}

// sum returns the digest of what has been emitted since the last call.
func (d *digester) sum() digest {
	sum := digest{maphash.Bytes(seeds[0], d.bytes), maphash.Bytes(seeds[1], d.bytes)}
	d.total += len(d.bytes)
	d.bytes = d.bytes[:0]
	return sum
}

func (d *digester) ofCell(c *threading.Cell) digest {
	var fields digest // a sum, as they have no order
	for key, value := range c.Fields {
		d.emit(key)
		d.emit(value)
		fields.add(d.sum())
	}
	d.digest(fields)
	d.emit(c.Value)
	d.word('c', uint64(c.Count))
	if c.Flag {
		d.word('!', 0)
	}
	if c.Owner != nil {
		d.word('o', uint64(c.Owner.ID))
	}
	for _, thread := range c.Waiting {
		d.word('w', uint64(thread.ID))
	}
	for _, message := range c.Queue {
		d.emit(message)
	}
	return d.sum()
}
