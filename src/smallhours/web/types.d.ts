// Written by scripts/browser-types from the server's structs. Do not edit.

export type * from "./page-types.js";

export type Seat = { seat: number; name: string; bot: boolean; vacant: boolean };
export type OptionInfo = { name: string; label: string; value: unknown; text: string };
export type Cover = { id: string; name: string; tags: string[]; opening: string; accent: string; picture: string };
export type PictureOnShow = { seat: number; picture: string; caption: string };
export type Table = {
  code: string; game: string; you: number | null; host: number | null; seats: Seat[]; closed: string | null;
  locked: boolean; shut: boolean; real: boolean; secrets_open: boolean; options: OptionInfo[]; packs: string[];
  cover: Cover | null; lines: string[]; veils: string[]; paused: boolean; replaceable: string | null;
  vote: string | null; vote_waits: number[]; entering: string[]; welcomes: string | null; practice: boolean;
  coach: string | null; next: string | null; previous: string | null; showing: PictureOnShow | null;
  taken_down: string[]; picture_changes: number;
};
export type Unavailable = { action: string; subject: string; label: string; hint: string; reason: string };
export type Option = { value: string | number; label: string; hint?: string };
export type ChoiceField = { kind: "choice"; name: string; label: string; choices: Option[]; default: string | number };
export type ManyField = {
  kind: "many"; name: string; label: string; choices: Option[]; default: (string | number)[]; min: number; max: number;
};
export type NumberField = { kind: "number"; name: string; label: string; default: number; min: number; max: number };
export type TextField = {
  kind: "text"; name: string; label: string; default: string; longest: number; multiline: boolean; blank: boolean;
  saved: boolean;
};
export type FlagField = { kind: "flag"; name: string; label: string; default: boolean };
export type SentOffer = {
  id: string; action: string; label: string; due: boolean;
  fields: (ChoiceField | ManyField | NumberField | TextField | FlagField)[]; subject?: string; hint?: string;
  hold?: number; correction?: boolean; moment?: number; about?: string; warning?: string; confirm?: boolean;
};
export type Ref = { table: string; id: string; label: string };
export type SentMoment = {
  kind: "card" | "coin" | "death" | "dice" | "ending" | "reveal" | "scene" | "title" | "triumph" | "wound";
  title: string; text?: string; picture?: string; data?: unknown;
};
export type Line = {
  id: string; text: string; kind: string; private: boolean; cue: string; refs?: Ref[]; moment?: SentMoment | null;
  picture?: string;
};
export type Clock = { id: string; label: string; seconds: number; left: number; running: boolean };
export type Snapshot = {
  status: "lobby" | "over" | "playing"; waiting: number[]; headline: string; view: unknown; table: Table;
  unavailable: Unavailable[]; version: number; offers: SentOffer[]; chronicle: Line[]; older: number | null;
  clocks: Clock[]; present: number[];
};
export type Aid = { name: string; pitch: string; page: string };
export type Game = {
  id: string; name: string; pitch: string; min_seats: number; max_seats: number; length: string; credit: string;
  pieces: string; aids: Aid[]; invents: string; board: string | null;
};
export type Topic = { id: string; label: string };
export type About = {
  games: Game[]; topics: Topic[]; password: boolean; owner: boolean; build: string; shared: boolean;
  carrier: string | null;
};
export type Handover = { link: string; qr: string; seat: number; name: string };
export type Invitation = { link: string; qr: string };
export type HeldSeat = { seat: number; name: string; token: string; due: boolean };
export type HeldTable = {
  code: string; game: string; status: "lobby" | "over" | "playing"; host: number | null; next: string | null;
  version: number; deleted: boolean; seats: HeldSeat[];
};
export type HeldTables = { tables: HeldTable[] };
export type FormField = {
  name: string; label: string; about: string; kind: string; many: boolean; commas: boolean; required: boolean;
  default: string | boolean | number | (string | boolean | number)[] | null; choices: string[];
  hints: Record<string, string>; low: number; high: number; refers: string | null; dealt: boolean; spoiler: boolean;
  groups: boolean; needs: string;
};
export type Form = {
  id: string; title: string; noun: string; about: string; aloud: string; secret: boolean; owner: string | null;
  fields: FormField[];
};
export type Forms = { tables: Form[]; pictures: string[] };
export type Remark = { table: string; row: number | null; field: string; message: string; problem: boolean };
export type Shelved = { id: string; game: string; name: string; revision: number; saved: number };
export type TunnelStatus = {
  state: "failed" | "off" | "on" | "starting"; company: string | null; link: string | null; message: string;
  consent: string | null;
};
export type Program = { name: string; company: string; lasting: boolean };
export type Sharing = { tunnel: TunnelStatus; programs: Program[] };
export type Deletable = { id: string; size: number; used: boolean };
