/** One seat's connection: it keeps the snapshot current, and sees every move through drops and reloads. */

import { admission, call, randomId } from "../api.js";
import { backend } from "../backend.js";
import { Drafts, fitted, keyOf } from "../offers/drafts.js";
import { recall, store } from "../storage.js";

/** @import { Args, Line, Offer, Snapshot } from "../types.js" */
/** @typedef {{ id: string, offer: string, args: Args, terms?: Offer, draft?: Args }} Move */
/** @typedef {{ code: string, message: string, screen?: string }} Fault */
/**
 * @typedef {object} Listener
 * @property {(connection: Connection, before: Snapshot | null, lines: Line[]) => void} changed
 * @property {(connection: Connection, fault: Fault) => void} refused
 * @property {(connection: Connection, fault: Fault, status: number) => void} ended The token or the table is no more.
 * @property {() => void} shut The table lets in only those whom it knows.
 * @property {() => void} statusChanged The connection went up or down, or a move was sent or answered.
 */

const HEARTBEAT_MS = 5000;
const WAKING_MS = 2000;
const RETRY_MS = [200, 500, 1000, 2000, 3000];
const RESEND_MS = 1500;
const FINAL = [4401, 4404];
const PASSING = ["unavailable", "too_fast"];

export class Connection {
  /** @type {Snapshot | null} */
  snapshot = null;
  /** Why the snapshot may be out of date, if it may. @type {string | null} */
  trouble = null;
  /** Why the table will not let this page in, if it is shut. @type {Fault | null} */
  shutOut = null;
  /** @type {import("../backend.js").Socket | null} */
  #socket = null;
  /** @type {Map<string, (accepted: boolean) => void>} */
  #answers = new Map();
  /** @type {Fault | null} */
  #fault = null;
  /** An update names an offer that has come before by its id alone. @type {Map<string, Offer>} */
  #knownOffers = new Map();
  #live = false;
  #quiet = false;
  #failures = 0;
  #timer = 0;
  #clocksAt = 0;
  #listener;
  #shared;
  #key;

