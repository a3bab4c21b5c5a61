// node server.js --storage memory|flatfile --dir DIR
const { parseArgs } = require("node:util");
const { Server, FlatFile } = require("boardgame.io/server");
const { game } = require("./game");

const { values: opt } = parseArgs({ options: { storage: { type: "string" }, dir: { type: "string" } } });
if (!["memory", "flatfile"].includes(opt.storage)) throw new Error("unknown --storage");

// node-persist is pinned to 3.1.0: later releases queue writes on a 1 s timer, which holds a table to a move a second.
const db = opt.storage === "flatfile" ? new FlatFile({ dir: opt.dir }) : undefined;
Server({ games: [game], db, origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } }) // Handed to listen(): loopback only.
  .then(({ appServer }) => console.log(`ready ${appServer.address().port}`));
