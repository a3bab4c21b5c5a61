// node compare.js --python PATH [--json]. Runs both servers in turn, and prints the table of docs/performance.md.
const { execFileSync } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");
const { parseArgs } = require("node:util");
const { quantile, range, round } = require("./meter");

const ROUNDS = 3;
const { values: opt } = parseArgs({ options: { python: { type: "string" }, json: { type: "boolean" } } });

function run(script, options) {
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const stdio = ["ignore", "pipe", "inherit"];
  return JSON.parse(execFileSync(process.execPath, [path.join(__dirname, script), ...args], { stdio }));
}

const ours = (options) => run("drive.js", { python: opt.python, ...options });

function allThree(options) {
  const peer = (storage) => run("peer/drive.js", { storage, ...options });
  return { ours: ours(options), memory: peer("memory"), flatfile: peer("flatfile") };
}

function medians(runs) {
  const median = (key) =>
    quantile(
      runs.map((one) => one[key]),
      0.5,
    );
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(key)]));
}

function measure() {
  const rounds = range(ROUNDS).map((n) => {
    console.error(`50 tables, round ${n + 1} of ${ROUNDS} ...`);
    return allThree({ tables: 50, seconds: 5 });
  });
  const at50 = Object.fromEntries(Object.keys(rounds[0]).map((who) => [who, medians(rounds.map((one) => one[who]))]));
  console.error("200 tables ...");
  const at200 = allThree({ tables: 200, seconds: 5 });
  console.error("A long campaign ...");
  const campaign = ours({ mode: "campaign" });
  console.error("1,000 tables ...");
  const convention = ours({ mode: "convention", tables: 1000, seconds: 20 });
  return {
    vs_memory: round(at50.ours.moves_per_s / at50.memory.moves_per_s),
    vs_flatfile: round(at50.ours.moves_per_s / at50.flatfile.moves_per_s),
    memory_ratio: round(at200.ours.rss_mb / at200.memory.rss_mb),
    bytes_ratio: round(at50.ours.bytes_per_move_per_seat / at50.memory.bytes_per_move_per_seat),
    p99_ratio: round(convention.many.p99_ms / convention.one.p99_ms),
    tables_50: at50,
    tables_200: at200,
    campaign,
    convention,
    machine: `${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.versions.node}`,
  };
}

function report({ tables_50, tables_200, campaign, convention: { one, many }, machine }) {
  const figure = (x) =>
    x.toLocaleString("en", x < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
  const times = (a, b) => `${(a / b).toFixed(2)}×`;
  const row = (...cells) => `| ${cells.join(" | ")} |`;
  const against = (name, { ours, memory, flatfile }, key) =>
    row(
      name,
      figure(ours[key]),
      ...[memory, flatfile].map((peer) => `${figure(peer[key])} (${times(ours[key], peer[key])})`),
    );
  const growth = (name, [small, large]) => row(name, figure(small), figure(large), times(large, small));
  const { p50_ms, worst_ms } = campaign.during_import;
  return [
    row("Beside boardgame.io (ours over its)", "Small Hours", "In memory only", "With its file store"),
    "|---|--:|--:|--:|",
    against("Moves a second, 50 tables", tables_50, "moves_per_s"),
    against("Server CPU for a move, ms", tables_50, "cpu_ms_per_move"),
    against("Driver CPU for a move, ms", tables_50, "driver_ms_per_move"),
    against("Bytes a move for each seat", tables_50, "bytes_per_move_per_seat"),
    against("Memory at 200 tables, MB", tables_200, "rss_mb"),
    "",
    row("A campaign", "After 2,000 moves", "After 20,000", "Ratio"),
    "|---|--:|--:|--:|",
    growth("A move, ms", campaign.move_ms),
    growth("A reconnect, ms", campaign.reconnect_ms),
    growth("A reconnect, bytes", campaign.reconnect_bytes),
    growth("A cold load, ms", campaign.cold_load_ms),
    "",
    row("100 moves a second", "At one table", "Over 1,000 tables", "Ratio"),
    "|---|--:|--:|--:|",
    growth("p50, ms", [one.p50_ms, many.p50_ms]),
    growth("p99, ms", [one.p99_ms, many.p99_ms]),
    growth("Memory, MB", [one.rss_mb, many.rss_mb]),
    "",
    `Importing the long campaign took ${figure(campaign.import_ms)} ms. Another table's moves took ${figure(p50_ms)} ms` +
      ` meanwhile, and ${figure(worst_ms)} ms at worst.`,
    `Measured on ${machine}.`,
  ].join("\n");
}

const results = measure();
console.log(opt.json ? JSON.stringify(results) : report(results));
