// For each line of [event, payload], prints what the event's Zod schema makes of it, or null.
const { contracts } = require("./events.js");
const lines = require("node:fs").readFileSync("samples.jsonl", "utf8").trim().split("\n");
for (const [event, payload] of lines.map((line) => JSON.parse(line))) {
  const result = contracts[event].schema.safeParse(payload);
  console.log(JSON.stringify(result.success ? result.data : null));
}
