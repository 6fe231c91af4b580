// Package saved copies, measures and stores plain data: structs with their private fields, slices, maps and pointers,
// in types that do not contain themselves. It follows the types, so a new field is saved without any new code.
//
// What a pointer leads to must never change, as copies share it. Two tags mark the exceptions:
//
//	saved:"-"       a cache: zero in a copy, and not stored
//	saved:"shared"  assigned to a copy as it is, and not stored
//
// Values are stored under the paths of their fields, so the names are part of the format. After renaming a field, give
// its old name in the tag. A field that older data lacks is read as zero.
package saved

import (
	"cmp"
	"encoding"
	"reflect"
	"sync"
	"unsafe"
)

// part is one place in a type.
type part struct {
	reflect.Type
	path   string
	column int     // its number in the layout
	offset uintptr // within a struct

	fields     []*part
	caches     []reflect.StructField
	key, elem  *part
	flat       bool // an assignment copies all of it
	storesSelf bool // it is an encoding.BinaryMarshaler, and so is not looked into
}

// layout is all parts of a type, the whole first.
type layout []*part

var layouts sync.Map

type selfStoring interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func layoutOf[T any]() layout {
	t := reflect.TypeFor[T]()
	known, ok := layouts.Load(t)
	if !ok {
		var l layout
		l.add(t, "")
		known, _ = layouts.LoadOrStore(t, l)
	}
	return known.(layout)
}

func (l *layout) add(t reflect.Type, path string) *part {
	p := &part{Type: t, path: path, column: len(*l), flat: true}
	*l = append(*l, p)
	p.storesSelf = reflect.PointerTo(t).Implements(reflect.TypeFor[selfStoring]())
	if p.storesSelf {
		return p
	}
	switch t.Kind() {
	case reflect.Struct:
		l.addFields(p)
	case reflect.Array:
		p.elem = l.add(t.Elem(), path+"[]")
		p.flat = p.elem.flat
	case reflect.Slice:
		p.elem, p.flat = l.add(t.Elem(), path+"[]"), false
	case reflect.Map:
		p.key, p.elem, p.flat = l.add(t.Key(), path+"[key]"), l.add(t.Elem(), path+"[]"), false
	case reflect.Pointer:
		p.elem, p.flat = l.add(t.Elem(), path+"*"), false
	default:
	}
	return p
}

func (l *layout) addFields(p *part) {
	for field := range p.Fields() {
		switch tag := field.Tag.Get("saved"); tag {
		case "shared":
		case "-":
			p.caches, p.flat = append(p.caches, field), false
		default:
			inner := l.add(field.Type, p.path+"."+cmp.Or(tag, field.Name))
			inner.offset = field.Offset
			p.fields, p.flat = append(p.fields, inner), p.flat && inner.flat
		}
	}
}

// at returns the part's value at an address. Unlike reflect's own way there, it can be set even if it is private.
func (p *part) at(address unsafe.Pointer) reflect.Value { return reflect.NewAt(p.Type, address).Elem() }

// eachInner visits the fields of a struct, or the items of an array or a slice.
func (p *part) eachInner(address unsafe.Pointer, visit func(*part, unsafe.Pointer)) {
	for _, field := range p.fields {
		visit(field, unsafe.Add(address, field.offset))
	}
	if p.elem == nil {
		return
	}
	list := p.at(address)
	if p.Kind() == reflect.Slice {
		address = list.UnsafePointer()
	}
	for i := range uintptr(list.Len()) {
		visit(p.elem, unsafe.Add(address, i*p.elem.Size()))
	}
}

// addressed returns the address of a copy of a value.
func addressed(value reflect.Value) unsafe.Pointer {
	copied := reflect.New(value.Type())
	copied.Elem().Set(value)
	return copied.UnsafePointer()
}

// Paths lists what is stored of a type, each place with its kind. A test can pin a format with it.
func Paths[T any]() (paths []string) {
	for _, p := range layoutOf[T]() {
		if p.storesSelf {
			paths = append(paths, p.path+" bytes")
		} else if kind := p.Kind(); kind != reflect.Struct && kind != reflect.Array {
			paths = append(paths, p.path+" "+kind.String())
		}
	}
	return paths
}
