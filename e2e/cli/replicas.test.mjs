import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findNginx } from "../../scripts/lib/nginx.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { freePort, until } from "../harness/process.mjs";
import { health, post } from "./contract.mjs";
import { folder, launch, sourceOfSize, startViv } from "./support.mjs";

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`behind the nginx example, no request is lost when one of two replicas gets ${signal} under load`, async (t) => {
    const replicas = await Promise.all([1, 2].map(() => startViv(["serve", "--workers=1"])));
    for (const replica of replicas) t.after(replica.stop);
    const proxy = `127.0.0.1:${await freePort()}`;
    const config = readFileSync(join(root, "dist/nginx.conf"), "utf8")
      .replace("127.0.0.1:8080", proxy)
      .replace("127.0.0.1:8081", new URL(replicas[0].url).host)
      .replace("127.0.0.1:8082", new URL(replicas[1].url).host);
    const nginx = launch(findNginx(), ["-p", folder({ "nginx.conf": config }), "-c", "nginx.conf"]);
    t.after(nginx.stop);
    const url = `http://${proxy}`;
    await until(() => health(url).catch(() => false));

    const { headers } = await post(url, { source: sourceOfSize(2000) }, { "accept-encoding": "gzip" });
    assert.equal(headers.get("content-encoding"), "gzip");

    let sent = 0;
    let last = Infinity;
    const lost = [];
    const clients = Array.from({ length: 8 }, async () => {
      while (sent < last) {
        const seed = 1_000_000 + sent++;
        const reply = await post(url, { source: sourceOfSize(seed % 10 ? 2000 : 40_000, seed) }).catch(
          (error) => error,
        );
        if (!reply.json?.code?.includes(seed)) lost.push(reply);
      }
    });
    try {
      for (const replica of replicas) await until(async () => (await health(replica.url)).cache.entries >= 20);
      replicas[0].child.kill(signal);
      assert.equal((await replicas[0].exited).code, signal === "SIGTERM" ? 0 : null);
    } finally {
      last = sent + 60;
      await Promise.all(clients);
    }
    assert.deepEqual(lost, []);
  });
}
