//! Reading programs, commands and facts from text.

use std::sync::Arc;

use counterplay_sexpr::{Dialect, Kind, Node, Source, read, read_each};

use crate::compile::{Compiler, construct_mark};
use crate::error::{Site, forgivable};
use crate::expr::Verb;
use crate::{Engine, Error, Result, Value, Watch};

const DEEPEST_LOAD: usize = 100;
/// The stray brackets of one text that are reported.
const MOST_FAULTS: usize = 20;

/// What a text is read as.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    /// The input of a prompt or of `eval`, which ends at an error.
    Commands,
    /// A file that the host loads, or the text of `build`.
    Program,
    /// A file that a program loads. CLIPS prints a mark for each construct if it does so `aloud`.
    Loaded { aloud: bool },
}

/// A mistyped construct is no command.
fn is_command(node: &Node) -> bool {
    node.form().is_some_and(|(word, _)| !word.starts_with("def"))
}

fn is_stray(node: &Node) -> bool {
    node.list().is_none() && !node.atom().is_some_and(|word| word.starts_with('?'))
}

/// Whether `text` closes all its brackets and strings, so that a prompt need not wait for more.
pub fn is_complete(text: &str) -> bool {
    !read(text, Dialect::Clips).is_err_and(|fault| fault.unfinished)
}

fn trees(source: &Arc<Source>) -> impl Iterator<Item = Result<Node<'_>>> {
    read_each(source.text(), Dialect::Clips).map(|tree| {
        tree.map_err(|fault| {
            Error::invalid(fault.message).at(&Site { source: source.clone(), span: fault.span })
        })
    })
}

impl Engine {
    /// Defines the constructs in a file's text, and carries out any commands between them. `name`
    /// stands in messages. What came before an error stays defined. A text with commands is a batch
    /// file, which goes on after each error that the [`Host`](crate::Host) takes.
    pub fn load(&mut self, name: &str, text: &str) -> Result<()> {
        self.begin();
        (self.exited, self.usage.is_outermost) = (false, true);
        self.read_text(name, text, Reading::Program).map(drop)
    }

    /// Carries out commands as a prompt does, and gives the value of the last.
    pub fn eval(&mut self, text: &str) -> Result<Value> {
        self.begin();
        (self.exited, self.usage.is_outermost) = (false, true);
        self.read_text("input", text, Reading::Commands)
    }

    /// Asserts the facts in a text, as `load-facts` does.
    pub fn load_facts(&mut self, name: &str, text: &str) -> Result<()> {
        self.begin();
        self.read_facts(name, text).map(drop)
    }

    /// Gives the value of the last command; for a file, whether it was free of errors.
    pub(crate) fn read_text(&mut self, name: &str, text: &str, reading: Reading) -> Result<Value> {
        self.check_depth()?;
        self.spend(text.len())?;
        let source = &Arc::new(Source::new(name, text));
        let (mut nodes, mut faults) = (Vec::new(), Vec::new());
        for tree in trees(source) {
            match tree {
                Ok(node) => nodes.push(node),
                Err(_) if faults.len() == MOST_FAULTS => {}
                Err(fault) => faults.push(fault),
            }
        }
        let goes_on = match reading {
            Reading::Commands => false,
            Reading::Program => nodes.iter().any(is_command),
            Reading::Loaded { .. } => true,
        };
        let mut is_sound = true;
        let mut excuse = |engine: &mut Engine, error| {
            is_sound = false;
            if goes_on { engine.report(error) } else { Err(error) }
        };
        faults.into_iter().try_for_each(|fault| excuse(self, fault))?;
        if reading != Reading::Commands {
            // Words outside any bracket are one mistake for as long as they run on.
            nodes.dedup_by(|next, node| is_stray(next) && is_stray(node));
        }
        let (mut last, mut marked) = (Value::Void, false);
        for node in &nodes {
            if self.exited {
                break;
            }
            last = match self.read_form(source, node, reading, &mut marked) {
                Ok(value) => value,
                Err(error) => excuse(self, error).map(|()| Value::Void)?,
            };
        }
        if marked {
            self.print("t", "\n")?;
        }
        Ok(if reading == Reading::Commands { last } else { is_sound.into() })
    }

