/** As much of MicroPython's loader as the page uses. The build puts the real one beside the page. */

export interface MicroPython {
  FS: {
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, data: Uint8Array): void;
  };
  _module: { HEAPU8: Uint8Array };
  globals: { get(name: string): (...values: unknown[]) => unknown };
  runPython(code: string): void;
}

export function loadMicroPython(): Promise<MicroPython>;
