// node drive.js [--storage memory|flatfile] [--tables 50] [--seconds 5]
// Speaks socket.io framing over plain `ws`, so that the driver stays cheaper than the server.
const path = require("node:path");
const { parseArgs } = require("node:util");
const WebSocket = require("ws");
const { SEATS, Server, closedLoop, main, range, sleep, sum } = require("../meter");
const { HAND } = require("./game");

const text = (value) => ({ type: "string", default: value });
const { values: opt } = parseArgs({ options: { storage: text("memory"), tables: text("50"), seconds: text("5") } });
const script = path.join(__dirname, "server.js");
const server = new Server((dir) => [process.execPath, script, "--storage", opt.storage, "--dir", dir], /ready (\d+)/);

async function post(route, body) {
  const reply = await fetch(`http://127.0.0.1:${server.port}/games/cards/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  return reply.json();
}

class Table {
  seats = [];
  turn = 0;

  static async open() {
    const table = new Table();
    table.id = (await post("create", { numPlayers: SEATS })).matchID;
    const keys = [];
    for (const seat of range(SEATS)) {
      keys.push((await post(`${table.id}/join`, { playerID: String(seat), playerName: `p${seat}` })).playerCredentials);
    }
    for (const seat of range(SEATS)) table.seats.push(await table.connect(String(seat), keys[seat]));
    return table;
  }

  /** Resolves once the seat holds the current state. */
  connect(playerID, credentials) {
    const url = `ws://127.0.0.1:${server.port}/socket.io/?EIO=4&transport=websocket`;
    const ws = new WebSocket(url, { perMessageDeflate: false });
    const emit = (...event) => ws.send(`42/cards,${JSON.stringify(event)}`);
    const play = (turn) => {
      const payload = { type: "play", args: [turn % HAND], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, turn, this.id, playerID);
    };
    return new Promise((resolve, reject) => {
      let socket;
      ws.on("upgrade", (reply) => {
        socket = reply.socket;
      });
      ws.on("error", reject).on("close", () => reject(new Error("closed before sync")));
      ws.on("message", (data) => {
        const frame = String(data);
        if (frame === "2") return ws.send("3");
        if (frame.startsWith("0")) return ws.send("40/cards,");
        if (frame.startsWith("40")) return emit("sync", this.id, playerID, credentials, SEATS);
        const [type, , body] = JSON.parse(frame.slice(frame.indexOf("[")));
        if (type === "sync") resolve({ socket, play });
        if (type === "update") this.saw(body._stateID);
      });
    });
  }

  /** Resolves with the milliseconds until the last seat has seen it. */
  move() {
    return new Promise((resolve) => {
      const sent = performance.now();
      let seen = 0;
      this.saw = (turn) => {
        if (turn !== this.turn + 1) throw new Error(`saw state ${turn} after ${this.turn}`);
        if (++seen < SEATS) return;
        this.turn = turn;
        resolve(performance.now() - sent);
      };
      this.seats[this.turn % SEATS].play(this.turn);
    });
  }

  bytesRead() {
    return sum(this.seats.map((seat) => seat.socket.bytesRead));
  }
}

main(server, async () => {
  const tables = await Promise.all(range(Number(opt.tables)).map(Table.open));
  await sleep(100);
  return closedLoop(server, tables, Number(opt.seconds));
});
