import type { Board as AnyBoard } from "../../../web/types.js";

export type Place = { id: number; name: string; before: string; ideas: string[] };
export type Danger = { id: string; name: string; text: string; places: number[] };
export type Character = {
  id: number;
  seat: number;
  name: string;
  occupation: string;
  knack: string;
  relationship: string;
  other: number;
  place: number;
  coins: number;
  record: string;
  fate: string;
};
export type Ratio = [number, number];
export type Odds = { succeeds: Ratio; dies: Ratio; pays: Ratio };
export type Member = { character: number; level: string; standing: string; tosses: boolean[]; odds: Odds | null };
export type Scene = {
  number: number;
  kind: "attempt" | "danger" | "attack";
  big: boolean;
  title: string;
  danger: string;
  rule: string;
  members: Member[];
  verdict: string;
};
export type Hero = { seat: number; character: number; words: string };

export type View = {
  phase: string;
  players: number[];
  gm: number | null;
  awaited: number[];
  spotlight: number | null;
  scenarios: { id: string; name: string; trope: string; setting: string }[];
  premise: { title: string; setting: string; goal: string } | null;
  places: Place[];
  dangers: Danger[];
  characters: Character[];
  narration: [number, string] | null;
  event: string;
  scenes: number;
  scene: Scene | null;
  legacy: { character: number; seat: number; coins: number } | null;
  dead: number[];
  spent: number;
  triumphed: boolean;
  closing: string;
  heroes: Hero[];
  notes: string | null;
};

/** Whose sheet was opened, after which scene, what is picked on it, and what the page was last scrolled up for. */
export type Board = AnyBoard<View, { who: number; scene: number; tab: string; idea: number; company: number[] }>;
