// The keyboard and the clipboard. A hidden text field has the focus, so that the browser itself turns dead keys, input
// methods and a tablet's keyboard into text.
import { keyboard } from "./elements.js";

export const isMac = /Mac|iPhone|iPad/.test(navigator.platform);

/** @type {Record<string, string>} ImGui's names, where they differ from the browser's */
const NAMES = {
    ArrowLeft: "LeftArrow", ArrowRight: "RightArrow", ArrowUp: "UpArrow", ArrowDown: "DownArrow",
    " ": "Space", ",": "Comma", ".": "Period", "-": "Minus", "=": "Equal", "+": "KeypadAdd", "/": "Slash",
};
// With Ctrl or Cmd, only these are Warpbook's. The browser keeps the rest, and its own function keys.
const CHORDS = /^([ACXZYSOF]|Enter|Backspace|Delete|Home|End|\w+Arrow)$/;
// These too while text is being typed. Where / needs Shift, a Mac reports the key by its other sign, which is mostly 7.
const EDITORS_CHORDS = /^(Shift\+)?([GH]|Slash|Space)$|^Shift\+7$/;
const BROWSERS_OWN = /^(F([4-9]|1\d)|Browser\w+)$/;

/** @param {KeyboardEvent} event */
function nameOf({ key, code }) {
    if (key in NAMES) return NAMES[key];
    if (/^[a-z]$/i.test(key)) return key.toUpperCase();
    // On a Cyrillic or a French keyboard, a key is known by its place.
    return /^(Key|Digit)\w$/.test(code) && key.length === 1 ? code.slice(-1) : key;
}

/**
 * @param {import("./warpbook.js").AppWindow} app
 * @param {() => void} wake
 */
export function listenToKeys(app, wake) {
    /** @type {Map<string, string>} by their places, since Shift may change a key's name while it is down */
    const held = new Map();
    /** @param {string} name */
    const tap = (name) => [true, false].forEach((down) => app.key(name, down));
    /** @param {KeyboardEvent} event */
    const passModifiers = (event) => {
        const altGraph = event.getModifierState("AltGraph") && !isMac; // which Windows reports as Ctrl and Alt
        app.modifiers(event.ctrlKey && !altGraph, event.shiftKey, event.altKey && !altGraph, event.metaKey);
        wake();
        return (event.ctrlKey && !altGraph) || event.metaKey;
    };

    keyboard.addEventListener("keydown", (event) => {
        const isChord = passModifiers(event);
        const name = nameOf(event);
        const goesBack = event.altKey && !isMac && /^(Left|Right)Arrow$/.test(name);
        const pastes = event.shiftKey && name === "Insert";
        const isOurs = CHORDS.test(name) || (app.wantsText() && EDITORS_CHORDS.test((event.shiftKey ? "Shift+" : "") + name));
        if (event.isComposing || goesBack || pastes || BROWSERS_OWN.test(name) || (isChord && !isOurs)) return;
        if (isChord || (event.key.length > 1 && !["Dead", "Process", "Unidentified"].includes(name))) event.preventDefault();
        // A Mac reports no release of a key while Cmd is down.
        if (isChord) return tap(name);
        if (held.has(event.code)) return;
        held.set(event.code, name);
        app.key(name, true);
    });
    keyboard.addEventListener("keyup", (event) => {
        passModifiers(event);
        for (const [code, name] of held)
            if ((code === event.code || event.key === "Meta") && held.delete(code)) app.key(name, false);
    });

    /** @param {Event} event */
    const takeText = (event) => {
        if (event instanceof InputEvent && event.isComposing) return;
        app.text(keyboard.value);
        keyboard.value = "";
        wake();
    };
    keyboard.addEventListener("input", takeText);
    keyboard.addEventListener("compositionend", takeText);

    keyboard.addEventListener("paste", (event) => {
        event.preventDefault();
        app.setClipboard((event.clipboardData?.getData("text/plain") ?? "").replace(/\r\n?/g, "\n"));
        app.modifiers(!isMac, false, false, isMac);
        tap("V");
        app.modifiers(false, false, false, false);
        wake();
    });
    for (const type of ["focus", "blur"])
        window.addEventListener(type, () => {
            held.clear();
            app.focus(type === "focus");
            wake();
        });
    keyboard.focus();
}

/**
 * A tablet shows its keyboard only while there is something to type in.
 * @param {boolean} wanted
 */
export function offerKeyboard(wanted) {
    const mode = wanted ? "text" : "none";
    if (keyboard.inputMode === mode) return;
    keyboard.inputMode = mode;
    if (!matchMedia("(pointer: coarse)").matches) return;
    keyboard.blur();
    keyboard.focus();
}
