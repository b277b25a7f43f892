// How a reviewed match stood after each move.

/** @import { Finding, Match } from "../types.js" */
import { circle, shades, stroke } from "../board/paint.js";
import { svg } from "../dom.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 96, 6];

/**
 * With two seats, the nearer one's colour fills as much as it leads. Otherwise each has a line of
 * the payoff that it could expect.
 * @param {Match} match
 * @param {Finding[]} findings
 * @param {number} ply The position in view.
 * @param {(ply: number) => void} visit
 */
export function graph({ seats, movers, you }, findings, ply, visit) {
  const [isDuel, near] = [seats.length === 2, you[0] ?? 0];
  const known = findings.flatMap(({ ply, worth, fault }) => {
    const seat = movers[ply] ?? 0;
    return worth === null
      ? []
      : { ply, seat, fault, value: isDuel && seat !== near ? -worth : worth };
  });
  const values = known.map(({ value }) => value);
  const reach = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const [low, high] = isDuel || reach === 1 ? [-reach, reach] : range(values);
  // A long deal takes no room.
  let turns = 0;
  const made = [0, ...movers.map((mover) => (mover === null ? turns : ++turns))];
  const across = (/** @type {number} */ at) => MARGIN + ((WIDTH - 2 * MARGIN) * made[at]) / turns;
  const points = known.map((point) => ({
    ...point,
    x: across(point.ply + 1),
    y: HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * (point.value - low)) / (high - low || 1),
  }));
  const path = (/** @type {typeof points} */ some) => some.map(({ x, y }) => `${x} ${y}`).join(" ");
  const colour = (/** @type {number} */ seat) => shades(seats[seat].tint).base;
  const layers = seats.map((_, seat) => {
    const own = isDuel ? points : points.filter((point) => point.seat === seat);
    if (!own.length) return undefined;
    if (!isDuel) return stroke(`M${path(own)}`, colour(seat), 2);
    const edge = seat === near ? HEIGHT : 0;
    const end = made[own[own.length - 1].ply + 1] >= turns - 2 ? `H${WIDTH}` : "";
    return svg("path", {
      d: `M0 ${edge}V${HEIGHT / 2}L${path(own)}${end}V${edge}z`,
      fill: colour(seat),
    });
  });
  /** @param {MouseEvent} event */
  const click = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    // A mistake is a little easier to hit than its neighbours.
    const distance = (/** @type {(typeof points)[0]} */ { x, fault }) =>
      Math.abs(x - ((clientX - left) / width) * WIDTH) - (fault ? MARGIN : 0);
    const [nearest] = points.toSorted((a, b) => distance(a) - distance(b));
    if (nearest) visit(nearest.fault ? nearest.ply : nearest.ply + 1);
  };
  const isAtFault = known.some((point) => point.fault && point.ply === ply);
  const element = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "How the game stood after each move",
      click,
    },
    ...layers,
    isDuel && stroke(`M0 ${HEIGHT / 2}H${WIDTH}`, "#888a", 1),
    svg("path", { class: "cursor", d: `M${across(isAtFault ? ply + 1 : ply)} 0V${HEIGHT}` }),
    ...points.map((point) => point.fault && circle(point, 4, { class: point.fault })),
  );
  return element;
}

/** @param {number[]} values */
function range(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return [sorted[0], sorted[sorted.length - 1]];
}
