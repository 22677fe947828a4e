package bytecode

// IsRegister reports whether an operand in this role names a register, unless it is [Most].
func (r Role) IsRegister() bool {
	t, _ := r.register(&Instr{}, 0)
	return t != Invalid
}
