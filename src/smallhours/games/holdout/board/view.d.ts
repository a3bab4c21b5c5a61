/** The view, as view.py describes it. */

import type { Board as AnyBoard, Line } from "../../../web/types.js";

export type Domain = "combat" | "finesse" | "resilience" | "knowledge";
export type Terrain = "flats" | "town" | "wreck" | "works" | "kelp" | "reef" | "trench";
export type Zone = "engaged" | "nearby" | "far";

export type Ref = { table: string; id: string; name: string };
export type Effect = { verb: string; amount: number; what: string; when: string; text: string };
export type Described = { ref: Ref; text: string; effects: Effect[] };
export type Meter = { now: number; most: number };
export type Term = { label: string; amount: number; table: string; id: string };
export type Stakes = { failure: Effect[]; reward: Effect[] };

export type Gear = {
  ref: Ref;
  durability: number;
  full: number;
  kind: "supplies" | "material" | "weapon" | "medical" | "tool";
  tags: Ref[];
  effects: Effect[];
};

export type Survivor = {
  who: number;
  seat: number;
  name: string;
  status: "new" | "up" | "resting" | "dead" | "gone";
  at: string;
  card: string | null;
  background: Described;
  tags: Described[];
  domains: number[];
  ap: Meter;
  stamina: Meter;
  focus: Meter;
  wounds: Meter;
  owed: number;
  slots: number;
  pack: Gear[];
  knacks: Described[];
  scars: Described[];
  caught: string;
  helpers: number[];
};

export type Obstacle = Stakes & { ref: Ref; text: string; tags: Ref[]; domain: Domain; tn: number };
export type Hex = { hex: string; q: number; r: number; terrain: Terrain };
export type Unexplored = Hex & { name: string; promise: string };
export type Place = Hex &
  Described & {
    tags: Ref[];
    shelter: boolean;
    obstacles: Obstacle[];
    forage: Effect[];
    forage_domain: Domain;
    forage_tn: number;
    foes: Ref[];
    pile: Gear[];
    grave: string;
  };

export type Foe = Stakes & {
  number: number;
  ref: Ref;
  text: string;
  tags: Ref[];
  zone: Zone;
  reach: Zone;
  hits: Meter;
  tn: number;
  defence: Domain;
  weakness: Domain | null;
  intent: string;
  heading: Zone;
  targets: number[];
};

export type Fight = {
  at: string;
  kind: "fight" | "raid" | "beacon";
  round: number;
  phase: "players" | "order" | "enemies";
  party: number[];
  done: number[];
  foes: Foe[];
  striking: number | null;
  defender: number | null;
};

export type Project = Described & {
  status: "locked" | "short" | "ready" | "begun" | "built";
  tier: number;
  needs: string[];
  vital: boolean;
  beacon: boolean;
  cost: { ref: Ref; need: number; have: number }[];
  checks: Meter;
  domains: Domain[];
  tn: number;
  recipes: Ref[];
  lacks: string;
};

export type Raid = { nights: number; strength: number; beacon: boolean; text: string };
export type Base = { at: string; name: string; walls: number; lit: boolean; raid: Raid | null };
export type Fallen = { name: string; background: string; cause: string; day: number; expedition: number };
export type Verdict = "knack" | "success" | "failure" | "scar";
export type Deck = Record<Verdict, number> & { left: number; percent: number; discards: string[]; text: string };
export type Night = { day: number; event: Described | null; notes: string[]; shifted: string[] };

export type Way = {
  value: string;
  label: string;
  domain: Domain;
  terms: Term[];
  total: number;
  sure: boolean;
  item: string;
  push: number;
  pool: "stamina" | "focus";
  steps: number;
  ap: number;
};

export type Check = Stakes & { against: Ref; tn: number; ways: Way[]; short: string };

export type LastCheck = {
  count: number;
  who: number;
  name: string;
  kind: "obstacle" | "forage" | "attack" | "defence" | "project" | "craft";
  against: string;
  terms: Term[];
  total: number;
  tn: number;
  card: string | null;
  verdict: Verdict | "sure";
};

export type Deed = {
  action: string;
  subject: string;
  target: string;
  label: string;
  ap: number;
  hint: string;
  why: string;
  check: Check | null;
  fatal: boolean;
};

export type Route = { to: string; ap: number; path: string[] };
export type Hand = {
  who: number;
  deeds: Deed[];
  routes: Route[];
  tip: { id: string; text: string } | null;
  perils: { against: Ref; text: string }[];
};

export type View = {
  expedition: number;
  day: number;
  days: number;
  pressure: number;
  newcomers: number;
  goal: { text: string; steps: { label: string; done: boolean }[] };
  ending: { won: boolean; text: string } | null;
  survivors: Survivor[];
  places: Place[];
  unexplored: Unexplored[];
  fights: Fight[];
  base: Base | null;
  projects: Project[];
  memorial: Fallen[];
  deck: Deck;
  last: LastCheck | null;
  drawn: LastCheck | null;
  night: Night | null;
  hands: Hand[];
};

/** What has happened since the page last looked. */
export type News = {
  version: number;
  lines: Line[];
  /** The entries that the lines may name, by name. */
  names: Map<string, Ref>;
  /** Of several checks, the one that drew a card. */
  check: LastCheck | null;
  fallen: Fallen[];
  dawn: boolean;
};

export type Local = {
  /** The survivor in hand, and the version at which the player picked them. */
  who: number;
  pickedAt: number;
  hex: string;
  /** Where the keyboard has taken the map. */
  looking: string;
  wholeMap: boolean;
  foe: number;
  scene: string;
  /** How many moves have been sent from a sheet: each one closes the sheets. */
  acts: number;
  news: News;
  /** News of a night or a death, which stays until it has been read. */
  interlude: News | null;
};

export type Board = AnyBoard<View, Local>;
