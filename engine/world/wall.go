package world

// WallID names a wall. They count up from 1 in order of creation; 0 is no wall, or the box.
type WallID uint64

// Triangle is three corners.
type Triangle [3]Vec3
