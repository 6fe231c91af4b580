package async

import (
	"rubble/engine/frame"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// This file words the steps of workers that are stepped by hand.

func logLock(thread *lab.Thread, verb string, body world.ID) {
	if body == 0 {
		thread.Log(0, "%s the world", verb)
	} else {
		thread.Log(uint64(body), "%s body %d", verb, body)
	}
}

func logField(thread *lab.Thread, verb string, body world.ID, field string, value vec3, remark string) {
	thread.Log(uint64(body), "%s (body %d).%s = %s%s", verb, body, field, frame.BriefVector(value), remark)
}

// logRead tells of a velocity that has just been read.
func logRead(thread *lab.Thread, b *body, vel vec3) {
	if !thread.Logs() {
		return
	}
	remark := ""
	if digest(vel) != b.vel.whole.Load() && digest(vel) != b.vel.coming.Load() && b.vel.begun.Load() != b.vel.ended.Load() {
		remark = ", half old and half new: a torn read"
	}
	logField(thread, "reads", b.bodyID(), "vel", vel, remark)
}

// logWrite tells of a velocity that has just been written, by a thread that had seen so many writes of it.
func logWrite(thread *lab.Thread, b *body, vel vec3, seen uint32) {
	if !thread.Logs() {
		return
	}
	remark := ""
	if b.vel.begun.Load() != seen+1 {
		remark = ", over one that it has not seen: a lost update"
	}
	logField(thread, "writes", b.bodyID(), "vel", vel, remark)
}

func logMove(thread *lab.Thread, body world.ID, pos vec3) {
	if thread.Logs() {
		logField(thread, "writes", body, "pos", pos, "")
	}
}

func logHalfWrite(thread *lab.Thread, body world.ID) {
	if thread.Logs() {
		thread.Log(uint64(body), "writes only the x of (body %d).vel", body)
	}
}
