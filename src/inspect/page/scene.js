/**
 * What `bake info --json` prints, as far as the page uses it.
 * @typedef {{section: number, entities: number, bytes: number, components: string[],
 *            componentBytes: number[]}} Archetype
 * @typedef {object} Summary
 * @property {string} name
 * @property {boolean} compressed
 * @property {{file: number}} sizes
 * @property {{index: number, entities: number}[]} sections
 * @property {Archetype[]} archetypes
 * @property {{name: string, bytes: number}[]} types
 */

/**
 * `parent` is -1 for a root. `section` is a position in the summary's list.
 * @typedef {{id: string, name: string, parent: number, isAdditional: boolean, position: number[] | null,
 *            section: number, archetype: Archetype}} Entity
 */

/**
 * The first character of each key and string tells what it was: `s` a string, `n` a number, `@` the number of an
 * entity, `+` how many elements were left out.
 * @typedef {null | boolean | string | unknown[] | {[key: string]: unknown}} Value
 */

/** The data that the page holds. Entities are known by their numbers in the file. */
class Scene {
    constructor() {
        /** @type {Summary} */
        this.summary = JSON.parse(byId("summary-data").textContent || "");
        /** @type {[string, string, number, number, number[] | null][]} */
        const rows = JSON.parse(byId("entity-data").textContent || "");
        const sectionPositions = new Map(this.summary.sections.map((section, position) => [section.index, position]));
        /** @type {Entity[]} */
        this.entities = [];
        for (const archetype of this.summary.archetypes) {
            const section = sectionPositions.get(archetype.section) || 0;
            for (let row = 0; row < archetype.entities; ++row) {
                const [id, name, parent, additional, position] = rows[this.entities.length];
                this.entities.push({id, name, parent, isAdditional: additional === 1, position, section, archetype});
            }
        }
        this.typePositions = new Map(this.summary.types.map((type, position) => [type.name, position]));
    }

    /** @param {number} number */
    label(number) {
        const entity = this.entities[number];
        return (entity.isAdditional ? "#" : "") + (entity.name || entity.id);
    }

    /**
     * The path, with at most its last `levels` names.
     * @param {number} number
     */
    path(number, levels = 8) {
        let text = this.label(number);
        for (let entity = this.entities[number]; entity.parent >= 0; entity = this.entities[entity.parent]) {
            if (!entity.isAdditional) text = "/" + text;
            if (--levels === 0) return "…" + text;
            text = this.label(entity.parent) + text;
        }
        return text;
    }

    /**
     * Entities whose name, path, id or components fit the query, in any letter case.
     * @param {string} query
     */
    search(query) {
        const sought = query.toLowerCase();
        const levels = sought.split(/[/#]/).length;
        const archetypes = new Set(
            this.summary.archetypes.filter((item) => item.components.some((name) => name.toLowerCase() === sought)));
        /** @type {number[]} */
        const found = [];
        this.entities.forEach((entity, number) => {
            const text = levels > 1 ? this.path(number, levels) : entity.name;
            const isId = sought.length >= 6 && entity.id.startsWith(sought);
            if (isId || archetypes.has(entity.archetype) || text.toLowerCase().includes(sought)) found.push(number);
        });
        return found;
    }

    /**
     * Parsed only when asked for. Numbers stay text, since a double cannot hold every 64-bit integer.
     * @param {number} number
     * @returns {{[key: string]: Value}}
     */
    components(number) {
        const chunks = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("script[data-first]"));
        const chunk = Array.from(chunks).filter((item) => Number(item.dataset.first) <= number).pop();
        const line = chunk ? (chunk.textContent || "").split("\n")[number - Number(chunk.dataset.first)] : "{}";
        return JSON.parse(line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-+@\d][-+.e\d]*/g, (token) => {
            if (token[0] === '"') return '"s' + token.slice(1);
            return token[0] === "@" || token[0] === "+" ? `"${token}"` : `"n${token}"`;
        }));
    }
}
