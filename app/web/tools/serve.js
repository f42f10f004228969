// serve.js FOLDER
// Serves the site on loopback as a plain static host does, with no special headers.
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png", ".txt": "text/plain; charset=utf-8" };

/**
 * @param {string} folder
 * @param {number} port 0 for any
 * @param {string} [base] the path at which the site is
 * @returns {Promise<{ server: http.Server, address: string }>}
 */
export function serve(folder, port, base = "/") {
    const server = http.createServer(async (request, response) => {
        try {
            const wanted = path.posix.normalize(decodeURIComponent(String(request.url).split("?")[0]));
            if (!wanted.startsWith(base)) throw new Error("outside the site");
            const file = path.join(folder, wanted.slice(base.length), wanted.endsWith("/") ? "index.html" : "");
            const bytes = await fs.promises.readFile(file);
            const type = TYPES[path.extname(file)] ?? "application/octet-stream";
            response.writeHead(200, { "Content-Type": type, "Content-Length": bytes.length }).end(bytes);
        } catch {
            response.writeHead(404).end();
        }
    });
    return new Promise((resolve, reject) => {
        server.once("error", reject).listen(port, "127.0.0.1", () => {
            const chosen = /** @type {import("node:net").AddressInfo} */ (server.address()).port;
            resolve({ server, address: `http://localhost:${chosen}${base}` });
        });
    });
}

// A browser keeps progress for each port, so the usual one is taken if it is free.
if (import.meta.filename === fs.realpathSync(process.argv[1])) {
    const { address } = await serve(process.argv[2], 8417).catch(() => serve(process.argv[2], 0));
    console.log(`Warpbook is at ${address}\nPress Ctrl+C to stop.`);
}
