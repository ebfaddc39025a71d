//! The floating-point mode. Hosts turn on flush-to-zero or change the rounding mode, and either would break
//! determinism.

/// While it lives, this thread rounds to nearest, keeps subnormal numbers and traps nothing.
pub struct StandardFloatMode {
    host: Option<register::Word>,
}

impl StandardFloatMode {
    #[inline]
    pub fn enter() -> Self {
        let host = register::read();
        let differs = host & register::CONTROL_BITS != register::STANDARD;
        if differs {
            register::write(register::STANDARD);
        }
        Self { host: differs.then_some(host) }
    }
}

impl Drop for StandardFloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(host) = self.host {
            register::write(host);
        }
    }
}

#[cfg(all(target_arch = "x86_64", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Word = u32;
    pub const STANDARD: Word = 0x1f80;
    /// The low six bits only record past exceptions.
    pub const CONTROL_BITS: Word = !0x3f;

    #[inline]
    pub fn read() -> Word {
        let mut word = 0;
        // SAFETY: it writes four bytes to `word`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut word, options(nostack, preserves_flags)) };
        word
    }

    #[inline]
    pub fn write(word: Word) {
        // SAFETY: the word is the mode that Rust assumes, or the one that the host called us with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const word, options(nostack)) };
    }
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Word = u64;
    pub const STANDARD: Word = 0;
    pub const CONTROL_BITS: Word = !0;

    #[inline]
    pub fn read() -> Word {
        let word;
        // SAFETY: reading the control register has no effect.
        unsafe { asm!("mrs {}, fpcr", out(reg) word, options(nostack, preserves_flags)) };
        word
    }

    #[inline]
    pub fn write(word: Word) {
        // SAFETY: the word is the mode that Rust assumes, or the one that the host called us with.
        unsafe { asm!("msr fpcr, {}", in(reg) word, options(nostack)) };
    }
}

/// Other processors, and Miri, are taken to stay in the standard mode.
#[cfg(any(miri, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod register {
    pub type Word = u8;
    pub const STANDARD: Word = 0;
    pub const CONTROL_BITS: Word = 0;

    pub fn read() -> Word {
        STANDARD
    }

    pub fn write(_: Word) {}
}
