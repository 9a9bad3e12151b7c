import { readdir, readFile } from "node:fs/promises";
import type { Metafile } from "esbuild";

/** The licence of every npm package that went into the bundles, as one text. */
export async function licences(bundles: readonly Metafile[]): Promise<string> {
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle.inputs));
  const folders = inputs.flatMap(
    (file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const sections = await Promise.all([...new Set(folders)].sort().map(licenceOf));
  sections.push(await readFile("build/compiled-in.txt", "utf8"));
  return sections.join(`\n${"=".repeat(80)}\n\n`);
}

async function licenceOf(folder: string): Promise<string> {
  const { name, version } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file`);
  return `${name} ${version}\n\n${await readFile(`${folder}/${file}`, "utf8")}`;
}
