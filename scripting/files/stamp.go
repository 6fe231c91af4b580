package files

import (
	"hash/crc32"
	"os"
)

// largestSummed is the size up to which a stamp covers a file's bytes. Reading a large table at every poll would cost too much.
const largestSummed = 1 << 20

// stamp changes when a file is saved. It is zero for a file that is missing.
type stamp struct {
	size, modified int64
	sum            uint32 // some file systems keep the time only to the second, or report it late
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return stamp{}
	}
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if s.size <= largestSummed {
		data, _ := os.ReadFile(path) // whoever loads it reports why it cannot be read
		s.sum = crc32.ChecksumIEEE(data)
	}
	return s
}
