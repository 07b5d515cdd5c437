// Prints the parser's errors, then how many messages it found.
const { Parser } = require("@asyncapi/parser");
new Parser().parse(require("node:fs").readFileSync("asyncapi.yaml", "utf8")).then((parsed) => {
  for (const found of parsed.diagnostics.filter((one) => one.severity === 0)) {
    console.log(`${found.path.join("/")}: ${found.message}`);
  }
  console.log(`${parsed.document?.allMessages().length} messages`);
});
