//! The shape of the network, and adding a rule's conditions to it.

use rustc_hash::FxHashMap;

use super::lists::{Arena, NONE};
use super::pattern::{AlphaNode, FieldTest, Pattern, SharingKey};
use crate::error::Site;
use crate::expr::{Body, FieldRef};
use crate::program::Step;

/// A compiled condition, with the `test` conditions that follow it.
pub(crate) struct Condition {
    pub(crate) element: Element,
    pub(crate) site: Option<Site>,
    pub(crate) tests: Vec<(Body, Site)>,
}

pub(crate) enum Element {
    /// `wanted` is `None` for a plain pattern, true for `exists` and false for `not`.
    Pattern {
        pattern: Pattern,
        join: JoinTests,
        wanted: Option<bool>,
    },
    Group {
        inner: Vec<Condition>,
        wanted: bool,
    },
    /// Holds tests that have no condition before them.
    Pass,
    /// Ends the `logical` conditions.
    Support,
}

/// How an entry must relate to a token.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct JoinTests {
    pub(crate) same: Vec<(usize, FieldRef)>,
    pub(crate) different: Vec<(usize, FieldRef)>,
    pub(crate) others: Vec<Body>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Terminal {
    pub(crate) queue: u32,
    /// Whether the rule has `auto-focus`, or a salience that may change.
    pub(crate) is_special: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Join {
        memory: u32,
    },
    /// An `exists` node (`wanted`) or a negative node: it passes a token on while some entry joins
    /// with it, or while none does. The oldest such entry is the token's witness.
    Existential {
        memory: u32,
        wanted: bool,
    },
    /// The same for a subnetwork of several conditions; if negative, Doorenbos's NCC node.
    Group {
        inner: u32,
        wanted: bool,
    },
    /// The partner node, which counts a match for the group so many levels above.
    GroupPartner {
        levels: usize,
    },
    Pass,
    Support,
    Terminal {
        disjunct: usize,
        terminal: Terminal,
    },
}

#[derive(Clone)]
pub(crate) struct BetaNode {
    pub(crate) kind: Kind,
    pub(crate) level: usize,
    pub(crate) join: JoinTests,
    /// What a match must pass before it goes on to the children.
    pub(crate) tests: Vec<Body>,
    /// A rule that uses it, for messages.
    pub(crate) rule: usize,
    pub(super) parent: u32,
    pub(super) children: Vec<u32>,
    pub(super) users: usize,
}

#[derive(Clone)]
pub(super) struct AlphaMemory {
    pub(super) pattern: Pattern,
    pub(super) alpha: u32,
    pub(super) nodes: Vec<u32>,
    pub(super) rule: usize,
}

/// Nothing is ever released from these arenas, so a greater id means a newer item.
#[derive(Clone, Default)]
pub(crate) struct Network {
    pub(crate) nodes: Arena<BetaNode>,
    pub(super) memories: Arena<AlphaMemory>,
    pub(super) alpha_nodes: Arena<AlphaNode>,
    /// The root alpha node of each template.
    pub(super) roots: FxHashMap<usize, u32>,
    /// The nodes of first conditions.
    pub(super) tops: Vec<u32>,
    /// The nodes that join with each memory below each parent: the candidates for sharing.
    pub(super) shared: FxHashMap<(u32, u32), Vec<u32>>,
}

/// Where the next node of a rule goes.
struct Cursor<'a> {
    parent: u32,
    level: usize,
    rule: usize,
    used: &'a mut Vec<u32>,
}

impl Network {
    pub(crate) fn uses_template(&self, template: usize) -> bool {
        self.roots.contains_key(&template)
    }

    /// Whether a rule that has not been removed has a pattern of a template.
    pub(crate) fn still_uses_template(&self, template: usize) -> bool {
        let mut memories = (0..self.memories.len() as u32).map(|id| &self.memories[id]);
        self.uses_template(template)
            && memories.any(|own| own.pattern.template == template && !own.nodes.is_empty())
    }

    /// Whether several rules, or branches of one, use a node.
    pub(crate) fn is_shared(&self, node: u32) -> bool {
        self.nodes[node].users > 1
    }

    /// Adds one disjunct of a rule. Returns its outermost steps and all of its nodes.
    pub(crate) fn add(
        &mut self,
        conditions: Vec<Condition>,
        rule: usize,
        end: Kind,
    ) -> (Vec<Step>, Vec<u32>) {
        let mut used = Vec::new();
        let mut cursor = Cursor { parent: NONE, level: 0, rule, used: &mut used };
        let mut steps: Vec<Step> =
            conditions.into_iter().map(|c| self.step(c, &mut cursor)).collect();
        let node = self.node(end, JoinTests::default(), Vec::new(), &mut cursor);
        steps.push(Step { node, condition: None, tests: Vec::new() });
        (steps, used)
    }

