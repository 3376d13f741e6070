/** @typedef {{label: string, note: string, bytes: number, parts: Map<string, number>}} Bar */

const mostBars = 100;

/** @param {Scene} scene @param {HTMLElement} view @param {Bar[]} bars */
function drawBars(scene, view, bars) {
    bars.sort((a, b) => b.bytes - a.bytes);
    for (const {label, note, bytes, parts} of bars.slice(0, mostBars)) {
        const bar = element("div", "bar");
        for (const [name, size] of parts) {
            const part = element("div", "");
            part.style.width = 100 * size / Math.max(bars[0].bytes, 1) + "%";
            part.style.background = colourOf(scene.typePositions.get(name) || 0);
            part.title = `${name}: ${sizeText(size)}`;
            bar.append(part);
        }
        const amount = element("span", "", element("span", "dim", note), sizeText(bytes));
        const row = element("div", "bar-row", element("span", "bar-label", label), amount, bar);
        view.append(row);
    }
    const rest = bars.slice(mostBars);
    const restBytes = rest.reduce((sum, bar) => sum + bar.bytes, 0);
    if (rest.length > 0) view.append(element("p", "dim", `and ${rest.length} more, with ${sizeText(restBytes)}`));
}

/**
 * The same components in several sections make one bar.
 * @param {Archetype[]} archetypes
 * @returns {Bar[]}
 */
function archetypeBars(archetypes) {
    /** @type {Map<string, Bar & {entities: number}>} */
    const bars = new Map();
    for (const {components, componentBytes, bytes, entities} of archetypes) {
        const key = JSON.stringify(components);
        const label = components.join(", ") || "no components";
        const bar = bars.get(key) || {label, note: "", bytes: 0, entities: 0, parts: new Map()};
        bar.bytes += bytes;
        bar.entities += entities;
        bar.note = counted(bar.entities, "entity, ", "entities, ");
        components.forEach((name, i) => bar.parts.set(name, (bar.parts.get(name) || 0) + componentBytes[i]));
        bars.set(key, bar);
    }
    return Array.from(bars.values());
}

/** @param {Scene} scene */
function drawCharts(scene) {
    drawBars(scene, byId("by-archetype"), archetypeBars(scene.summary.archetypes));
    const components = scene.summary.types.map(
        ({name, bytes}) => ({label: name, note: "", bytes, parts: new Map([[name, bytes]])}));
    drawBars(scene, byId("by-component"), components);
}
