// The prelude has it.
