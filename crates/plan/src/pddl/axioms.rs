//! Reading derived predicates, and sorting them into strata (Thiébaux, Hoffmann and Nebel).

use counterplay_core::Result;
use counterplay_core::words::counted;
use counterplay_sexpr::Node;

use super::formulas::{Reader, Vocabulary};
use super::names::File;
use super::{Axiom, Derivation, Formula};
use crate::components::components;

/// The validator recurses through the strata.
const MOST_STRATA: usize = 20;

/// By predicate: how it is derived, if it is. `sections` are the domain's `:derived`.
pub(super) fn read(
    file: File,
    words: &mut Vocabulary,
    sections: &[(&Node, &[Node])],
) -> Result<Vec<Option<Derivation>>> {
    let mut derivations: Vec<Option<Derivation>> = Vec::new();
    derivations.resize_with(words.predicates.len(), || None);
    for &(node, items) in sections {
        let [head, body] = items else {
            bail!(file, node.head(), "expected `(:derived (PREDICATE VARIABLES) CONDITION)`")
        };
        let (name, variables) = file.form(head, "a predicate and its variables in brackets")?;
        let predicate = file.look_up(&words.predicates, "predicate", &name, head.head().span)?;
        let wanted = *words.predicates.get(predicate);
        let mut reader = Reader::new(file, words);
        let parameters = reader.declare_each(variables)?;
        if parameters.len() != wanted {
            let wanted = counted(wanted as u64, "argument");
            bail!(file, head, "`{name}` takes {wanted}, not {}", parameters.len());
        }
        let axiom = Axiom { span: head.span, parameters, body: reader.formula(body, true)? };
        derivations[predicate as usize].get_or_insert_default().axioms.push(axiom);
    }
    stratify(file, words, &mut derivations)?;
    words.is_derived = derivations.iter().map(Option::is_some).collect();
    Ok(derivations)
}

/// Each predicate that a formula reads, and whether it is wanted true.
fn mentions(formula: &Formula, found: &mut Vec<(usize, bool)>) {
    match formula {
        Formula::Atom(atom, truth) => found.push((atom.symbol as usize, *truth)),
        Formula::Equal(..) => {}
        Formula::Junction { parts, .. } => parts.iter().for_each(|part| mentions(part, found)),
        Formula::Quantified { body, .. } => mentions(body, found),
    }
}

fn stratify(file: File, words: &Vocabulary, derivations: &mut [Option<Derivation>]) -> Result<()> {
    let mut reads = vec![Vec::new(); derivations.len()];
    for (own, derivation) in reads.iter_mut().zip(&*derivations) {
        for axiom in derivation.iter().flat_map(|derivation| &derivation.axioms) {
            let mut found = Vec::new();
            mentions(&axiom.body, &mut found);
            found.retain(|&(other, _)| derivations[other].is_some());
            own.extend(found.into_iter().map(|(other, truth)| (other, truth, axiom.span)));
        }
    }
    let edges: Vec<_> = reads.iter().map(|own| own.iter().map(|read| read.0).collect()).collect();
    let mut strata = vec![None; derivations.len()];
    for members in components(&edges) {
        let mut stratum = 0;
        for &(other, truth, span) in members.iter().flat_map(|&member| &reads[member]) {
            // What has no stratum yet is in this component.
            if strata[other].is_none() && !truth {
                let name = words.predicates.name(other as u32);
                let message = format!("`{name}` is derived from its own negation, by this rule");
                return Err(file.error(span, message));
            }
            stratum = stratum.max(strata[other].unwrap_or(0) + usize::from(!truth));
            if stratum == MOST_STRATA {
                let message = format!("more strata of negation than the limit of {MOST_STRATA}");
                return Err(file.error(span, message));
            }
        }
        for member in members {
            strata[member] = Some(stratum);
            derivations[member].iter_mut().for_each(|derivation| derivation.stratum = stratum);
        }
    }
    Ok(())
}
