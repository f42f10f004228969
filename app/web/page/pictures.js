// Makes PNG files for the exports.

/** @typedef {import("./warpbook.js").Bytes} Bytes */

const SCALE = 2; // to be sharp on a projector
const FONTS = [
    ["Inter", 400, "Inter-Regular"],
    ["Inter", 600, "Inter-SemiBold"],
    ["Source Code Pro", 400, "SourceCodePro-Medium"],
];

/**
 * @param {number} width
 * @param {number} height
 * @param {(context: OffscreenCanvasRenderingContext2D) => void} draw
 */
async function png(width, height, draw) {
    const canvas = new OffscreenCanvas(width, height);
    draw(/** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d")));
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/**
 * @param {Bytes} texels
 * @param {number} width
 */
export function pngOfTexels(texels, width) {
    const image = new ImageData(new Uint8ClampedArray(texels.buffer), width);
    return png(width, image.height, (context) => context.putImageData(image, 0, 0));
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
const dataAddress = (blob) =>
    new Promise((resolve) => {
        const reader = new FileReader();
        reader.onload = () => resolve(String(reader.result));
        reader.readAsDataURL(blob);
    });

/**
 * An SVG that is drawn as an image can load nothing, so the fonts are put into it.
 * @param {string} svg
 * @param {(name: string) => Bytes} readFont
 */
export async function pngOfSvg(svg, readFont) {
    let faces = "";
    for (const [family, weight, file] of FONTS) {
        const source = await dataAddress(new Blob([readFont(`${file}.ttf`)], { type: "font/ttf" }));
        faces += `@font-face { font-family: "${family}"; font-weight: ${weight}; src: url(${source}); }`;
    }
    const image = new Image();
    image.src = await dataAddress(new Blob([svg.replace(">", () => `><style>${faces}</style>`)], { type: "image/svg+xml" }));
    await image.decode();
    const [width, height] = [image.width * SCALE, image.height * SCALE];
    return png(width, height, (context) => context.drawImage(image, 0, 0, width, height));
}
