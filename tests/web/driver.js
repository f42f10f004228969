// Uses the site in a real browser as a person would. The tests and the benchmark share it.
// WARPBOOK_BROWSER may name the program of another Chromium, or of Firefox.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import puppeteer from "puppeteer-core";
import { serve } from "../../app/web/tools/serve.js";

/** @typedef {import("../../app/web/page/warpbook.js").AppWindow} AppWindow */

export const root = path.join(import.meta.dirname, "../..");
export const builtSite = path.join(root, "build-web/site");
const PATIENCE_MS = 120_000;

const onPath = String(process.env.PATH).split(path.delimiter).map((folder) => path.join(folder, "chromium"));
export const program = process.env.WARPBOOK_BROWSER ?? onPath.find((file) => fs.existsSync(file));
export const isFirefox = /firefox/i.test(path.basename(program ?? ""));

/** A folder that is removed when the program ends. */
export function scratchFolder() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "warpbook web "));
    process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
    return folder;
}

/**
 * A plain static host, with the site under a sub-path.
 * @param {string} [folder]
 */
export async function startHost(folder = builtSite) {
    const { server, address } = await serve(folder, 0, "/course/warpbook/");
    /** @type {string[]} */
    const requests = [];
    server.on("request", (request) => requests.push(String(request.url)));
    const stop = () => {
        server.close();
        server.closeAllConnections();
    };
    return { address, requests, stop };
}

/**
 * With a fresh profile, unless one is given.
 * @param {{ profile?: string, downloads?: string, flags?: string[] }} [options]
 */
export function startBrowser({ profile = scratchFolder(), downloads, flags = [] } = {}) {
    const chromiumFlags = ["--disable-quic", "--disable-component-update", "--enable-unsafe-swiftshader", ...flags];
    if (process.getuid?.() === 0) chromiumFlags.push("--no-sandbox");
    return puppeteer.launch({
        browser: isFirefox ? "firefox" : "chrome",
        executablePath: program,
        userDataDir: profile,
        args: isFirefox ? [] : chromiumFlags,
        // Without a screen, Firefox has no WebGL.
        headless: !isFirefox,
        extraPrefsFirefox: { "webgl.force-enabled": true, "browser.download.folderList": 2, "browser.download.dir": downloads ?? "" },
        defaultViewport: { width: 1366, height: 768 },
        downloadBehavior: downloads && !isFirefox ? { policy: "allow", downloadPath: downloads } : undefined,
        protocolTimeout: PATIENCE_MS,
        timeout: PATIENCE_MS,
    });
}

export class Tab {
    /** @type {string[]} what the page has thrown */
    errors = [];

    /** @param {import("puppeteer-core").Page} page */
    constructor(page) {
        this.page = page;
        page.setDefaultTimeout(PATIENCE_MS);
        page.on("pageerror", (error) => this.errors.push(String(error)));
    }

    /**
     * @param {import("puppeteer-core").Browser} browser
     * @param {string} address
     */
    static async open(browser, address) {
        const tab = new Tab(await browser.newPage());
        await tab.goTo(address);
        return tab;
    }

    /** @param {string} address */
    async goTo(address) {
        // On a first visit the page reloads itself, which may cut the navigation short.
        await this.page.goto(address).catch(() => {});
        await this.settle();
    }

    async reload() {
        await this.page.reload();
        await this.settle();
    }

    /**
     * Asks until the answer is true. The question is asked in the page, and again after a reload.
     * @param {string} question
     */
    async until(question) {
        const deadline = Date.now() + PATIENCE_MS;
        while (!(await this.page.evaluate(question).catch(() => false))) {
            if (this.errors.length > 0 || Date.now() > deadline) throw new Error(`${question} never came true. ${this.errors}`);
            await new Promise((resolve) => setTimeout(resolve, 50));
        }
    }

    /** Waits until the input has been taken in, and nothing is left to arrive. */
    settle() {
        return this.until(`new Promise((resolve) => requestAnimationFrame(() => resolve(window.warpbook?.settled())))`);
    }

    /** Waits until the site would work offline. */
    kept() {
        return this.until(`performance.getEntriesByName("kept").length > 0`);
    }

    /**
     * @template {keyof AppWindow} Name
     * @param {Name} name
     * @param {Parameters<AppWindow[Name]>} given
     * @returns {Promise<ReturnType<AppWindow[Name]>>}
     */
    ask(name, ...given) {
        return /** @type {Promise<any>} */ (this.page.evaluate(`warpbook.${name}(...${JSON.stringify(given)})`));
    }

    /** As a screen reader gets it. */
    headline() {
        return this.page.$eval("#headline", (element) => element.textContent);
    }

    /** @param {string} control */
    async sees(control) {
        return (await this.ask("boxOf", control)) !== null;
    }

    /**
     * In the page's own pixels.
     * @param {string | number} target the name of a control, or a cell's index
     * @returns {Promise<[number, number]>}
     */
    async placeOf(target) {
        const box = await (typeof target === "string" ? this.ask("boxOf", target) : this.ask("boxOfCell", target));
        if (!box) throw new Error(`“${target}” is not on screen`);
        const density = Number(await this.page.evaluate("devicePixelRatio"));
        return [(box[0] + box[2] / 2) / density, (box[1] + box[3] / 2) / density];
    }

    /** @param {string | number} target */
    async click(target) {
        await this.page.mouse.click(...(await this.placeOf(target)));
        await this.settle();
    }

    /** @param {import("puppeteer-core").KeyInput[]} keys which are held together */
    async press(...keys) {
        for (const key of keys) await this.page.keyboard.down(key);
        for (const key of keys.toReversed()) await this.page.keyboard.up(key);
        await this.settle();
    }

    /**
     * In the place of all that the editor holds.
     * @param {string} code
     */
    async write(code) {
        await this.click("Code");
        await this.press("Control", "a");
        await this.page.evaluate((text) => document.execCommand("insertText", false, text), code);
        await this.settle();
    }

    /**
     * The colour on the screen near a cell's upper left corner, where no number is.
     * @param {number[]} cells
     * @returns {Promise<string[]>}
     */
    async coloursOf(...cells) {
        const picture = await this.page.screenshot({ encoding: "base64" });
        const boxes = await Promise.all(cells.map((cell) => this.ask("boxOfCell", cell)));
        return this.page.evaluate(
            async (png, places) => {
                const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
                const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
                context?.drawImage(image, 0, 0);
                return places.map((box) => String(box && context?.getImageData(box[0] + box[2] / 4, box[1] + box[3] / 4, 1, 1).data));
            },
            picture,
            boxes,
        );
    }
}
