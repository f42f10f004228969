// Files that come in, by picking, dropping or the address's ?pack=, and those that go out as downloads.
import { withProgressBar } from "./elements.js";
import { counted, site } from "./offline.js";
import { HOME } from "./storage.js";
import { say } from "./words.js";

const MAX_BYTES = 64 << 20;
// What is dropped lies in one folder, so that a kernel finds a header that was dropped with it or before it.
const OWN_FILES = "/files";
const PACKS = `${HOME}/packs`;

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function saveAsDownload(name, contents) {
    const address = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href: address, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export class Files {
    /**
     * @param {import("./warpbook.js").AppWindow} app
     * @param {import("./storage.js").Storage} storage
     * @param {() => void} wake
     */
    constructor(app, storage, wake) {
        this.app = app;
        this.storage = storage;
        this.wake = wake;
        for (const folder of [OWN_FILES, PACKS]) storage.files.mkdirTree(folder);
        window.addEventListener("dragover", (event) => event.preventDefault());
        window.addEventListener("drop", async (event) => {
            event.preventDefault();
            const paths = await Promise.all([...(event.dataTransfer?.files ?? [])].map((file) => this.#take(file)));
            const isHeader = (/** @type {string} */ path) => /\.(h|hpp|cuh)$/i.test(path) && paths.length > 1;
            for (const path of paths) if (path && !isHeader(path)) app.open(path);
            wake();
        });
    }

    /**
     * A zip file is a pack of lessons, which must still be there at the next visit.
     * @param {File} file
     * @returns {Promise<string>} its path, or nothing if the user has been told what is wrong
     */
    async #take(file) {
        const contents = file.size > MAX_BYTES ? undefined : await file.arrayBuffer().catch(() => undefined);
        if (!contents) {
            this.app.notice(say(file.size > MAX_BYTES ? "tooLarge" : "unreadable", file.name));
            return "";
        }
        const isPack = /\.zip$/i.test(file.name);
        const path = `${isPack ? PACKS : OWN_FILES}/${file.name}`;
        this.storage.files.writeFile(path, new Uint8Array(contents));
        if (isPack)
            await this.storage
                .write(path, new Uint8Array(contents))
                .catch(() => this.app.notice(say("packNotStored", file.name)));
        return path;
    }

    /** @param {string[]} extensions */
    pick(extensions) {
        const input = Object.assign(document.createElement("input"), { type: "file", accept: extensions.join() });
        input.onchange = async () => {
            const path = input.files?.length ? await this.#take(input.files[0]) : "";
            if (path) this.app.takePicked(path);
            this.wake();
        };
        input.click();
    }

    // Offline, the copy from an earlier visit is used.
    async openPackOfAddress() {
        const wanted = new URLSearchParams(location.search).get("pack");
        if (!wanted) return;
        const address = URL.canParse(wanted, site) ? new URL(wanted, site) : undefined;
        if (address?.origin !== location.origin) return this.app.notice(say("packElsewhere", wanted));
        const name = address.pathname.replace(/^\/|\.zip$/gi, "").replace(/[^\w.-]+/g, "-") + ".zip";
        const path = await withProgressBar("pack", async (progress) => {
            const response = await fetch(address, { mode: "same-origin", cache: "no-cache" });
            const size = Number(response.headers.get("Content-Length")) || MAX_BYTES;
            const body = counted(response, (bytes) => {
                if (bytes > MAX_BYTES) throw new RangeError();
                progress(bytes / size);
            });
            return this.#take(new File([await new Response(body).blob()], name));
        }).catch(() => `${PACKS}/${name}`);
        if (this.storage.files.analyzePath(path).exists) this.app.open(path);
        else this.app.notice(say("packMissing", wanted));
    }
}
