//! Dropping operators whose preconditions can never hold together (Haslum and Geffner's h²).
//!
//! Relaxed reachability keeps such operators, as stacking a block on itself, and they make every
//! heuristic both slower and weaker.

use crate::bits::{Bit, gained, has, has_all, put, set_bits};
use crate::compiled::{CompiledTask, Operator};

/// The table of pairs grows with the square of the bits, and each round with their product with
/// the operators.
const MOST_BITS: usize = 4_096;
const LARGEST_ROUND: usize = 100_000_000;
/// Words of the table that are read before it gives up.
const MOST_WORK: usize = 300_000_000;

struct ReachablePairs {
    /// For each bit, those that may be set together with it; itself once it can be set at all.
    rows: Vec<Vec<u64>>,
    /// For each bit, the last round in which its row grew.
    grown: Vec<u32>,
    new: Vec<Bit>,
}

impl ReachablePairs {
    fn allow(&self, needs: &[Bit]) -> bool {
        needs.iter().all(|&one| has_all(&self.rows[one as usize], needs))
    }

    fn join(&mut self, bit: Bit, others: &[u64], round: u32) {
        self.new.extend(gained(others, &self.rows[bit as usize]));
        for other in self.new.drain(..) {
            put(&mut self.rows[bit as usize], other, true);
            put(&mut self.rows[other as usize], bit, true);
            (self.grown[bit as usize], self.grown[other as usize]) = (round, round);
        }
    }
}

/// Drops the operators that can never apply. Derived bits and the conditions of effects count as
/// met, which can only keep more.
pub(crate) fn prune(task: &mut CompiledTask) {
    let effects = || task.operators.iter().flat_map(|operator| &operator.effects);
    if task.bits > MOST_BITS
        || task.bits * task.operators.len() > LARGEST_ROUND
        || effects().all(|effect| effect.on)
    {
        return;
    }
    let (mut reached, mut derived) = (task.start.clone(), vec![0; task.start.len()]);
    for own in task.derived.components.iter().flatten() {
        own.negation.iter().chain([&own.bit]).for_each(|&bit| put(&mut derived, bit, true));
    }
    let basic_needs = |operator: &Operator| {
        operator.needs.iter().copied().filter(|&bit| !has(&derived, bit)).collect()
    };
    let needs: Vec<Vec<Bit>> = task.operators.iter().map(basic_needs).collect();
    let rows = vec![vec![0; reached.len()]; task.bits];
    let mut pairs = ReachablePairs { rows, grown: vec![0; task.bits], new: Vec::new() };
    set_bits(&task.start).for_each(|bit| pairs.rows[bit as usize].clone_from(&task.start));
    let (mut after, mut work) = (reached.clone(), 0);
    for round in 1.. {
        for (operator, needs) in task.operators.iter().zip(&needs) {
            let is_recent = |&need: &Bit| pairs.grown[need as usize] + 1 >= round;
            work += 2 * needs.len();
            if !(needs.is_empty() || needs.iter().any(is_recent) && pairs.allow(needs)) {
                continue;
            }
            work += (needs.len() + operator.effects.len()) * (reached.len() + 8);
            after.copy_from_slice(&reached);
            for &need in needs {
                let beside = &pairs.rows[need as usize];
                after.iter_mut().zip(beside).for_each(|(word, beside)| *word &= beside);
            }
            for effect in
                operator.effects.iter().filter(|effect| effect.on || effect.conditions.is_empty())
            {
                put(&mut after, effect.bit, effect.on);
            }
            for effect in operator.effects.iter().filter(|effect| effect.on) {
                put(&mut reached, effect.bit, true);
                pairs.join(effect.bit, &after, round);
            }
        }
        if !pairs.grown.contains(&round) {
            break;
        } else if work > MOST_WORK {
            return;
        }
    }
    let mut usable = needs.iter().map(|needs| pairs.allow(needs));
    task.operators.retain(|_| usable.next() == Some(true));
}
