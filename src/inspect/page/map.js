/** Positions from above, coloured by section. Drag to pan, turn the wheel to zoom, click to select. */
class SceneMap {
    /** @param {Scene} scene @param {(number: number) => void} select */
    constructor(scene, select) {
        this.scene = scene;
        this.select = select;
        this.canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
        /** @type {{number: number, section: number, position: number[]}[]} */
        this.points = [];
        scene.entities.forEach(({position, section}, number) => {
            if (position) this.points.push({number, section, position});
        });
        this.axis = 2;  // The coordinate that runs up the screen.
        this.centre = [0, 0];
        this.scale = 1;
        this.selected = -1;
        /** @type {Set<number> | null} */
        this.matches = null;
        this.isDrawPending = false;
        this.listen();
        this.fillLegend();
        this.fit();
    }

    listen() {
        const plane = /** @type {HTMLSelectElement} */ (byId("plane"));
        plane.addEventListener("change", () => {
            this.axis = Number(plane.value);
            this.fit();
        });
        byId("fit").addEventListener("click", () => this.fit());
        window.addEventListener("resize", () => this.drawSoon());
        let dragged = 0;
        this.canvas.addEventListener("pointerdown", (event) => {
            dragged = 0;
            this.canvas.setPointerCapture(event.pointerId);
        });
        this.canvas.addEventListener("pointermove", (event) => {
            if (event.buttons !== 1) return;
            dragged += Math.hypot(event.movementX, event.movementY);
            this.pan(event.movementX, event.movementY);
        });
        this.canvas.addEventListener("click", (event) => {
            if (dragged < 4) this.pick(event.offsetX, event.offsetY);
        });
        this.canvas.addEventListener("wheel", (event) => {
            event.preventDefault();
            const x = event.offsetX - this.canvas.clientWidth / 2;
            const y = event.offsetY - this.canvas.clientHeight / 2;
            this.pan(-x, -y);
            this.scale *= Math.exp(-Math.max(-1, Math.min(1, event.deltaY / 400)));
            this.pan(x, y);
        }, {passive: false});
    }

    fillLegend() {
        this.scene.summary.sections.forEach((section, position) => {
            const count = element("span", "dim", ` (${section.entities.toLocaleString("en")})`);
            byId("legend").append(element("span", "", swatch(position), "section " + section.index, count));
        });
    }

    /** @param {number} x @param {number} y In pixels. */
    pan(x, y) {
        this.centre = [this.centre[0] - x / this.scale, this.centre[1] + y / this.scale];
        this.drawSoon();
    }

    fit() {
        const low = [Infinity, Infinity];
        const high = [-Infinity, -Infinity];
        for (const {position} of this.points) {
            [position[0], position[this.axis]].forEach((value, i) => {
                low[i] = Math.min(low[i], value);
                high[i] = Math.max(high[i], value);
            });
        }
        if (this.points.length > 0) {
            this.centre = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
            this.scale = 0.86 * Math.min(Math.max(this.canvas.clientWidth, 1) / (high[0] - low[0] || 1),
                                         Math.max(this.canvas.clientHeight, 1) / (high[1] - low[1] || 1));
        }
        this.draw();
    }

    /**
     * Returns what turns a position into pixels.
     * @returns {(position: number[]) => number[]}
     */
    projection() {
        const left = this.canvas.clientWidth / 2;
        const top = this.canvas.clientHeight / 2;
        return (position) => [left + (position[0] - this.centre[0]) * this.scale,
                              top - (position[this.axis] - this.centre[1]) * this.scale];
    }

    /** @param {number} x @param {number} y */
    pick(x, y) {
        const project = this.projection();
        let nearest = {number: -1, distance: 12};
        for (const {number, position} of this.points) {
            const [pointX, pointY] = project(position);
            const distance = Math.hypot(pointX - x, pointY - y);
            if (distance < nearest.distance) nearest = {number, distance};
        }
        if (nearest.number >= 0) this.select(nearest.number);
    }

    /** @param {number} number */
    reveal(number) {
        this.selected = number;
        const position = this.scene.entities[number].position;
        if (position) {
            const [x, y] = this.projection()(position);
            const isInSight = x >= 0 && y >= 0 && x <= this.canvas.clientWidth && y <= this.canvas.clientHeight;
            if (!isInSight) this.centre = [position[0], position[this.axis]];
        }
        this.draw();
    }

    /** @param {number[] | null} matches The others are faded. */
    showMatches(matches) {
        this.matches = matches && new Set(matches);
        this.drawSoon();
    }

    drawSoon() {
        if (!this.isDrawPending) requestAnimationFrame(() => this.draw());
        this.isDrawPending = true;
    }

    draw() {
        this.isDrawPending = false;
        const {clientWidth: width, clientHeight: height} = this.canvas;
        this.canvas.width = width * devicePixelRatio;
        this.canvas.height = height * devicePixelRatio;
        const pen = this.canvas.getContext("2d");
        if (!pen) return;
        pen.scale(devicePixelRatio, devicePixelRatio);
        this.drawPoints(pen, width, height);
        pen.globalAlpha = 1;
        pen.strokeStyle = pen.fillStyle = getComputedStyle(this.canvas).color;
        const unit = 10 ** Math.floor(Math.log10(160 / this.scale));
        pen.fillRect(12, height - 10, unit * this.scale, 2);
        pen.font = "11px system-ui, sans-serif";
        pen.fillText(this.points.length > 0 ? String(Number(unit.toPrecision(1))) : "no positions", 12, height - 15);
        const position = this.selected >= 0 && this.scene.entities[this.selected].position;
        if (!position) return;
        const [x, y] = this.projection()(position);
        pen.lineWidth = 2;
        pen.arc(x, y, 9, 0, 2 * Math.PI);
        pen.stroke();
    }

    /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
    drawPoints(pen, width, height) {
        const project = this.projection();
        const size = this.points.length > 20000 ? 2 : this.points.length > 500 ? 4 : 7;
        // Of the entities on one spot only the first is drawn, which bounds the work by the size of the canvas.
        const columns = Math.floor(width / 2) + 1;
        const drawn = new Uint8Array(columns * (Math.floor(height / 2) + 1));
        let current = -1;
        for (const {number, section, position} of this.points) {
            const [x, y] = project(position);
            const strength = this.matches && !this.matches.has(number) ? 1 : 2;
            const spot = Math.floor(y / 2) * columns + Math.floor(x / 2);
            if (x < 0 || y < 0 || x > width || y > height || drawn[spot] >= strength) continue;
            drawn[spot] = strength;
            if (section !== current) pen.fillStyle = colourOf(current = section);
            pen.globalAlpha = strength === 2 ? 1 : 0.12;
            pen.fillRect(x - size / 2, y - size / 2, size, size);
        }
    }
}