    fn step(&mut self, condition: Condition, cursor: &mut Cursor) -> Step {
        let (tests, sites) = condition.tests.into_iter().unzip();
        let none = JoinTests::default();
        let node = match condition.element {
            Element::Pass => self.node(Kind::Pass, none, tests, cursor),
            Element::Support => self.node(Kind::Support, none, tests, cursor),
            Element::Pattern { pattern, join, wanted } => {
                let memory = self.memory(pattern, cursor.rule);
                let witness = |wanted| Kind::Existential { memory, wanted };
                self.node(wanted.map_or(Kind::Join { memory }, witness), join, tests, cursor)
            }
            Element::Group { inner, wanted } => {
                let group = self.node(Kind::Pass, none.clone(), tests, cursor);
                let (level, levels) = (cursor.level, inner.len() + 1);
                for condition in inner {
                    self.step(condition, cursor);
                }
                self.node(Kind::GroupPartner { levels }, none, Vec::new(), cursor);
                let inner = self.nodes[group].children.remove(0);
                // A like condition after the group has the same parent, but waits for its verdict.
                if let Some(memory) = self.nodes[inner].kind.memory() {
                    self.shared.remove(&(group, memory));
                }
                self.nodes[group].kind = Kind::Group { inner, wanted };
                (cursor.parent, cursor.level) = (group, level);
                group
            }
        };
        Step { node, condition: condition.site, tests: sites }
    }

    fn node(&mut self, kind: Kind, join: JoinTests, tests: Vec<Body>, cursor: &mut Cursor) -> u32 {
        let Cursor { parent, level, rule, .. } = *cursor;
        let memory = kind.memory();
        let candidates = memory.and_then(|memory| self.shared.get(&(parent, memory)));
        let twin = candidates.into_iter().flatten().copied().find(|&other| {
            let other = &self.nodes[other];
            other.kind == kind && other.join == join && other.tests == tests
        });
        let id = twin.unwrap_or_else(|| {
            let children = Vec::new();
            let id = self.nodes.add(BetaNode {
                kind,
                level,
                join,
                tests,
                rule,
                parent,
                children,
                users: 0,
            });
            self.children_of(parent).push(id);
            if let Some(memory) = memory {
                self.memories[memory].nodes.push(id);
                self.shared.entry((parent, memory)).or_default().push(id);
            }
            id
        });
        self.nodes[id].users += 1;
        cursor.used.push(id);
        (cursor.parent, cursor.level) = (id, level + 1);
        id
    }

    pub(super) fn children_of(&mut self, parent: u32) -> &mut Vec<u32> {
        if parent == NONE { &mut self.tops } else { &mut self.nodes[parent].children }
    }

    fn memory(&mut self, pattern: Pattern, rule: usize) -> u32 {
        let alpha_nodes = &mut self.alpha_nodes;
        let mut alpha = *self
            .roots
            .entry(pattern.template)
            .or_insert_with(|| alpha_nodes.add(AlphaNode::default()));
        let untested = [FieldTest::default()];
        let field_tests =
            if pattern.field_tests.is_empty() { &untested[..] } else { &pattern.field_tests };
        for (at, test) in field_tests.iter().enumerate() {
            let is_last = at + 1 == field_tests.len();
            let label = SharingKey {
                test: FieldTest { constant: None, ..test.clone() },
                length: pattern.length.filter(|_| at == 0),
                key: if is_last { pattern.key.clone() } else { Vec::new() },
                is_last: is_last && pattern.length.is_some(),
            };
            let switch = test.constant.as_ref().map(|_| test.index);
            let alike = |&child: &u32| {
                alpha_nodes[child].label == label && alpha_nodes[child].switch == switch
            };
            alpha = alpha_nodes[alpha].children.iter().copied().find(alike).unwrap_or_else(|| {
                let child = alpha_nodes.add(AlphaNode { label, switch, ..AlphaNode::default() });
                alpha_nodes[alpha].children.push(child);
                child
            });
            if let Some(constant) = &test.constant {
                alpha = alpha_nodes[alpha].by_value.get(constant).copied().unwrap_or_else(|| {
                    let child = alpha_nodes.add(AlphaNode::default());
                    alpha_nodes[alpha].by_value.insert(constant.clone(), child);
                    child
                });
            }
        }
        let known =
            alpha_nodes[alpha].memories.iter().find(|&&id| self.memories[id].pattern == pattern);
        known.copied().unwrap_or_else(|| {
            let id = self.memories.add(AlphaMemory { pattern, alpha, nodes: Vec::new(), rule });
            alpha_nodes[alpha].memories.push(id);
            id
        })
    }
}

impl Kind {
    pub(crate) fn memory(self) -> Option<u32> {
        match self {
            Kind::Join { memory } | Kind::Existential { memory, .. } => Some(memory),
            _ => None,
        }
    }
}
