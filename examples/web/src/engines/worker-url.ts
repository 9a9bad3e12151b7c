import type { EngineName } from "./protocol";

/**
 * Loads an engine's code, and gives an address that a worker can be started from.
 *
 * A page opened from disk may neither fetch a file nor start a worker from one, but it may run a
 * script. So each engine is a script that leaves its worker's source on its own element.
 */
export function loadWorkerUrl(engine: EngineName): Promise<string> {
  const path = `engines/${engine}.js`;
  const script = Object.assign(document.createElement("script"), { src: path, workerSource: "" });
  return new Promise<string>((resolve, reject) => {
    const fail = () => reject(new Error(`${path} could not be loaded`));
    script.onerror = fail;
    script.onload = () => {
      if (!script.workerSource) return fail();
      resolve(URL.createObjectURL(new Blob([script.workerSource], { type: "text/javascript" })));
    };
    document.head.append(script);
  }).finally(() => script.remove());
}
