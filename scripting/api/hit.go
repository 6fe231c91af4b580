package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

var hitEntries = []Entry{{
	Name: "hit", Kind: Class, Help: "One bounce or merge. It never changes, and may be kept.",
	Fields: []Key{
		{Name: "time", Type: Number, ReadOnly: true, Help: "Since the start."},
		{Name: "point", Type: Vector, ReadOnly: true, Help: "Where they touched."},
		{Name: "normal", Type: Vector, ReadOnly: true, Help: "From a to b, or from the body into the wall."},
		{Name: "speed", Type: Number, ReadOnly: true, Help: "Closing speed along the normal."},
		{Name: "impulse", Type: Number, ReadOnly: true, Help: "Impulse along the normal."},
	},
}}

func (s *Script) newHit(hit *world.Hit) *lua.LUserData {
	both := &struct {
		lua.LUserData
		hit world.Hit
	}{hit: *hit}
	both.Value, both.Metatable = &both.hit, s.hitMeta
	return &both.LUserData
}

func (c call) selfHit() *world.Hit { return c.L.Get(1).(*lua.LUserData).Value.(*world.Hit) }

func (s *Script) newHitMeta() *lua.LTable {
	class := classOf("hit")
	unknown := s.methodsOf(class)
	return s.newMeta(class, map[string]func(call) int{
		"__index": func(c call) int {
			switch hit := c.selfHit(); c.fieldName() {
			case "time":
				return c.result(lua.LNumber(hit.Time))
			case "point":
				return c.result(c.newVec3(hit.Point))
			case "normal":
				return c.result(c.newVec3(hit.Normal))
			case "speed":
				return c.result(lua.LNumber(hit.Speed))
			case "impulse":
				return c.result(lua.LNumber(hit.Impulse))
			}
			return unknown(c)
		},
		"__newindex": func(c call) int {
			c.raise("a hit cannot be changed")
			return 0
		},
		"__tostring": func(c call) int {
			hit := c.selfHit()
			return c.result(lua.LString(fmt.Sprintf("hit at time %s, speed %s", formatNumber(hit.Time), formatNumber(hit.Speed))))
		},
	})
}

// WantedHits says which hits the hooks would hear of; the simulation need record no others.
func (s *Script) WantedHits() (collisions, walls bool) {
	return len(s.hooks("on_collision")) > 0, len(s.hooks("on_wall")) > 0
}

// AfterStep retires the bodies that the last step's merges removed, and tells the hooks of the hits given.
// It is due after every step, even one that failed.
func (s *Script) AfterStep(hits []world.Hit) error {
	onCollision, onWall := s.hooks("on_collision"), s.hooks("on_wall")
	for _, last := range s.sim.Absorbed() {
		if len(onCollision)+len(onWall) > 0 && len(hits) > 0 {
			s.bodies.absorbed[last.ID] = s.handle(last.ID)
		}
		s.retire(last, last.Pos)
	}
	defer clear(s.bodies.absorbed)
	if len(hits) == 0 {
		return nil
	}
	args := make([]lua.LValue, 3)
	for i := range hits {
		hit := &hits[i]
		if hit.B != 0 && len(onCollision) == 0 { // it was recorded for its flash
			continue
		}
		var err error
		if a := s.party(hit.A); a == nil {
			continue
		} else if hit.B == 0 {
			args[0], args[1] = a, s.newHit(hit)
			err = s.callAll(onWall, args[:2])
		} else if b := s.party(hit.B); b != nil {
			args[0], args[1], args[2] = a, b, s.newHit(hit)
			err = s.callAll(onCollision, args)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// party returns a body of a hit, or nil if a hook has removed it.
func (s *Script) party(id world.ID) *lua.LUserData {
	if handle, ok := s.bodies.living[id]; ok {
		return handle
	}
	if s.sim.Has(id) {
		return s.handle(id)
	}
	return s.bodies.absorbed[id]
}
