// notices.js OUT ENVIRONMENT NAME=LICENCE...
// Writes the licence of everything that the site serves into one file. ENVIRONMENT is that of environment.yml.
import fs from "node:fs";
import path from "node:path";

const [out, environment, ...named] = process.argv.slice(2);
const PACKAGES = ["clang-22", "cereal", "fmt", "nlohmann_json", "tomlplusplus", "font-inter", "font-ttf-source-code-pro"];
const OPENING = `Warpbook, and the software that this site serves with it

The compiler is clang from the LLVM project, built as WebAssembly by the YoWASP project and published as the npm package
@yowasp/clang. Warpbook changes one number in it, the limit on its memory. The licence of clang, below, also covers that
package and the C++ library, libc++. The site has no file of NVIDIA's.
`;

/**
 * @param {string} name
 * @param {string[]} texts
 */
const section = (name, texts) => `\n${"=".repeat(80)}\n${name}\n${"=".repeat(80)}\n\n${texts.join("\n")}`;

/** @param {string} name */
function licencesOfPackage(name) {
    const records = path.join(environment, "conda-meta");
    const [record] = fs.globSync(`${name}-[0-9]*.json`, { cwd: records });
    const { extracted_package_dir: folder } = JSON.parse(fs.readFileSync(path.join(records, record), "utf8"));
    const files = fs.globSync("info/licenses/**/{LICENSE,COPYING}*", { cwd: folder });
    if (files.length === 0) throw new Error(`The licence of ${name} is not in the package cache. Install it again.`);
    return files.map((file) => fs.readFileSync(path.join(folder, file), "utf8"));
}

// A library that is one file has its licence in a comment.
/** @param {string} file */
function licenceIn(file) {
    const text = fs.readFileSync(file, "utf8");
    return file.endsWith(".h") ? String(/ \* Copyright[^]*?\* THE SOFTWARE\./.exec(text)).replace(/^ \* ?/gm, "") : text;
}

const sections = [
    ...named.map((pair) => section(pair.split("=", 1)[0], [licenceIn(pair.slice(pair.indexOf("=") + 1))])),
    ...PACKAGES.map((name) => section(name, licencesOfPackage(name))),
];
fs.writeFileSync(out, OPENING + sections.join("\n"));
