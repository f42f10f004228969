// Keeps the browser's address and history in step with the application.

// Browsers refuse a page that changes its address more often than about three times a second.
const BETWEEN_CHANGES_MS = 400;

export class Address {
    #place = "";
    #changedAt = -Infinity;
    #timer = 0;

    /**
     * @param {import("./warpbook.js").AppWindow} app
     * @param {() => void} wake
     */
    constructor(app, wake) {
        this.app = app;
        window.addEventListener("popstate", () => {
            this.open();
            wake();
        });
        window.addEventListener("beforeunload", (event) => app.wouldLoseWork() && event.preventDefault());
    }

    open() {
        this.app.openLink(location.hash);
        this.#place = this.app.place();
    }

    // After each frame.
    update() {
        const isNewPlace = this.#place !== "" && this.app.place() !== this.#place;
        const wait = this.#changedAt + BETWEEN_CHANGES_MS - performance.now();
        clearTimeout(this.#timer);
        if (!isNewPlace && wait > 0) {
            this.#timer = setTimeout(() => this.update(), wait);
            return;
        }
        const fragment = this.app.fragment();
        this.#place = this.app.place();
        const address = new URL(location.pathname + location.search + (fragment && `#${fragment}`), location.href).href;
        if (address === location.href) return;
        this.#changedAt = performance.now();
        history[isNewPlace ? "pushState" : "replaceState"](null, "", address);
    }
}
