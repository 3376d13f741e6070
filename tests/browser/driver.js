"use strict";

// The tests append this to a page, with a call of `drive`. It acts as a user does, and notes what it sees.

/** @param {string} selector @param {string} [text] */
function shown(selector, text) {
    const all = Array.from(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)));
    return all.filter((item) => text === undefined || (item.textContent || "").includes(text));
}

/** @param {string} selector */
function textsOf(selector) {
    return shown(selector).map((item) => item.textContent).join("|");
}

/** @param {string} query */
function typeSearch(query) {
    const input = /** @type {HTMLInputElement} */ (shown("#search")[0]);
    input.value = query;
    input.dispatchEvent(new Event("input"));
}

/** The places of the map's coloured pixels, one for each colour. */
function mapColours() {
    const canvas = /** @type {HTMLCanvasElement} */ (shown("#map")[0]);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const pixels = pen.getImageData(0, 0, canvas.width, canvas.height).data;
    /** @type {Map<string, number[]>} */
    const places = new Map();
    for (let at = 0; at < pixels.length; at += 4) {
        const [red, green, blue, alpha] = pixels.subarray(at, at + 4);
        if (alpha < 255 || Math.max(red, green, blue) - Math.min(red, green, blue) < 100) continue;
        places.set(`${red} ${green} ${blue}`, [(at / 4) % canvas.width, Math.floor(at / 4 / canvas.width)]);
    }
    return Array.from(places.values());
}

/** @param {number[]} place */
function clickMap([x, y]) {
    const canvas = shown("#map")[0];
    const {left, top} = canvas.getBoundingClientRect();
    canvas.dispatchEvent(new MouseEvent("click", {clientX: left + x, clientY: top + y}));
}

/** @param {() => unknown[]} steps Returns the lines to report. */
function drive(steps) {
    let lines;
    try {
        lines = steps();
    } catch (error) {
        lines = ["failed: " + error];
    }
    const report = document.createElement("xmp");  // Its text is printed without escapes.
    report.textContent = lines.join("\n");
    document.body.replaceChildren(report);
}
