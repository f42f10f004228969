// The module that Emscripten makes. ui/backend/web/window_main.cpp and platform/web/page.cpp implement it.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Box = [x: number, y: number, width: number, height: number];
export type Answer = (Uint8Array | string)[];
export type Service = (question: Bytes[], cancel: AbortSignal) => Promise<Answer | void> | Answer | void;

export interface FileSystem {
    mkdirTree(folder: string): void;
    writeFile(file: string, contents: Uint8Array): void;
    readFile(file: string): Bytes;
    readdir(folder: string): string[];
    unlink(file: string): void;
    utime(file: string, read: number, modified: number): void;
    stat(file: string): { mode: number };
    isDir(mode: number): boolean;
    analyzePath(path: string): { exists: boolean };
}

export interface AppWindow {
    frame(width: number, height: number, density: number): number;
    modifiers(ctrl: boolean, shift: boolean, alt: boolean, meta: boolean): void;
    key(name: string, down: boolean): void;
    text(typed: string): void;
    setClipboard(pasted: string): void;
    pointer(x: number, y: number, isTouch: boolean): void;
    button(number: number, down: boolean): void;
    wheel(x: number, y: number): void;
    focus(hasIt: boolean): void;
    cursor(): number;
    wantsText(): boolean;
    open(file: string): void;
    takePicked(file: string): void;
    openLink(link: string): void;
    leftFullScreen(): void;
    notice(failure: string): void;
    language(): string;
    place(): string;
    fragment(): string;
    title(): string;
    headline(): string;
    wouldLoseWork(): boolean;
    hasPicture(): boolean;
    settled(): boolean;
    boxOf(control: string): Box | null;
    boxOfCell(cell: number): Box | null;
    notices(): string;
    launchAgain(): void;
    launchMilliseconds(): number;
    launchedCode(): string;
}

export interface Module {
    FS: FileSystem;
    ENV: Record<string, string>;
    Window: new (isMac: boolean) => AppWindow;
    answer(id: number, failed: boolean, parts: Answer): void;
}

export default function createModule(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance, code: WebAssembly.Module) => void): void;
    preRun: ((module: Module) => void)[];
    ask(id: number, service: string, question: Bytes[]): void;
    cancel(id: number): void;
}): Promise<Module>;
