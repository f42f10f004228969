// pack.js BUILD CLANG
// Puts BUILD/site together from the application and its data in BUILD, the page, and the package of clang.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const [build, clang] = process.argv.slice(2);
const [site, root] = [path.join(build, "site"), path.join(import.meta.dirname, "../../..")];
const page = path.join(root, "app/web/page");

/** @param {string[]} parts of a path */
const read = (...parts) => fs.readFileSync(path.join(...parts));
/** @param {Buffer} bytes */
const packed = (bytes) => gzipSync(bytes, { level: 9 });
/** @param {Iterable<Buffer | string>} pieces */
const hashOf = (pieces) => [...pieces].reduce((hash, piece) => hash.update(piece), createHash("sha256")).digest("hex").slice(0, 12);

// As start.js reads it.
function dataArchive() {
    const folder = path.join(build, "share/warpbook");
    const all = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
    const names = all.filter((name) => fs.statSync(path.join(folder, name)).isFile());
    const contents = names.map((name) => read(folder, name));
    const index = JSON.stringify(names.map((name, i) => [name, contents[i].length]));
    return Buffer.concat([Buffer.from(`${index}\n`), ...contents]);
}

// A module states the most memory that it may take, and clang's says 4 GB. The new number has as many bytes as the old.
function clangWithCappedMemory() {
    const megabytes = Number(/kCompileBytes = (\d+) << 20/.exec(String(read(root, "app/web/this_platform/limits.hpp")))?.[1]);
    const module = read(clang, "gen/llvm.core.wasm");
    const section = Buffer.from("050701019602808004", "hex"); // one memory, of 278 to 65,536 pages
    const at = module.indexOf(section);
    if (at < 0 || !megabytes) throw new Error("clang's memory cannot be capped");
    const pages = megabytes * 16;
    module.set([(pages & 127) | 128, ((pages >> 7) & 127) | 128, pages >> 14], at + section.length - 3);
    return module;
}

/**
 * The compiler has an address of its own, so that a new release does not download it again.
 * @returns {[string, Buffer]}
 */
function compilerFile() {
    const module = clangWithCappedMemory();
    const name = `clang-${hashOf([module])}.bin`;
    if (!fs.existsSync(path.join(build, name))) {
        fs.writeFileSync(path.join(build, "clang.part"), packed(module));
        fs.renameSync(path.join(build, "clang.part"), path.join(build, name));
    }
    return [name, read(build, name)];
}

/** @type {Map<string, Buffer>} */
const small = new Map([
    ["warpbook.js", read(build, "bin/warpbook.js")],
    ["icon.png", read(root, "assets/icon.png")],
]);
for (const name of fs.readdirSync(page)) if (/(?<!service-worker)\.js$/.test(name)) small.set(name, read(page, name));
for (const name of ["bundle.js", "llvm.core2.wasm", "llvm.core3.wasm", "llvm.core4.wasm"])
    small.set(`llvm/${name}`, read(clang, "gen", name));
const [application, data] = [read(build, "bin/warpbook.wasm"), dataArchive()].map(packed);
const [compilerName, compiler] = compilerFile();
const template = String(read(page, "index.html"));

const folder = `release-${hashOf([...small.values(), application, data, compilerName, template])}`;
const index = Buffer.from(template.replaceAll("@RELEASE@", folder));
small.set("page.txt", index); // what is kept for offline use, under a name that no host redirects
const release = {
    folder,
    application: { address: `${folder}/application.bin`, bytes: application.length },
    data: { address: `${folder}/data.bin`, bytes: data.length },
    clang: { address: compilerName, bytes: compiler.length },
    smallFiles: [...small.keys(), "release.js"].map((name) => `${folder}/${name}`),
};
small.set("release.js", Buffer.from(`export const release = ${JSON.stringify(release, null, 4)};\n`));

// Anything else in the folder, such as a teacher's handout, stays.
fs.mkdirSync(site, { recursive: true });
for (const name of fs.readdirSync(site))
    if (/^(release|clang)-[\da-f]{12}(\.bin)?$/.test(name)) fs.rmSync(path.join(site, name), { recursive: true });
/** @type {[string, Buffer][]} */
const files = [
    ...[...small].map(([name, bytes]) => /** @type {[string, Buffer]} */ ([`${folder}/${name}`, bytes])),
    [release.application.address, application],
    [release.data.address, data],
    [compilerName, compiler],
    ["service-worker.js", read(page, "service-worker.js")],
    ["notices.txt", read(build, "notices.txt")],
    ["index.html", index],
];
for (const [name, bytes] of files) {
    fs.mkdirSync(path.dirname(path.join(site, name)), { recursive: true });
    fs.writeFileSync(path.join(site, name), bytes);
}
