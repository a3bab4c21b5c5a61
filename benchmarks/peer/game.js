// Four seats, hidden five-card hands, one server-only move. The game never ends.
const { INVALID_MOVE } = require("boardgame.io/core");

const SEATS = 4;
const HAND = 5;
const draw = (random) => random.Die(52) - 1;
const rank = (card) => card % 13;

function play({ G, playerID, random, events }, index) {
  const hand = G.hands[playerID];
  if (!Number.isInteger(index) || index < 0 || index >= HAND) return INVALID_MOVE;
  const card = hand[index];
  const against = draw(random);
  const won = rank(card) > rank(against);
  if (won) G.scores[playerID] += 1;
  hand[index] = draw(random);
  G.last = { seat: Number(playerID), card, against, won };
  events.endTurn();
}

const game = {
  name: "cards",
  minPlayers: SEATS,
  maxPlayers: SEATS,
  setup: ({ random }) => ({
    hands: Array.from({ length: SEATS }, () => Array.from({ length: HAND }, () => draw(random))),
    scores: Array(SEATS).fill(0),
    last: null,
  }),
  moves: { play: { move: play, client: false } },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID] ?? null,
    counts: G.hands.map((hand) => hand.length),
    scores: G.scores,
    last: G.last,
  }),
};

module.exports = { game, HAND };
