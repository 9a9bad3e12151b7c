import assert from "node:assert/strict";
import { test } from "node:test";
import type { Reply } from "../src/engines/protocol";
import { answer, serve } from "../src/engines/workers/serve";

for (const [isRepeatable, times] of [
  [true, [10, 20]],
  [false, [100, 10]],
] as const) {
  test(`a first search is ${isRepeatable ? "" : "not "}timed again, and answers once`, async (t) => {
    const replies: Reply[] = [];
    const worker = { onmessage: async (_: unknown) => {} };
    Object.assign(globalThis, { self: worker, postMessage: (it: Reply) => replies.push(it) });
    const durations = [100, 10, 20];
    let clock = 0;
    t.mock.method(performance, "now", () => clock);
    const search = () => {
      clock += durations.shift() ?? assert.fail("one search too many");
      answer([["1"]]);
      return false;
    };
    serve(
      async () => search,
      () => isRepeatable,
    );
    for (const _ of times) await worker.onmessage({ data: { program: "a", inputs: [""] } });
    assert.deepEqual(
      replies.map((reply) => (reply.type === "finished" ? reply.milliseconds : reply.type)),
      times.flatMap((time) => ["started", "answer", time]),
    );
  });
}