  /**
   * @param {string} code
   * @param {{ seat: number, token: string } | null} held Nothing for the public view.
   * @param {Listener} listener
   * @param {boolean} [shared] Whether it is for the screen that the whole room sees.
   */
  constructor(code, held, listener, shared = false) {
    this.#shared = shared;
    this.code = code;
    this.seat = held?.seat ?? null;
    this.token = held?.token ?? null;
    this.#listener = listener;
    /** Whose the things are that this browser stores for it. */
    this.owner = `${code}.${this.seat}`;
    this.drafts = new Drafts(this.owner);
    this.#key = `pending.${this.owner}`;
    /** @type {Move[]} */
    this.outbox = recall(this.#key, []);
    document.addEventListener("visibilitychange", this.#wake);
    addEventListener("online", this.#wake);
    this.#connect();
  }

  close() {
    document.removeEventListener("visibilitychange", this.#wake);
    removeEventListener("online", this.#wake);
    this.#hangUp();
  }

  /** The clocks as of now, by the monotonic clock: the phone's time of day may be wrong. */
  clocks() {
    const passed = (performance.now() - this.#clocksAt) / 1000;
    return (this.snapshot?.clocks ?? []).map((one) => ({
      ...one,
      left: Math.max(0, one.left - (one.running ? passed : 0)),
    }));
  }

  /** @param {Offer} offer */
  heard(offer) {
    return this.outbox.some((move) => move.offer === offer.id);
  }

  /**
   * @param {Offer} offer
   * @param {Args} args
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  send(offer, args) {
    const move = { id: randomId(), offer: offer.id, args, terms: offer, draft: this.drafts.of(offer) };
    this.#keep([...this.outbox, move]);
    this.#post(move);
    return new Promise((resolve) => this.#answers.set(move.id, resolve));
  }

  /** Goes on past pages that hold only other people's private moves. */
  async loadOlder() {
    const cursor = this.snapshot?.older;
    const path = `api/tables/${this.code}/chronicle?before=${cursor}`;
    const { chronicle, older } = await call("GET", path, { token: this.token });
    if (this.snapshot && this.snapshot.older === cursor) {
      this.snapshot = { ...this.snapshot, older, chronicle: [...chronicle, ...this.snapshot.chronicle] };
      if (!chronicle.length && older !== null) await this.loadOlder();
    }
  }

  /** @param {Move[]} outbox */
  #keep = (outbox) => {
    this.outbox = outbox;
    store(this.#key, outbox.length ? outbox : null);
    this.#listener.statusChanged();
  };

  /** @param {Move} move */
  #post = ({ id, offer, args }) => {
    if (this.#live) this.#socket?.send(JSON.stringify({ id, offer, args }));
  };

  #connect = () => {
    this.#hangUp();
    const url = new URL(`api/tables/${encodeURIComponent(this.code)}/live`, document.baseURI);
    const key = this.token ? `token.${this.token}` : admission.secret && `screen.${admission.secret}`;
    const socket = backend.openSocket(url, ["smallhours", key, this.#shared ? "shared" : ""].filter(Boolean));
    this.#socket = socket;
    this.#fault = null;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (this.#fault?.code === "shut") {
        this.#listener.shut();
        if (!key) return this.#connect();
        this.shutOut = this.#fault;
      }
      if (!FINAL.includes(code) || !this.#fault) return this.#lose();
      this.close();
      this.#keep([]);
      this.drafts.clear();
      this.#listener.ended(this, this.#fault, code - 4000);
    };
    const watch = () => this.#socket === socket && !this.#live && this.#after(2 * HEARTBEAT_MS, () => this.#lose());
    backend.ready.then(watch, () => null);
  };

  #hangUp = () => {
    clearTimeout(this.#timer);
    this.#live = false;
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  };

  #lose = () => {
    this.#hangUp();
    this.trouble = this.#fault?.message ?? "Connection lost. Trying again…";
    this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)], () => this.#connect());
    this.#listener.statusChanged();
  };

  /** A connection can die without closing, so silence gets a ping, and a ping must get an answer. */
  #ping = (patience = HEARTBEAT_MS) => {
    this.#quiet = true;
    this.#socket?.send(JSON.stringify({ type: "ping" }));
    this.#after(patience, () => this.#lose());
  };

  #wake = () => {
    if (document.hidden) return;
    if (!this.#socket || (this.#live && this.#quiet)) this.#connect();
    else if (this.#live) this.#ping(WAKING_MS);
  };

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #after = (ms, then) => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  };

  /** @param {Snapshot & Update & { type: string, id: string, error: Fault }} message */
  #receive = (message) => {
    this.#quiet = false;
    this.#after(HEARTBEAT_MS, () => this.#ping());
    const before = this.snapshot;
    if (message.type === "snapshot") {
      this.#knownOffers.clear();
      this.shutOut = null;
      this.#show(message, before ? linesAfter(before.chronicle, message.chronicle) : []);
      if (this.#live) return;
      this.#live = true;
      this.#failures = 0;
      this.trouble = null;
      for (const move of this.outbox) this.#post(move);
    } else if (message.type === "update" && before) {
      this.#show(updated(before, message, this.#knownOffers), message.chronicle ?? []);
    } else if (message.type === "pong" && before) {
      this.#show({ ...before, clocks: message.clocks }, []);
    } else if (message.type === "accepted" || message.type === "refused") {
      this.#settle(message.id, message.error);
    } else if (message.type === "error") {
      this.#fault = message.error;
    }
  };

  /**
   * @param {Snapshot} snapshot
   * @param {Line[]} lines
   */
  #show = (snapshot, lines) => {
    const before = this.snapshot;
    if (snapshot.clocks !== before?.clocks) this.#clocksAt = performance.now();
    this.snapshot = snapshot;
    this.#listener.changed(this, before, lines);
  };

  /**
   * @param {string} id
   * @param {Fault | undefined} fault
   */
  #settle = (id, fault) => {
    const move = this.outbox.find((one) => one.id === id);
    if (!move) return;
    const renewed = fault?.code === "stale" && renew(move, this.snapshot?.offers ?? []);
    if (renewed) {
      this.#keep(this.outbox.map((one) => (one === move ? renewed : one)));
      return this.#post(renewed);
    }
    if (fault) this.#listener.refused(this, fault);
    else if (move.terms) this.drafts.spend(move.terms, move.draft ?? {});
    if (fault && PASSING.includes(fault.code)) {
      setTimeout(() => this.outbox.includes(move) && this.#post(move), RESEND_MS);
      return;
    }
    this.#keep(this.outbox.filter((one) => one !== move));
    this.#answers.get(id)?.(!fault);
    this.#answers.delete(id);
  };
}

/**
 * The same move for the offer as it now stands, if all that another's move changed was choices that this one did not make.
 * @param {Move} move
 * @param {Offer[]} offers
 * @returns {Move | undefined}
 */
function renew(move, offers) {
  const { terms } = move;
  /** @param {Offer} offer */
  const promise = (offer) =>
    `${keyOf({ ...offer, thing: "" })} ${offer.moment} ${offer.label} ${offer.hint} ${offer.warning}`;
  const now = terms && offers.find((one) => promise(one) === promise(terms));
  // With the same fields too, the offer has a new id because this seat has answered it already.
  if (!now || JSON.stringify(now.fields) === JSON.stringify(terms.fields)) return undefined;
  const args = { ...Object.fromEntries(terms.fields.map((one) => [one.name, one.default])), ...move.args };
  const fits = now.fields.every(
    (one) => one.name in args && String(fitted(one, args[one.name])) === String(args[one.name]),
  );
  if (!fits || now.fields.length !== terms.fields.length) return undefined;
  return { ...move, offer: now.id, args, terms: { ...now, thing: terms.thing } };
}

/** @typedef {(string | number)[]} Path */
/** @typedef {{ version: number, set?: [Path, unknown?][], offers?: (Offer | string)[], chronicle?: Line[] }} Update */

/**
 * @param {Snapshot} before
 * @param {Update} update
 * @param {Map<string, Offer>} known
 * @returns {Snapshot}
 */
function updated(before, { version, set = [], offers, chronicle }, known) {
  const after = { ...before, version };
  for (const [path, value] of set) Object.assign(after, put(after, path, value));
  for (const offer of before.offers) known.set(offer.id, offer);
  if (offers) after.offers = offers.flatMap((one) => (typeof one === "string" ? (known.get(one) ?? []) : one));
  if (chronicle) after.chronicle = [...after.chronicle, ...chronicle];
  return after;
}

/**
 * A copy with one path changed, sharing the rest.
 * @param {unknown} inside
 * @param {Path} path
 * @param {unknown} value
 * @returns {unknown}
 */
function put(inside, [key, ...rest], value) {
  if (key === undefined) return value;
  const copy = Array.isArray(inside) ? [...inside] : { .../** @type {object} */ (inside) };
  if (rest.length || value !== undefined) Reflect.set(copy, key, put(Reflect.get(copy, key), rest, value));
  else if (Array.isArray(copy)) copy.splice(Number(key), 1);
  else Reflect.deleteProperty(copy, key);
  return copy;
}

/**
 * What a fresh snapshot tells that this page had not shown.
 * @param {Line[]} known
 * @param {Line[]} lines
 */
function linesAfter(known, lines) {
  const seen = new Set(known.map(({ id, text }) => `${id} ${text}`));
  const last = lines.map(({ id, text }) => seen.has(`${id} ${text}`)).lastIndexOf(true);
  return lines.slice(last + 1);
}
