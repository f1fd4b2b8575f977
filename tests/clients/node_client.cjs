// Answers each line of SQL with its rows as lines of JSON, then END. Usage: node node_client.cjs FILE
const { createInterface } = require("node:readline");
const { DuckDBInstance } = require("@duckdb/node-api");

(async () => {
  const instance = await DuckDBInstance.create(process.argv[2], { access_mode: "READ_ONLY" });
  const connection = await instance.connect();
  for await (const query of createInterface({ input: process.stdin })) {
    const rows = (await connection.runAndReadAll(query)).getRowObjectsJson();
    console.log([...rows.map((row) => JSON.stringify(row)), "END"].join("\n"));
  }
})();
