// node server.cjs PORT [FOLDER or postgres://URL]. With neither, games live in memory alone.
const { PostgresStore } = require("bgio-postgres");
const { FlatFile, Server } = require("boardgame.io/server");
const game = require("./game.cjs");

const [port, place] = process.argv.slice(2);

function store() {
  if (!place) return undefined;
  // node-persist stays at 3.1.0: by 3.1.3 it holds writes back for a second, and moves with them.
  if (!place.startsWith("postgres://")) return new FlatFile({ dir: place });
  // As many connections as our own pool has.
  return new PostgresStore(place, { logging: false, pool: { max: 16 } });
}

// `run` hands this to Node's `listen`, which keeps the server on the loopback.
Server({ games: [game], db: store(), origins: [] })
  .run({ port: { port: Number(port), host: "127.0.0.1" } })
  // node-persist reads all its files every two minutes, and crashes on one that it is writing.
  .then(() => require("node-persist").defaultInstance?.stopExpiredKeysInterval());
