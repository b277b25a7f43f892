// What a world sends. `docs/life-clients.md` describes it.

export type Point = [number, number];

export interface Stage {
  name: string;
  at: Point;
  outdoors: boolean;
  rows: string[];
  rooms: { name: string; at: Point }[];
}

export interface Layout {
  name: string;
  stages: Stage[];
  objects: { name: string; icon: string; at: Point }[];
  actors: string[];
  district_size: number;
}

export interface Figure {
  at: Point;
  trail: Point[];
  doing: string | null;
  icon: string | null;
  walking: boolean;
  mood: string;
  valence: number;
}

export interface Scene {
  tick: number;
  date: string;
  minute: number;
  actors: Figure[];
}

export interface Entry {
  actor: number;
  kind: string;
  text: string;
  says?: string;
}

export interface Status {
  seq: number;
  phase: string;
  speed: number;
  asked: number[];
  left_ms: number | null;
  awaited: number[];
  holders: { actor: number; name: string; present: boolean; connected: boolean }[];
}

export interface Skill {
  name: string;
  depth: number;
  level: number;
  progress: number;
  open: boolean;
  wanted: number;
  requires: { name: string; level: number; met: boolean }[];
}

export interface Listed {
  name: string;
  label: string;
  icon: string;
  purpose: string;
  locked: boolean;
  note: string;
}

export interface Line extends Entry {
  tick: number;
  date: string;
  reason?: string;
  detail?: string;
}

export interface Portrait {
  name: string;
  controller: string;
  place: string;
  action: string | null;
  pending: boolean;
  doing: string | null;
  progress: number | null;
  reason: string;
  detail: string;
  mood: string;
  valence: number;
  arousal: number;
  money: number;
  job: string | null;
  traits: { name: string; value: number }[];
  needs: { name: string; level: number; critical: boolean }[];
  tastes: { name: string; taste: number }[];
  items: { name: string; count: number }[];
  relations: { name: string; affinity: number; relation: string }[];
  goals: string[];
  skills: Skill[];
  menu: Listed[];
  diary: Line[];
}
