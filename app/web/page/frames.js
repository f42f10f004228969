// Draws a frame whenever the application or the user has news, and otherwise sleeps.
import { Address } from "./address.js";
import { canvas, cover, headline, showFailure } from "./elements.js";
import { offerKeyboard } from "./keys.js";
import { showCursor } from "./pointer.js";

export class Frames {
    #due = false;
    #running = false;
    #timer = 0;

    /**
     * @param {import("./warpbook.js").AppWindow} app
     * @param {() => void} onFirstPicture
     */
    constructor(app, onFirstPicture) {
        this.app = app;
        /** @type {(() => void) | undefined} */
        this.onFirstPicture = onFirstPicture;
        this.address = new Address(app, this.wake);
        window.addEventListener("resize", this.wake);
        canvas.addEventListener("webglcontextlost", () => showFailure("stopped"));
        document.addEventListener("visibilitychange", () => this.#draw());
        document.addEventListener("fullscreenchange", () => {
            if (!document.fullscreenElement) app.leftFullScreen();
            this.wake();
        });
        this.#watchDensity();
    }

    // A frame writes the application's state into the address, so none is drawn before the address has been read.
    start() {
        this.#running = true;
        if (location.hash) this.address.open();
        this.#draw();
    }

    // A hidden tab gets no animation frames, but its work must still be stored.
    wake = () => {
        if (this.#due) return;
        this.#due = true;
        if (document.hidden) setTimeout(() => this.#draw());
        else requestAnimationFrame(() => this.#draw());
    };

    #watchDensity() {
        const onChange = () => {
            this.wake();
            this.#watchDensity();
        };
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
    }

    #draw() {
        this.#due = false;
        if (!this.#running) return;
        const { app } = this;
        const box = canvas.getBoundingClientRect();
        const [width, height] = [box.width, box.height].map((size) => Math.max(Math.round(size * devicePixelRatio), 1));
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        try {
            const seconds = app.frame(width, height, devicePixelRatio);
            clearTimeout(this.#timer);
            if (seconds === 0) this.wake();
            else if (seconds > 0) this.#timer = setTimeout(this.wake, seconds * 1000);
        } catch (error) {
            this.#running = false;
            showFailure("stopped");
            throw error;
        }
        showCursor(app.cursor());
        offerKeyboard(app.wantsText());
        this.address.update();
        if (document.title !== app.title()) document.title = app.title();
        if (document.documentElement.lang !== app.language()) document.documentElement.lang = app.language();
        const sentence = app.headline();
        if (headline.textContent !== sentence) headline.textContent = sentence;
        if (!this.onFirstPicture) return;
        cover.hidden = true;
        if (!app.hasPicture()) return;
        performance.mark("first picture");
        this.onFirstPicture();
        this.onFirstPicture = undefined;
    }
}
