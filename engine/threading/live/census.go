package live

import (
	"runtime"
	"slices"
	"weak"

	"rubble/engine/threading"
)

// What an object and one of its values take, with the race detector's records, in bytes.
const objectBytes, valueBytes = 500, 200

// census weighs the shared objects that are still in use, each time that enough has been put into them.
type census struct {
	weigh   func(bytes int64) error
	objects []weak.Pointer[threading.Object]
	added   int64 // since the last count
	counted int64
}

func (c *census) add(o *threading.Object) error {
	c.objects = append(c.objects, weak.Make(o))
	c.added += sizeOfObject(o)
	return c.check()
}

func (c *census) note(op *threading.Op) error {
	if op.Value != nil {
		c.added += sizeOf(op.Key) + sizeOf(op.Value)
	}
	return c.check()
}

func (c *census) check() error {
	const least = 4 << 20
	if c.added < max(least, c.counted/4) || c.count() == nil {
		return nil
	}
	runtime.GC() // some of them may be garbage
	return c.count()
}

func (c *census) count() error {
	c.added, c.counted = 0, 0
	c.objects = slices.DeleteFunc(c.objects, func(p weak.Pointer[threading.Object]) bool {
		o := p.Value()
		if o != nil {
			c.counted += sizeOfObject(o)
		}
		return o == nil
	})
	return c.weigh(c.counted)
}

func sizeOfObject(o *threading.Object) int64 {
	size := objectBytes + sizeOf(o.Cell.Value)
	for _, message := range o.Cell.Queue {
		size += sizeOf(message)
	}
	for key, value := range o.Cell.Fields {
		size += sizeOf(key) + sizeOf(value)
	}
	return size
}

func sizeOf(v threading.Value) int64 {
	switch v := v.(type) {
	case threading.Text:
		return valueBytes/2 + int64(len(v))
	case interface{ Bytes() int64 }:
		return valueBytes/2 + v.Bytes()
	}
	return valueBytes / 2
}
