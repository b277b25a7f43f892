// The technology tree of one actor.

/** @import { Skill } from "./types.js" */
import { html, svg } from "../dom.js";

const [WIDTH, HEIGHT, ACROSS, DOWN] = [136, 38, 150, 62];
const TOP_LEVEL = 5;

/**
 * Each depth is a row, and each skill stands as nearly below its prerequisites as it can.
 * @param {Skill[]} skills
 */
function arrange(skills) {
  /** @type {Map<string, { x: number, y: number }>} */
  const places = new Map();
  /** @param {Skill} skill */
  const wish = ({ requires }) =>
    requires.reduce((sum, { name }) => sum + (places.get(name)?.x ?? 0), 0) /
    (requires.length || 1);
  for (let depth = 0; places.size < skills.length; depth++) {
    let free = 0;
    for (const skill of skills
      .filter((skill) => skill.depth === depth)
      .sort((a, b) => wish(a) - wish(b))) {
      const x = Math.max(free, ACROSS * Math.floor(wish(skill) / ACROSS));
      places.set(skill.name, { x, y: depth * DOWN });
      free = x + ACROSS;
    }
  }
  return (/** @type {string} */ name) => places.get(name) ?? { x: 0, y: 0 };
}

/** @param {Skill[]} skills */
export function tree(skills) {
  const place = arrange(skills);
  const edges = skills.flatMap((skill) =>
    skill.requires.map(({ name, met }) => {
      const [from, to] = [place(name), place(skill.name)];
      const [start, end, middle] = [
        from.x + WIDTH / 2,
        to.x + WIDTH / 2,
        to.y - (DOWN - HEIGHT) / 2,
      ];
      const d = `M${start} ${from.y + HEIGHT}C${start} ${middle} ${end} ${middle} ${end} ${to.y}`;
      return svg("path", { class: met ? "edge met" : "edge", d });
    }),
  );
  const right = Math.max(5 * ACROSS, ...skills.map(({ name }) => place(name).x)) + WIDTH;
  const bottom = Math.max(0, ...skills.map(({ name }) => place(name).y)) + HEIGHT;
  const nodes = skills.map((skill) => node(skill, place(skill.name)));
  return svg(
    "svg",
    { class: "tree", viewBox: `-2 -2 ${right + 4} ${bottom + 4}` },
    ...edges,
    ...nodes,
  );
}

/**
 * The same tree as an indented list, which fits a narrow screen. A skill stands under the deepest of
 * its prerequisites.
 * @param {Skill[]} skills
 */
export function skillList(skills) {
  const depths = new Map(skills.map(({ name, depth }) => [name, depth]));
  /** @param {Skill} skill */
  const parent = ({ requires, depth }) =>
    requires.find(({ name }) => depths.get(name) === depth - 1)?.name;
  /**
   * @param {string} [above]
   * @returns {HTMLElement}
   */
  const branch = (above) =>
    html(
      "ul",
      { class: "branch" },
      ...skills
        .filter((skill) => parent(skill) === above)
        .map((skill) => html("li", {}, line(skill), branch(skill.name))),
    );
  return branch();
}

/** @param {Skill} skill */
function line({ name, level, progress, open, wanted, requires }) {
  const lacking = requires.filter(({ met }) => !met).map((need) => `${need.name} ${need.level}`);
  const state = open ? `level ${level} of ${TOP_LEVEL}` : `needs ${lacking.join(" and ")}`;
  const value = Math.min(1, (level + progress) / TOP_LEVEL).toFixed(2);
  return html(
    "div",
    { class: wanted > level ? "aimed" : "", "data-listed-skill": name },
    html("b", {}, open ? name : `🔒 ${name}`),
    html(
      "span",
      { class: "about" },
      ` ${state}${wanted > level ? `; the goal asks for ${wanted}` : ""}`,
    ),
    open && html("progress", { value, "aria-label": name }),
  );
}

/**
 * @param {Skill} skill
 * @param {{ x: number, y: number }} place
 */
function node({ name, level, progress, open, wanted, requires }, { x, y }) {
  const lacking = requires.filter(({ met }) => !met).map((need) => `${need.name} ${need.level}`);
  const step = (WIDTH - 14) / TOP_LEVEL;
  const levels = Array.from({ length: open ? TOP_LEVEL : 0 }, (_, at) => {
    const box = { x: 8 + at * step, y: 25, height: 6, rx: 2 };
    const share = Math.max(0, Math.min(1, level + progress - at));
    return [
      svg("rect", { class: at < wanted ? "level wanted" : "level", ...box, width: step - 2 }),
      svg("rect", { class: "earned", ...box, width: share * (step - 2) }),
    ];
  });
  const why = `needs ${lacking.join(", ")}`;
  const kind = ["skill", !open && "locked", wanted > level && "aimed"].filter(Boolean).join(" ");
  return svg(
    "g",
    { class: kind, transform: `translate(${x} ${y})`, "data-skill": name },
    svg("title", {}, open ? `${name}, level ${level}` : `${name} ${why}`),
    svg("rect", { class: "box", width: WIDTH, height: HEIGHT, rx: 8 }),
    svg("text", { x: 8, y: 17 }, open ? `${name} ${level || ""}` : `🔒 ${name}`),
    !open &&
      svg(
        "text",
        { class: "lack", x: 8, y: 31 },
        lacking.length > 1 ? `needs ${lacking[0]}, …` : why,
      ),
    ...levels.flat(),
  );
}
