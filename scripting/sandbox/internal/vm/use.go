package vm

import lua "github.com/yuin/gopher-lua"

// UseOf describes how the result of the instruction that a call is at is read by the one that lies so far ahead.
// First is the operand whose metamethod the VM looks for first, or Go's nil if that is the result itself.
// Key is Go's nil unless the result is stored in first.
func (f *Frame) UseOf(thread *lua.LState, ahead int) (first, key lua.LValue) {
	proto, r := f.Fn.Proto, f.Registers(thread)
	switch in := Decode(proto.Code[f.Pc-1+ahead]); {
	case in.Op == lua.OP_SETTABLE || in.Op == lua.OP_SETTABLEKS:
		return r[in.A], in.operand(in.B, r, proto)
	case in.B == f.Instruction().A:
		return nil, nil
	default:
		return in.operand(in.B, r, proto), nil
	}
}
