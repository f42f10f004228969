// The mouse and fingers. One finger is the mouse, and two zoom as the wheel does.
import { canvas, keyboard } from "./elements.js";

const CURSORS = ["default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "nwse-resize", "pointer"];
const BUTTONS = [0, 2, 1]; // ImGui's numbers for the left, middle and right ones
const NOWHERE = -3.4028235e38;
const ZOOM_PER_NOTCH = 1.35; // as ui/canvas has it

/** @param {number} cursor as ImGui numbers it */
export function showCursor(cursor) {
    canvas.style.cursor = CURSORS[cursor] ?? "default";
}

/**
 * @param {import("./warpbook.js").AppWindow} app
 * @param {() => void} wake
 */
export function listenToPointer(app, wake) {
    /** @type {Map<number, PointerEvent>} */
    const fingers = new Map();
    /** @param {{ clientX: number, clientY: number, pointerType?: string }} at */
    const moveTo = ({ clientX, clientY, pointerType }) => {
        const density = canvas.width / canvas.clientWidth;
        app.pointer(clientX * density, clientY * density, pointerType === "touch");
        wake();
    };
    const pinch = () => {
        const [a, b] = fingers.values();
        const [clientX, clientY] = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
        return { clientX, clientY, width: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1 };
    };

    canvas.addEventListener("pointerdown", (event) => {
        if (event.button >= BUTTONS.length) return; // Back and Forward
        if (event.pointerType === "touch") fingers.set(event.pointerId, event);
        if (fingers.size > 1) return app.button(0, false);
        canvas.setPointerCapture(event.pointerId);
        app.modifiers(event.ctrlKey, event.shiftKey, event.altKey, event.metaKey);
        moveTo(event);
        app.button(BUTTONS[event.button], true);
    });
    canvas.addEventListener("pointermove", (event) => {
        if (fingers.size < 2) {
            if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
            return moveTo(event);
        }
        const before = pinch();
        fingers.set(event.pointerId, event);
        moveTo(pinch());
        app.wheel(0, Math.log(pinch().width / before.width) / Math.log(ZOOM_PER_NOTCH));
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
        canvas.addEventListener(type, (event) => {
            fingers.delete(event.pointerId);
            for (const button of BUTTONS) app.button(button, false);
            keyboard.focus();
            wake();
        });
    canvas.addEventListener("pointerleave", (event) => {
        if (event.pointerType !== "touch") app.pointer(NOWHERE, NOWHERE, false);
        wake();
    });
    // Without this the click would take the focus from the hidden text field.
    canvas.addEventListener("mousedown", (event) => event.button < BUTTONS.length && event.preventDefault());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());

    canvas.addEventListener(
        "wheel",
        (event) => {
            if (event.ctrlKey || event.metaKey) return; // the browser's zoom
            event.preventDefault();
            const notch = [100, 3, 1][event.deltaMode];
            moveTo(event);
            app.wheel(-event.deltaX / notch, -event.deltaY / notch);
        },
        { passive: false },
    );
}
