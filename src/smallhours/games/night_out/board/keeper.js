/** What the keeper alone knows, and the keeper's levers. */

import { h, icon, meter } from "../../../web/kit.js";
import { named } from "./cast.js";
import { lore, owed } from "./threats.js";

/** @import { Board, Threat } from "./view.js" */

/** @param {Board} b */
export function dossiers(b) {
  const kept = b.view.threats.map((threat, index) => threat.pace && dossier(b, threat, threat.pace, index));
  return kept.some(Boolean) && h("div.stack", { key: "dossiers" }, kept);
}

/**
 * @param {Board} b
 * @param {Threat} threat
 * @param {NonNullable<Threat["pace"]>} pace
 * @param {number} index
 */
function dossier(b, threat, { needed, price, times, baned }, index) {
  const show = b.offer("show", index);
  const hidden = ["name", "boon", "bane"].filter((part) => !threat.shown?.includes(part));
  const levers = [...["strike", "overcome", "summon"].map((action) => b.offer(action, index)), b.offer("run_out")];
  return h(
    "section.no-dossier.no-secret",
    { key: index },
    h("p.eyebrow", icon("lock"), " You are the keeper"),
    h("h3", h("bdi", threat.name)),
    lore("Boon", threat.boon),
    lore("Bane", threat.bane),
    needed > 0
      ? [
          meter("Wins to beat it", Math.min(threat.wins ?? 0, needed), needed, { tone: "accent" }),
          h(
            "p.hint",
            baned ? "Its bane has weakened it. " : "Each loss adds one. ",
            price === "none"
              ? "Left unbeaten, it costs nothing more."
              : `Left unbeaten now, it costs ${owed(price, times)}.`,
            " All this is only advice.",
          ),
        ]
      : h("p.hint", "It takes no challenges to beat. Let the scene breathe, and end the hour when it has played out."),
    h(
      "div.no-actions",
      b.button(b.offer("bane", index)),
      levers.map((offer) =>
        offer?.action === "strike"
          ? b.button(offer, { label: "It goes for…", kind: "plain" })
          : !offer?.due && b.button(offer),
      ),
    ),
    show &&
      h(
        "div.no-actions",
        hidden.map((part) => b.button(show, { label: `Show ${part}`, args: { part } })),
      ),
  );
}

/**
 * The step that the pace suggests, in one tap.
 * @param {Board} b
 */
export function nextStep(b) {
  const offer = ["strike", "overcome", "summon", "run_out", "move"]
    .flatMap((action) => b.offers(action))
    .find(({ due }) => due);
  if (offer?.action === "move") return b.button(offer, { hint: "Staying here will kill someone." });
  if (offer?.action !== "strike") return b.button(offer, { hint: "Keeper: once the scene has played out" });
  const who = Number(b.value(offer, "who"));
  return b.button(offer, {
    label: ["It goes for ", named(b, who)],
    args: { who },
    hint: "Keeper: when nobody steps up",
  });
}