    /// `marked` is set when a line of marks is begun.
    fn read_form(
        &mut self,
        source: &Arc<Source>,
        node: &Node,
        reading: Reading,
        marked: &mut bool,
    ) -> Result<Value> {
        let site = Site { source: source.clone(), span: node.span };
        if reading != Reading::Commands && is_stray(node) {
            return Err(Error::invalid("expected `(` to begin a construct").at(&site));
        } else if let Some(mark) = construct_mark(node) {
            let defined = self.within(|engine| Compiler::new(engine, source).construct(node));
            let defined = defined.map_err(|error| error.at(&site))?;
            if reading != (Reading::Loaded { aloud: true }) {
                return Ok(Value::Void);
            } else if self.watches(Watch::Compilations) {
                defined
                    .iter()
                    .try_for_each(|line| self.print("t", &format!("Defining {line}\n")))?;
            } else {
                *marked = true;
                self.print("t", &mark.repeat(defined.len()))?;
            }
            return Ok(Value::Void);
        }
        // These two are carried out with no compiled code in progress, which `clear` would undo.
        let done = match node.form().filter(|_| self.usage.is_outermost) {
            Some(("clear", [])) => {
                self.clear();
                Ok(Value::Void)
            }
            Some(("batch" | "batch*", [path])) => match (&path.kind, path.atom()) {
                (Kind::Quoted(path), _) => self.read_file(path, false),
                (_, Some(path)) if !path.starts_with('?') => self.read_file(path, false),
                _ => self.within(|engine| engine.command(source, node)),
            },
            _ => self.within(|engine| engine.command(source, node)),
        };
        done.map_err(|error| error.at(&site))
    }

    /// Does work that may run compiled code.
    fn within<T>(&mut self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let was_outermost = std::mem::replace(&mut self.usage.is_outermost, false);
        let result = work(self);
        self.usage.is_outermost = was_outermost;
        result
    }

    /// `load` and `batch`.
    pub(crate) fn read_file(&mut self, path: &str, aloud: bool) -> Result<Value> {
        if self.usage.loads == DEEPEST_LOAD {
            let message = format!("files load one another past the limit of {DEEPEST_LOAD} deep");
            return Err(Error::limit(message));
        }
        let text = self.routers.host.read_source(path).map_err(forgivable(false.into()))?;
        self.usage.loads += 1;
        let loaded = self.read_text(path, &text, Reading::Loaded { aloud });
        self.usage.loads -= 1;
        loaded
    }

    fn command(&mut self, source: &Arc<Source>, node: &Node) -> Result<Value> {
        let (known, values): (_, Vec<_>) = self.session.iter().cloned().unzip();
        let (body, names) = Compiler::new(self, source).command(node, known)?;
        let base = self.locals.len();
        self.locals.extend(values);
        self.locals.resize(base + body.locals, None);
        let outer = std::mem::replace(&mut self.frame, base);
        self.usage.commands += 1;
        let outcome = self.eval_expr(&body.expr);
        self.usage.commands -= 1;
        self.frame = outer;
        let variables = names.into_iter().zip(self.locals.drain(base..));
        self.session =
            variables.filter(|(name, value)| !name.is_empty() && value.is_some()).collect();
        let value = self.conclude(outcome)?;
        self.finish_change().map(|()| value)
    }

    /// Gives the last fact and the number of facts.
    pub(crate) fn read_facts(&mut self, name: &str, text: &str) -> Result<(Value, usize)> {
        let source = Arc::new(Source::new(name, text));
        // Read twice, so that a missing bracket asserts nothing, and yet few trees are held at once.
        let count = trees(&source).try_fold(0, |count, tree| tree.map(|_| count + 1))?;
        let mut last = false.into();
        for node in trees(&source) {
            let assertion = Compiler::new(self, &source).literal_fact(&node?)?;
            last = self.evaluate(&assertion)?;
        }
        Ok((last, count))
    }

    /// Makes the instances in a text, and gives their number.
    pub(crate) fn read_instances(&mut self, name: &str, text: &str, verb: Verb) -> Result<usize> {
        let source = Arc::new(Source::new(name, text));
        let count = trees(&source).try_fold(0, |count, tree| tree.map(|_| count + 1))?;
        for node in trees(&source) {
            let making = Compiler::new(self, &source).literal_instance(&node?, verb)?;
            self.evaluate(&making)?;
        }
        Ok(count)
    }
}
