const rowHeight = 22;
const deepestIndent = 10;

/** The hierarchy, or the results of a search. Only the rows in sight exist as elements. */
class Tree {
    /** @param {Scene} scene @param {(number: number) => void} select */
    constructor(scene, select) {
        this.scene = scene;
        this.select = select;
        this.view = byId("tree");
        this.selected = -1;
        /** @type {Map<number, number[]>} By parent; the roots are under -1. */
        this.children = new Map();
        scene.entities.forEach((entity, number) => {
            const siblings = this.children.get(entity.parent);
            if (siblings) siblings.push(number);
            else this.children.set(entity.parent, [number]);
        });
        /** @type {Set<number>} */
        this.sorted = new Set();
        this.collator = new Intl.Collator("en", {numeric: true});
        /** @type {Set<number>} */
        this.expanded = new Set(scene.entities.length <= 200 ? this.children.keys() : []);
        /** @type {number[] | null} */
        this.matches = null;
        /** @type {{number: number, depth: number}[]} */
        this.rows = [];
        this.view.addEventListener("scroll", () => this.draw());
        this.view.addEventListener("keydown", (event) => this.onKey(event));
        window.addEventListener("resize", () => this.draw());
        this.rebuild();
    }

    /** @param {number[] | null} matches Null shows the hierarchy again. */
    showMatches(matches) {
        this.matches = matches;
        this.view.scrollTop = 0;
        if (this.selected >= 0 && !matches) this.reveal(this.selected);
        else this.rebuild();
    }

    /** @param {number} number */
    reveal(number) {
        this.selected = number;
        const entities = this.scene.entities;
        for (let above = entities[number].parent; above >= 0; above = entities[above].parent) this.expanded.add(above);
        this.rebuild();
        const top = this.rows.findIndex((row) => row.number === number) * rowHeight;
        const isInSight = top >= this.view.scrollTop && top + rowHeight <= this.view.scrollTop + this.view.clientHeight;
        if (top >= 0 && !isInSight) this.view.scrollTop = top - this.view.clientHeight / 2;
        this.draw();
    }

    /** @param {number} parent */
    childrenOf(parent) {
        const children = this.children.get(parent) || [];
        if (!this.sorted.has(parent)) {
            children.sort((a, b) => this.collator.compare(this.scene.label(a), this.scene.label(b)));
            this.sorted.add(parent);
        }
        return children;
    }

    rebuild() {
        this.rows = this.matches ? this.matches.map((number) => ({number, depth: 0})) : this.expandedRows();
        byId("tree-rows").style.height = this.rows.length * rowHeight + "px";
        this.draw();
    }

    /** Without recursion: a chain may be deeper than the stack. */
    expandedRows() {
        const rows = [];
        const pending = [{number: -1, depth: -1}];
        for (let row = pending.pop(); row; row = pending.pop()) {
            if (row.number >= 0) rows.push(row);
            if (row.number >= 0 && !this.expanded.has(row.number)) continue;
            const children = this.childrenOf(row.number);
            for (let i = children.length - 1; i >= 0; --i) pending.push({number: children[i], depth: row.depth + 1});
        }
        return rows;
    }

    draw() {
        const first = Math.floor(this.view.scrollTop / rowHeight);
        const inSight = this.rows.slice(first, first + Math.ceil(this.view.clientHeight / rowHeight) + 1);
        byId("tree-rows").replaceChildren(...inSight.map((row, i) => this.makeRow(row.number, row.depth, first + i)));
    }

    /** @param {number} number @param {number} depth @param {number} position */
    makeRow(number, depth, position) {
        const opens = !this.matches && this.children.has(number);
        const toggle = element("span", "toggle", opens ? (this.expanded.has(number) ? "▾" : "▸") : "");
        const label = element("span", "label", this.matches ? this.scene.path(number) : this.scene.label(number));
        const row = element("div", "row", toggle, swatch(this.scene.entities[number].section), label);
        row.style.top = position * rowHeight + "px";
        row.style.paddingLeft = 4 + Math.min(depth, deepestIndent) * 14 + "px";
        row.title = this.scene.path(number);
        row.setAttribute("role", "treeitem");
        row.setAttribute("aria-level", String(depth + 1));
        row.setAttribute("aria-selected", String(number === this.selected));
        if (opens) row.setAttribute("aria-expanded", String(this.expanded.has(number)));
        row.addEventListener("click", (event) => {
            if (opens && event.target === toggle) this.setExpanded(number, !this.expanded.has(number));
            else this.select(number);
        });
        return row;
    }

    /** @param {number} number @param {boolean} isExpanded */
    setExpanded(number, isExpanded) {
        if (isExpanded) this.expanded.add(number);
        else this.expanded.delete(number);
        this.rebuild();
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        if (!event.key.startsWith("Arrow") || event.altKey) return;
        event.preventDefault();
        if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
            this.setExpanded(this.selected, event.key === "ArrowRight");
            return;
        }
        const position = this.rows.findIndex((row) => row.number === this.selected);
        const next = this.rows[position + (event.key === "ArrowDown" ? 1 : -1)];
        if (next) this.select(next.number);
    }
}
