// What the site's tests share. Importing it ends the test as skipped where there is no browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { program, root, scratchFolder, startBrowser, startHost, Tab } from "./driver.js";

if (!program) {
    console.log("skipped: Chromium is not installed");
    process.exit(process.env.CI ? 1 : 77);
}

export const RACE = "__global__ void k(int* d) {\n  // año, привет\n  d[0] += threadIdx.x;\n}";
export const read = (file) => fs.readFileSync(path.join(root, file), "utf8");

export async function eventually(find) {
    for (let tries = 0; tries < 1200; ++tries) {
        const found = await find();
        if (found) return found;
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    assert.fail(`${find} never came true`);
}

// A test with a host and a browser of its own, which has a fresh profile.
export function siteTest(name, body, { folder, flags } = {}) {
    test(name, async (context) => {
        const [host, downloads] = [await startHost(folder), scratchFolder()];
        context.after(host.stop);
        const anotherBrowser = async (options) => {
            const browser = await startBrowser({ downloads, flags, ...options });
            context.after(() => browser.close());
            return browser;
        };
        const downloaded = async (extension) => {
            const file = await eventually(() => fs.readdirSync(downloads).find((each) => each.endsWith(extension)));
            return path.join(downloads, file);
        };
        const browser = await anotherBrowser();
        const open = (suffix = "") => Tab.open(browser, host.address + suffix);
        await body({ host, browser, open, anotherBrowser, downloaded });
    });
}

export async function passLesson(tab, name, code = read(`assets/lessons/${name}/solution.cu`)) {
    await tab.page.evaluate((fragment) => (location.hash = fragment), `lesson/${name}`);
    await tab.settle();
    assert.equal(await tab.sees("Next lesson"), false);
    await tab.write(code);
    await tab.click("Check");
    assert.match(await tab.headline(), /^Passed/);
}

export async function clipboardOf(tab) {
    await tab.page.browserContext().overridePermissions(new URL(tab.page.url()).origin, ["clipboard-read", "clipboard-sanitized-write"]);
    return eventually(() => tab.page.evaluate(() => navigator.clipboard.readText()));
}

// Each is a name and its contents.
export async function drop(tab, ...files) {
    const before = await tab.page.evaluate((given) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of given) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        return JSON.stringify([warpbook.place(), warpbook.headline(), warpbook.notices()]);
    }, files.map(([name, contents]) => [name, [...Buffer.from(contents)]]));
    await tab.until(`JSON.stringify([warpbook.place(), warpbook.headline(), warpbook.notices()]) !== ${JSON.stringify(before)}`);
    await tab.settle();
}
