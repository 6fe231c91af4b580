package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

type pixelSize struct{ width, height int }

func (s *pixelSize) UnmarshalText(text []byte) error {
	const smallest, largest = 16, 8192
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(string(text)), "x")
	s.width, _ = strconv.Atoi(width) // what is no number gives 0, which is out of range
	s.height, _ = strconv.Atoi(height)
	if min(s.width, s.height) < smallest || max(s.width, s.height) > largest {
		return fmt.Errorf("%q is not a size such as 1280x720, with each side from %d to %d", text, smallest, largest)
	}
	return nil
}

// timeLimit is a duration such as 500ms; a bare number is in seconds.
type timeLimit time.Duration

func (t *timeLimit) UnmarshalText(text []byte) error {
	limit, err := time.ParseDuration(string(text))
	if err != nil {
		limit, err = time.ParseDuration(string(text) + "s")
	}
	if err != nil || limit <= 0 {
		return fmt.Errorf("%q is not a time above 0, such as 500ms, 10s or 2m", text)
	}
	*t = timeLimit(limit)
	return nil
}

// byteLimit is a size such as 64MB, where each unit is 1024 of the one before.
type byteLimit int64

var byteUnits = []string{"", "K", "M", "G", "T"}

func (b *byteLimit) UnmarshalText(text []byte) error {
	digits := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(string(text)), "IB"), "B")
	scale := 1.0
	for power, unit := range byteUnits[1:] {
		if rest, found := strings.CutSuffix(digits, unit); found {
			digits, scale = rest, float64(int64(1024)<<(10*power))
			break
		}
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if bytes := number * scale; err == nil && bytes >= 1 && bytes <= 1<<60 {
		*b = byteLimit(bytes)
		return nil
	}
	return fmt.Errorf("%q is not a size above 0, such as 4096, 64MB or 1.5GB", text)
}

func (b byteLimit) String() string {
	power := 0
	for ; b%1024 == 0 && power < len(byteUnits)-1; power++ {
		b /= 1024
	}
	return fmt.Sprintf("%d%sB", int64(b), byteUnits[power])
}
