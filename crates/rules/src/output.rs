//! Printing, and the traces of `watch`.

use crate::error::Flow;
use crate::host::{File, Routers, Watched, is_terminal};
use crate::{Engine, Error, ErrorKind, Host, Result, Text, Value, Watch};

impl Engine {
    /// Lets programs reach what `host` offers.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.routers.host = Box::new(host);
    }

    /// Closes the files that the program has left open, which writes them.
    pub fn close_files(&mut self) -> Result<()> {
        let files = std::mem::take(&mut self.routers.files);
        let dribble = self.routers.dribble.take();
        self.routers.flush(files.into_values().chain(dribble))
    }

    /// What has been printed since the last call, unless the [`Host`] took it.
    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.routers.output)
    }

    /// Turns a trace on or off. Traces go to the output.
    pub fn watch(&mut self, item: Watch, on: bool) {
        let (bit, watched) = (1 << item as u8, &mut self.routers.watched);
        watched.named.retain(|(other, _), _| *other != bit);
        for set in [&mut watched.some, &mut watched.others] {
            *set = *set & !bit | if on { bit } else { 0 };
        }
    }

    /// Turns a trace on or off for one construct.
    pub(crate) fn watch_named(&mut self, item: Watch, name: &str, on: bool) {
        let (bit, watched) = (1 << item as u8, &mut self.routers.watched);
        watched.named.insert((bit, name.to_owned()), on);
        watched.some |= if on { bit } else { 0 };
    }

    /// Whether an item is traced for any construct.
    #[inline]
    pub(crate) fn watches(&self, item: Watch) -> bool {
        self.routers.watched.some & 1 << item as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn watches_named(&self, item: Watch, name: &Text) -> bool {
        #[cold]
        fn look_up(watched: &Watched, bit: u16, name: &str) -> bool {
            watched.named.get(&(bit, name.to_owned())).copied().unwrap_or(watched.others & bit != 0)
        }
        self.watches(item) && look_up(&self.routers.watched, 1 << item as u8, name)
    }

    /// A value as it is printed, which tells an address whose instance has gone.
    pub(crate) fn shown(&self, value: &Value) -> String {
        match value {
            Value::Instance(address)
                if address.number() > 0 && self.instances.find(value).is_none() =>
            {
                format!("<Stale Instance-{}>", address.name())
            }
            _ => value.to_string(),
        }
    }

    /// Does `work` between the two lines that trace a call, such as `DFN >> f ED:1 (3)`.
    #[cold]
    pub(crate) fn traced(
        &mut self,
        (tag, title): (&str, &str),
        arguments: &[Value],
        work: &mut dyn FnMut(&mut Engine) -> Flow,
    ) -> Flow {
        let depth = self.usage.calls + usize::from(self.agenda.firing.is_some());
        let line = |engine: &Engine, arrows: &str| {
            let arguments: Vec<String> =
                arguments.iter().map(|value| engine.shown(value)).collect();
            format!("{tag} {arrows} {title} ED:{depth} ({})", arguments.join(" "))
        };
        self.trace(&line(self, ">>"));
        let outcome = work(self);
        self.trace(&line(self, "<<"));
        outcome
    }

    /// Hands an error to the host, or else returns it.
    pub(crate) fn report(&mut self, mut error: Error) -> Result<()> {
        if let Some(rule) = &self.agenda.firing {
            error = error.in_rule(rule);
        }
        let is_taken = error.kind() != ErrorKind::Limit && self.routers.host.report(&error);
        if is_taken { Ok(()) } else { Err(error) }
    }

    /// Prints a line of a trace. A failure is reported when the current action ends.
    pub(crate) fn trace(&mut self, line: &str) {
        if let Err(error) = self.print("t", &format!("{line}\n")) {
            self.deferred.get_or_insert(error);
        }
    }

    pub(crate) fn print(&mut self, channel: &str, text: &str) -> Result<()> {
        let (Routers { host, output, files, dribble, .. }, limit) =
            (&mut self.routers, self.limits.size);
        let append = |buffer: &mut String| {
            if buffer.len() + text.len() > limit {
                return Err(Error::limit(format!("the output passed the limit of {limit} bytes")));
            }
            buffer.push_str(text);
            Ok(())
        };
        match files.get_mut(channel) {
            Some(File::Writing { text, .. }) => append(text),
            None if is_terminal(channel) => {
                if let Some(File::Writing { text, .. }) = dribble {
                    append(text)?;
                }
                let is_taken = host.print(text).map_err(Error::failed)?;
                if is_taken { self.spend(text.len()) } else { append(output) }
            }
            _ => {
                Err(Error::failed(format!("`{channel}` is not open for writing"))
                    .or_else(Value::Void))
            }
        }
    }
}
