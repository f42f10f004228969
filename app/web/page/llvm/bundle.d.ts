// What Warpbook uses of the package @yowasp/clang.

export type Tree = { [name: string]: Tree | Uint8Array };

export class Exit extends Error {
    code: number;
}

export function runLLVM(words: string[], files: Tree, options: object): Promise<unknown>;
