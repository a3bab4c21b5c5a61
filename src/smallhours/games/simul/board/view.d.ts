// Written by scripts/browser-types from smallhours.games.simul.view. Do not edit.

export type Told = {
  id: number; kind: "adversary" | "clue" | "handout" | "note" | "person" | "scene"; name: string; text: string;
  picture: string;
};
export type Passage = { text: string; number: number; of: number };
export type Characteristic = { name: string; level: number; now: number; untreated?: boolean };
export type Character = {
  name: string; characteristics: Characteristic[]; specials?: string[]; appearance?: string; motivation?: string;
  background?: string; training?: string; equipment?: string; armour?: boolean; source?: string; picture?: string;
  dormant?: Characteristic[];
};
export type Member = {
  seat: number; player: string; tokens: number; away?: boolean; steps?: number; intention?: string; proposal?: string;
  condition?: "dead" | "incapacitated" | "well" | "wounded" | null; character?: Character | null;
};
export type SideView = { total: string; parts: string[]; advantages: number; named: string[] };
export type FoeView = { key: string; name: string; count: number };
export type OddsView = {
  sides: number; target: number; order: string; chance: string; with_reroll: string; aim: string; lean: number;
  far_off: boolean; closer: string;
};
export type Hand = { seat: number; name: string; brings?: string; ready?: boolean; face?: number; hit?: boolean };
export type ContestView = {
  stakes: string; characteristic: string; us: SideView; them: SideView; foes: FoeView[]; people: number; d100: boolean;
  odds: OddsView; hands: Hand[]; progress: boolean | null; standing: number[]; volunteer: number | null;
};
export type Verdict = {
  outcome: "ground" | "losses" | "picked" | "price" | "told" | "worked"; text: string; victim: string; damage: number;
};
export type Percentile = {
  seat: number; tens: number; units: number; value: number; target: number; happens: boolean; about: string;
};
export type Candidate = { character: Character; taken: boolean };
export type Clue = {
  kind: "clue"; id: number; name: string; text?: string; source?: string; picture?: string; scene?: number;
  found?: boolean;
};
export type Person = {
  kind: "person"; id: number; name: string; text?: string; source?: string; picture?: string; secret?: string;
  scene?: number;
};
export type Handout = {
  kind: "handout"; id: number; name: string; text?: string; source?: string; picture?: string; scene?: number;
};
export type Title = { id: number; name: string; used: boolean; session: number };
export type Adversary = {
  kind: "adversary"; id: number; name: string; text?: string; source?: string; picture?: string; strength: number;
  dexterity: number; intelligence: number;
};
export type Plan = {
  stakes: string; characteristic?: string; adversary?: Adversary | null; count?: number; for_each?: boolean;
  harm?: number; progress?: string; setback?: string;
};
export type Scene = {
  kind: "scene"; id: number; name: string; text?: string; source?: string; picture?: string; secret?: string;
  ideas?: string[]; plan?: Plan | null; played?: boolean; session?: number;
};
export type Note = { kind: "note"; id: number; name: string; text?: string; source?: string; picture?: string };
export type Desk = {
  secret: string; stakes: string; festering: number[]; exposed: number[];
  shelf: "adversary" | "clue" | "handout" | "note" | "person" | "scene"; leaf: number; clues: Clue[];
  to_show: (Person | Handout)[]; leaves: number; titles: Title[];
  opened: Scene | Person | Clue | Handout | Adversary | Note | null; opened_in: string;
};
export type View = {
  phase: "closed" | "counting" | "framing" | "gathering" | "landed" | "levelling" | "losses" | "picking" | "readying" | "talking";
  storyteller: number; title: string; pitch: string; picture: string; session: number; throw: number;
  large_group: boolean; points: number; scene: Told | null; showing: Told | null; passage: Passage | null;
  clues: Told[]; clue_here: number; party: Member[]; contest: ContestView | null; verdict: Verdict | null;
  percentiles: Percentile[]; kill_zone: boolean; details: Record<number, Record<string, string>>; ideas: string[];
  candidates: Candidate[]; seen: Told[]; notes: string; desk: Desk | null;
};
export type Die = { seat: number; name: string; face: number };
export type Roll = {
  us: number; them: number; sides: number; target: number; aim: number; dice: Die[]; progress: boolean;
};
export type Board = import("../../../web/types.js").Board<View, import("./local.js").Local>;
