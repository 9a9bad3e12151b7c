import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import type { Plugin } from "esbuild";

const REPOSITORY = path.resolve(import.meta.dirname, "../../..");

/** Makes `import files from "programs:prolog"` give every program under prolog/; asp/ likewise. */
export const programsPlugin: Plugin = {
  name: "programs",
  setup(build) {
    build.onResolve({ filter: /^programs:/ }, (request) => ({
      namespace: "programs",
      path: request.path.slice("programs:".length),
    }));
    build.onLoad({ filter: /./, namespace: "programs" }, async (request) => ({
      contents: JSON.stringify(await readPrograms(path.join(REPOSITORY, request.path))),
      loader: "json",
    }));
  },
};

async function readPrograms(folder: string): Promise<Record<string, string>> {
  const programs: Record<string, string> = {};
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    if (/\.(pl|lp)$/.test(name)) {
      programs[name.replaceAll(path.sep, "/")] = await readFile(path.join(folder, name), "utf8");
    }
  }
  return programs;
}
