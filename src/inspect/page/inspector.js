/** Shows the components of one entity. */
class Inspector {
    /** @param {Scene} scene @param {(number: number) => void} select */
    constructor(scene, select) {
        this.scene = scene;
        this.select = select;
    }

    /** @param {number} number */
    show(number) {
        const entity = this.scene.entities[number];
        /** @type {[string, Node | string][]} */
        const facts = [
            ["id", element("span", "text", entity.id)],
            ["section", element("span", "", swatch(entity.section), String(entity.archetype.section))],
        ];
        if (entity.parent >= 0) facts.push([entity.isAdditional ? "owner" : "under", this.link(entity.parent)]);
        const view = byId("inspector");
        view.replaceChildren(element("h3", "", this.scene.label(number)), this.table(facts));
        for (const [key, value] of Object.entries(this.scene.components(number))) {
            const name = key.slice(1);
            const title = element("h4", "", swatch(this.scene.typePositions.get(name) || 0), name);
            view.append(title, this.render(value));
        }
    }

    /** @param {number} number */
    link(number) {
        const link = element("a", "", this.scene.path(number));
        link.setAttribute("href", "#" + this.scene.entities[number].id);
        link.addEventListener("click", (event) => {
            event.preventDefault();
            this.select(number);
        });
        return link;
    }

    /** @param {[string, Node | string][]} rows */
    table(rows) {
        const table = element("dl", "");
        for (const [name, value] of rows) table.append(element("dt", "", name), element("dd", "", value));
        return table;
    }

    /** @param {Value} value @returns {Node} */
    render(value) {
        if (Array.isArray(value)) return this.renderList(/** @type {Value[]} */ (value));
        if (value === null || typeof value === "boolean") return element("span", "text", String(value));
        if (typeof value === "object") {
            const fields = Object.entries(/** @type {{[key: string]: Value}} */ (value));
            return this.table(fields.map(([key, field]) => [key.slice(1), this.render(field)]));
        }
        const text = value.slice(1);
        if (value[0] === "@") return this.link(Number(text));
        if (value[0] === "+") return element("span", "dim", `and ${text} more, which "bake dump" prints`);
        return element("span", "text", value[0] === "s" ? `"${text}"` : text);
    }

    /** @param {Value[]} items */
    renderList(items) {
        if (items.length === 0) return element("span", "dim", "empty");
        if (!items.every((item) => typeof item === "string" && item[0] === "n")) {
            return this.table(items.map((item, index) => [String(index), this.render(item)]));
        }
        const numbers = items.map((item) => String(item).slice(1));
        return element("span", "numbers", numbers.join(", "));
    }
}
