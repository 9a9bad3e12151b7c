/** Emscripten options that take a module's WebAssembly from memory, where it would fetch it. */
export function fromMemory(bytes: Uint8Array<ArrayBuffer>): Partial<EmscriptenModule> {
  return {
    instantiateWasm(imports, receive) {
      // Compiled synchronously, so that a failure reaches the caller.
      receive(new WebAssembly.Instance(new WebAssembly.Module(bytes), imports));
      return undefined;
    },
  };
}
