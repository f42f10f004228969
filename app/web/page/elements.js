// The parts of index.html.
import { say } from "./words.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

export const canvas = /** @type {HTMLCanvasElement} */ (find("#window"));
export const keyboard = /** @type {HTMLTextAreaElement} */ (find("#keyboard"));
export const headline = find("#headline");
export const cover = find("#cover");
export const message = find("#message");
export const loadingBar = /** @type {HTMLProgressElement} */ (find("#cover progress"));

/**
 * Covers the window with the reason why it cannot go on.
 * @param {import("./words.js").Sentence} reason
 */
export function showFailure(reason) {
    message.textContent = say(reason);
    if (reason === "inFrame") {
        const link = Object.assign(document.createElement("a"), { href: location.href, target: "_blank" });
        link.append(...message.childNodes);
        message.append(link);
    }
    cover.hidden = false;
    loadingBar.hidden = true;
}

/**
 * Shows a small bar over the window while a download lasts.
 * @template T
 * @param {import("./words.js").Sentence} label
 * @param {(progress: (part: number) => void) => Promise<T>} download
 */
export async function withProgressBar(label, download) {
    const box = find("#download");
    try {
        return await download((part) => {
            box.hidden = false;
            find("#download span").textContent = say(label);
            /** @type {HTMLProgressElement} */ (find("#download progress")).value = part;
        });
    } finally {
        box.hidden = true;
    }
}
