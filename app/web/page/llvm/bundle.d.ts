// What Warpbook uses of the package @yowasp/clang.

export class Exit extends Error {
    code: number;
}

export function runLLVM(words: string[], files: import("../clang.js").Tree, options: object): Promise<unknown>;
