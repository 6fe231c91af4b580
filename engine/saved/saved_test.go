package saved

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

type leaf struct {
	numbers []float64
	name    string
}

type whole struct {
	small    int8
	flag     bool
	pair     [2]leaf
	byName   map[string][]uint16
	pointers []*leaf
	stream   rand.PCG
	cache    []int  `saved:"-"`
	hook     func() `saved:"shared"`
}

func sample() *whole {
	twice := &leaf{name: "\xff"}
	return &whole{
		small: -3, flag: true, pair: [2]leaf{{numbers: []float64{math.Copysign(0, -1), math.Inf(1)}}},
		byName: map[string][]uint16{"a": {1}, "b": {2, 65535}}, pointers: []*leaf{twice, {}, twice}, stream: *rand.NewPCG(1, 2),
	}
}

func TestCloneSharesOnlyWhatItMay(t *testing.T) {
	original := sample()
	original.cache, original.hook = []int{1}, func() {}
	copied := Clone(original)
	original.pair[0].numbers[1], original.byName["b"][0], original.pointers[1] = 7, 7, nil
	if copied.hook == nil || copied.pointers[0] != original.pointers[0] {
		t.Error("what is shared was not kept")
	}
	copied.hook = nil
	if !reflect.DeepEqual(&copied, sample()) {
		t.Errorf("the copy is %+v", copied)
	}
}

func TestDecodeGivesTheSameBits(t *testing.T) {
	data, err := Encode(sample())
	if err != nil {
		t.Fatal(err)
	}
	read, err := Decode[whole](data, 1<<20)
	if err != nil || !reflect.DeepEqual(read, sample()) || !math.Signbit(read.pair[0].numbers[0]) || read.pointers[0] != read.pointers[2] {
		t.Errorf("read %+v, %v", read, err)
	}
	if _, err := Decode[whole](data, 20); !errors.Is(err, ErrTooLarge) {
		t.Errorf("without room: %v", err)
	}
	if _, err := Decode[leaf](data, 1<<20); !errors.Is(err, ErrUnknown) {
		t.Errorf("as another type: %v", err)
	}
}

func TestOlderDataStillReads(t *testing.T) {
	type later struct {
		title string `saved:"name"`
		added []int
	}
	data, _ := Encode(&struct{ name string }{"kept"})
	if read, err := Decode[later](data, 1<<20); err != nil || read.title != "kept" || read.added != nil {
		t.Errorf("read %+v, %v", read, err)
	}
}

func TestWhatCannotBeStoredIsNamed(t *testing.T) {
	if _, err := Encode(&struct{ hook func() }{func() {}}); err == nil || err.Error() != ".hook cannot be stored" {
		t.Errorf("got %v", err)
	}
}
