package output

import "math"

type rgb [3]byte

// colorCounts counts the colours of a picture.
type colorCounts struct {
	places map[uint32]int32
	colors []tally
	latest int32 // neighbours are often alike
}

type tally struct {
	color  rgb
	place  int32
	pixels float64
}

func (c *colorCounts) reset() {
	if c.places == nil {
		c.places = map[uint32]int32{}
	}
	clear(c.places)
	c.colors = c.colors[:0]
}

// add counts a pixel, and returns its colour's place in the order of first sight.
func (c *colorCounts) add(color rgb) int32 {
	if len(c.colors) == 0 || c.colors[c.latest].color != color {
		key := uint32(color[0])<<16 | uint32(color[1])<<8 | uint32(color[2])
		place, known := c.places[key]
		if !known {
			place = int32(len(c.colors))
			c.places[key], c.colors = place, append(c.colors, tally{color: color, place: place})
		}
		c.latest = place
	}
	c.colors[c.latest].pixels++
	return c.latest
}

// reduce chooses a palette by splitting the cluster of colours with the largest error, until there are enough. If
// all colours fit, they are kept exactly. It also returns each place's entry. Call reset afterwards.
func (c *colorCounts) reduce(most int) (palette []rgb, entryOf []byte) {
	if len(c.colors) == 0 {
		return nil, nil
	}
	clusters := []cluster{clusterOf(c.colors)}
	for len(clusters) < most {
		worst := &clusters[0]
		for i := range clusters {
			if clusters[i].spread > worst.spread {
				worst = &clusters[i]
			}
		}
		if len(worst.colors) == 1 {
			break
		}
		low, high := worst.halves()
		*worst = low
		clusters = append(clusters, high)
	}
	entryOf = make([]byte, len(c.colors))
	for entry, cluster := range clusters {
		mean := cluster.mean
		palette = append(palette, rgb{byte(math.Round(mean[0])), byte(math.Round(mean[1])), byte(math.Round(mean[2]))})
		for _, member := range cluster.colors {
			entryOf[member.place] = byte(entry)
		}
	}
	return palette, entryOf
}

type cluster struct {
	colors []tally
	mean   [3]float64
	widest int     // the channel that varies most
	spread float64 // the sum of squared errors in it
}

func clusterOf(colors []tally) cluster {
	c := cluster{colors: colors}
	var (
		pixels       float64
		sum, squares [3]float64
	)
	for _, t := range colors {
		pixels += t.pixels
		for channel, level := range t.color {
			sum[channel] += t.pixels * float64(level)
			squares[channel] += t.pixels * float64(level) * float64(level)
		}
	}
	for channel := range c.mean {
		c.mean[channel] = sum[channel] / pixels
		// The spread is exactly 0 if all levels are equal and at least 0.5 otherwise, so rounding cannot mislead.
		if spread := squares[channel] - sum[channel]*c.mean[channel]; spread > c.spread {
			c.widest, c.spread = channel, spread
		}
	}
	return c
}

func (c *cluster) halves() (low, high cluster) {
	below := 0
	for i, t := range c.colors {
		if float64(t.color[c.widest]) < c.mean[c.widest] {
			c.colors[i], c.colors[below] = c.colors[below], t
			below++
		}
	}
	return clusterOf(c.colors[:below]), clusterOf(c.colors[below:])
}
