//! The strongly connected components of a graph, by Tarjan's algorithm without recursion.

const UNSEEN: usize = usize::MAX;
const DONE: usize = usize::MAX - 1;

/// The nodes of each component. A component comes after all that its edges lead to.
pub(crate) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    // By node: the lowest place on `stack` that it is known to reach.
    let mut low = vec![UNSEEN; edges.len()];
    let (mut stack, mut found) = (Vec::new(), Vec::new());
    // Each node of the present path, with its place on `stack` and the edges yet to follow.
    let mut path: Vec<(usize, usize, &[usize])> = Vec::new();
    for root in 0..edges.len() {
        let mut entering = (low[root] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                low[node] = stack.len();
                path.push((node, stack.len(), &edges[node]));
                stack.push(node);
            }
            let Some((node, place, rest)) = path.last_mut() else { break };
            match **rest {
                [next, ..] if low[next] == UNSEEN => entering = Some(next),
                [next, ..] => (low[*node], *rest) = (low[*node].min(low[next]), &rest[1..]),
                [] => {
                    if low[*node] == *place {
                        let members = stack.split_off(*place);
                        members.iter().for_each(|&member| low[member] = DONE);
                        found.push(members);
                    }
                    path.pop();
                }
            }
        }
    }
    found
}
