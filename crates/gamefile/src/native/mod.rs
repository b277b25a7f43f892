//! WebAssembly through wasmtime: as machine code, or as bytecode for its interpreter, Pulley.

mod engine;
mod instance;

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use counterplay_core::notation::printable;
use counterplay_core::{Error, Result};

use crate::backend::{Backend, Call, Hook, Trap};
pub(crate) use engine::Brake;
#[cfg(feature = "interpreter")]
pub use engine::forbid_jit;
pub use engine::own_signals;
use instance::Instance;

const INSTANCES_A_THREAD: usize = 16;

/// A compiled module.
#[derive(Clone)]
pub(crate) struct Module {
    code: wasmtime::Module,
    /// A bit for each hook that it exports.
    hooks: u64,
}

impl Module {
    pub(crate) fn compile(bytes: &[u8], brake: Brake) -> Result<Module> {
        let code = engine::get(brake).and_then(|engine| {
            wasmtime::Module::from_binary(engine, bytes).map_err(|error| format!("{error:#}"))
        });
        let wrong = |why: String| Error::bad_file(printable(&why)).at("the module cannot be run");
        let code = code.map_err(wrong)?;
        if let Some(import) = code.imports().next() {
            return Err(wrong(format!("it imports `{}`, and may import nothing", import.name())));
        }
        let bit = |&hook: &Hook| u64::from(code.get_export(hook.name()).is_some()) << hook as u8;
        Ok(Module { hooks: Hook::ALL.iter().map(bit).sum(), code })
    }
}

/// A module with its parameters. Each thread that calls it gets an instance of its own.
#[derive(Clone)]
pub(crate) struct Native(Arc<Configured>);

struct Configured {
    module: Module,
    parameters: Vec<u8>,
}

type Instances = Vec<(Weak<Configured>, Box<Instance>)>;

thread_local! {
    /// The last that was used comes first.
    static INSTANCES: RefCell<Instances> = const { RefCell::new(Vec::new()) };
}

impl Native {
    pub(crate) fn new(module: Module, parameters: Vec<u8>) -> Native {
        Native(Arc::new(Configured { module, parameters }))
    }

    fn owns(&self, (owner, _): &(Weak<Configured>, Box<Instance>)) -> bool {
        std::ptr::eq(owner.as_ptr(), &*self.0)
    }

    #[cold]
    fn bring_to_front(&self, instances: &mut Instances) -> Result<(), Trap> {
        instances.retain(|(owner, _)| owner.strong_count() > 0);
        if let Some(at) = instances.iter().position(|entry| self.owns(entry)) {
            instances[..=at].rotate_right(1);
        } else {
            instances.truncate(INSTANCES_A_THREAD - 1);
            let instance = Instance::new(&self.0.module.code, &self.0.parameters)?;
            instances.insert(0, (Arc::downgrade(&self.0), Box::new(instance)));
        }
        Ok(())
    }
}

impl Backend for Native {
    #[inline]
    fn has(&self, hook: Hook) -> bool {
        self.0.module.hooks >> hook as u8 & 1 == 1
    }

    #[inline]
    fn call(&self, call: &Call<'_>, read: &mut dyn FnMut(&[u8])) -> Result<(), Trap> {
        INSTANCES.with_borrow_mut(|instances| {
            if !instances.first().is_some_and(|entry| self.owns(entry)) {
                self.bring_to_front(instances)?;
            }
            let outcome = instances[0].1.call(call).map(read);
            if matches!(outcome, Err(Trap::Time | Trap::Memory | Trap::Other(_))) {
                // It was stopped at a point that it did not choose, and may hold much memory.
                instances.remove(0);
            }
            outcome
        })
    }
}
