//! The process's WebAssembly engines, and the clock that stops endless loops.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;
use std::{process, thread};

use wasmtime::{Config, Engine};

const TICK: Duration = Duration::from_millis(100);
/// A call may run for 2 s. Ticks count only while it has a processor.
pub(super) const TICKS_IN_A_CALL: u32 = 20;
/// Threads have 2 MiB unless they ask for more, and a search needs the rest.
const STACK: usize = 512 << 10;
/// The address space that an interpreted module has to grow in before its memory is moved. Phones
/// refuse the usual 4 GiB for each instance.
const ROOM_TO_GROW: u64 = 16 << 20;
/// Of Apple's systems, only macOS lets a program generate machine code.
const SYSTEM_FORBIDS_JIT: bool = cfg!(all(target_vendor = "apple", not(target_os = "macos")));

/// What stops a module's endless loops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Brake {
    /// Our clock, whose checks slow code by a third.
    Clock,
    /// The module counts its own steps. Only what our compiler has made is trusted to.
    OwnFuel,
}

static OWNS_SIGNALS: AtomicBool = AtomicBool::new(false);

/// Lets game files catch their faults by signals, which makes them about 8% faster. Call it first,
/// and only in a process where nothing else will install a handler for SIGSEGV, SIGILL or SIGFPE,
/// as Python's `faulthandler` and Ray do: a fault of the rules would then end the process.
pub fn own_signals() {
    OWNS_SIGNALS.store(true, Ordering::Relaxed);
}

/// Settled once for the process, at the latest by its first engine.
static IS_INTERPRETED: OnceLock<bool> = OnceLock::new();

/// Has all game files interpreted, which is slower, but needs no executable memory. On iOS they
/// always are. Fails if one has been compiled to machine code already.
#[cfg(feature = "interpreter")]
pub fn forbid_jit() -> counterplay_core::Result<()> {
    let late = "a game file has been compiled to machine code already; forbid the JIT first";
    let is_in_time = *IS_INTERPRETED.get_or_init(|| true);
    is_in_time.then_some(()).ok_or_else(|| counterplay_core::Error::unsupported(late))
}

fn engine(brake: Brake) -> Result<Engine, String> {
    let (mut config, why) = (Config::new(), |error| format!("{error:#}"));
    let is_interpreted = *IS_INTERPRETED.get_or_init(|| SYSTEM_FORBIDS_JIT);
    if is_interpreted {
        config.target(&format!("pulley{}", usize::BITS)).map_err(why)?;
        config.memory_reservation(0).memory_reservation_for_growth(ROOM_TO_GROW);
    }
    config
        .epoch_interruption(brake == Brake::Clock)
        .signals_based_traps(!is_interpreted && OWNS_SIGNALS.load(Ordering::Relaxed))
        .max_wasm_stack(STACK)
        .wasm_memory64(false)
        .wasm_multi_memory(false)
        .wasm_relaxed_simd(false)
        .wasm_backtrace_max_frames(None)
        .generate_address_map(false);
    Engine::new(&config).map_err(why)
}

pub(super) fn get(brake: Brake) -> Result<&'static Engine, String> {
    static ENGINES: [LazyLock<Result<Engine, String>>; 2] =
        [LazyLock::new(|| engine(Brake::Clock)), LazyLock::new(|| engine(Brake::OwnFuel))];
    ENGINES[brake as usize].as_ref().map_err(String::clone)
}

/// Starts the clock, unless it runs in this process: a fork has none of its parent's threads.
pub(super) fn start_clock() -> Result<(), String> {
    static TICKING_IN: AtomicU32 = AtomicU32::new(0);
    let engine = get(Brake::Clock)?;
    if TICKING_IN.swap(process::id(), Ordering::Relaxed) == process::id() {
        return Ok(());
    }
    let tick = || loop {
        thread::sleep(TICK);
        engine.increment_epoch();
    };
    thread::Builder::new().name("game file clock".into()).spawn(tick).map(drop).map_err(|error| {
        TICKING_IN.store(0, Ordering::Relaxed);
        format!("no thread can be started to time it: {error}")
    })
}
