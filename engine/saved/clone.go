package saved

import (
	"reflect"
	"unsafe"
)

// Clone returns a copy that no change of the original reaches.
func Clone[T any](original *T) T {
	copied := *original
	detach(layoutOf[T]()[0], unsafe.Pointer(&copied))
	return copied
}

// detach gives a value slices and maps of its own.
func detach(p *part, address unsafe.Pointer) {
	if p.flat || p.Kind() == reflect.Pointer {
		return
	}
	value := p.at(address)
	switch p.Kind() {
	case reflect.Map:
		if value.IsNil() {
			return
		}
		own, item := reflect.MakeMapWithSize(p.Type, value.Len()), reflect.New(p.elem.Type)
		for entries := value.MapRange(); entries.Next(); {
			item.Elem().SetIterValue(entries)
			detach(p.elem, item.UnsafePointer())
			own.SetMapIndex(entries.Key(), item.Elem())
		}
		value.Set(own)
		return
	case reflect.Slice:
		value.Set(reflect.AppendSlice(reflect.Zero(p.Type), value))
		if p.elem.flat {
			return
		}
	default:
		for _, cache := range p.caches {
			reflect.NewAt(cache.Type, unsafe.Add(address, cache.Offset)).Elem().SetZero()
		}
	}
	p.eachInner(address, detach)
}

// Size returns about how many bytes a copy keeps alive, leaving out texts and the types that store themselves.
func Size[T any](value *T) int64 {
	whole := layoutOf[T]()[0]
	return int64(whole.Size()) + held(whole, unsafe.Pointer(value))
}

func held(p *part, address unsafe.Pointer) (bytes int64) {
	if p.flat {
		return 0
	}
	switch value := p.at(address); p.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			return 0
		}
		return int64(p.elem.Size()) + held(p.elem, value.UnsafePointer())
	case reflect.Map:
		for entries := value.MapRange(); !p.elem.flat && entries.Next(); {
			bytes += held(p.elem, addressed(entries.Value()))
		}
		return bytes + 2*int64(value.Len())*int64(p.key.Size()+p.elem.Size()) // a map is about half full
	case reflect.Slice:
		bytes = int64(value.Len()) * int64(p.elem.Size())
		if p.elem.flat {
			return bytes
		}
	default:
	}
	p.eachInner(address, func(inner *part, at unsafe.Pointer) { bytes += held(inner, at) })
	return bytes
}
